//! A position as the pages draw it. The pages know no rules, so it includes the legal moves and all variant state.

use std::collections::BTreeMap;

use flenn_formats::GameResult;
use flenn_rules::{Bitboard, Color, Game, Move, MoveKind, Position};
use serde::Serialize;

use crate::army::role;
use crate::record::Ending;
use crate::seat::Side;
use crate::tree::NodeId;

#[derive(Serialize)]
pub struct ByColor<T> {
    white: T,
    black: T,
}

impl<T> ByColor<T> {
    pub fn new(about: impl Fn(Color) -> T) -> Self {
        Self { white: about(Color::White), black: about(Color::Black) }
    }
}

#[derive(Serialize)]
pub struct Verdict {
    score: String,
    #[serde(flatten)]
    ending: Ending,
}

impl From<Ending> for Verdict {
    fn from(ending: Ending) -> Self {
        Self { score: GameResult::from_winner(ending.winner.map(Color::from)).to_string(), ending }
    }
}

#[derive(Serialize)]
pub struct View {
    node: NodeId,
    ply: usize,
    fen: String,
    turn: Side,
    half_move: usize,
    half_moves: usize,
    pieces: BTreeMap<String, Piece>,
    walls: Vec<String>,
    checked: Vec<String>,
    goals: Vec<String>,
    must_capture: bool,
    pockets: Option<ByColor<BTreeMap<String, u8>>>,
    checks: Option<ByColor<u8>>,
    checks_to_win: Option<u8>,
    moves: Vec<HalfMove>,
    last: Option<HalfMove>,
    result: Option<Verdict>,
}

#[derive(Serialize)]
pub struct Piece {
    color: Side,
    role: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    royal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    hp: Option<u8>,
}

#[derive(Serialize)]
struct HalfMove {
    uci: String,
    san: String,
    kind: &'static str,
    from: String,
    to: String,
    capture: bool,
    /// What is dropped, or what the piece becomes.
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<String>,
    /// What leaves the pocket in a drop. It may be dropped with its other side up.
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<String>,
    #[serde(flatten)]
    castling: Option<Castling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gate: Option<Gate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wall: Option<String>,
}

#[derive(Serialize)]
struct Castling {
    rook: String,
    /// Where the king ends up. In Chess960 `to` is the rook's square.
    lands: String,
}

#[derive(Serialize)]
struct Gate {
    role: String,
    square: String,
}

/// The position of the `game` that leads to `node`. It has moves only if the game `goes_on`.
pub fn position(node: NodeId, game: &Game, ending: Option<Ending>, goes_on: bool) -> View {
    let (position, rules) = (game.position(), game.position().rules());
    let moves = if goes_on { position.legal_moves() } else { Vec::new() };
    let pocket =
        |color| position.held_kinds(color).map(|kind| (role(rules, kind), position.held(color, kind))).collect();
    View {
        node,
        ply: game.moves().len(),
        fen: position.to_string(),
        turn: position.turn().into(),
        half_move: 1 + usize::from(position.is_mid_turn()),
        half_moves: rules.params().half_moves_per_turn(position.turn()),
        pieces: pieces(position),
        walls: squares(position.walls()),
        checked: squares(position.checked_royals()),
        goals: squares(rules.params().goal_squares()),
        must_capture: !moves.is_empty() && position.must_capture(),
        pockets: (rules.params().has_drops() || rules.has_preset("gating")).then(|| ByColor::new(pocket)),
        checks: rules.params().checks_to_win().map(|_| ByColor::new(|color| position.checks_given(color))),
        checks_to_win: rules.params().checks_to_win(),
        moves: moves.iter().map(|&mv| half_move(position, mv)).collect(),
        last: game.replay().last().filter(|&(_, mv)| mv != Move::NULL).map(|(before, mv)| half_move(&before, mv)),
        result: ending.map(Verdict::from),
    }
}

pub fn pieces(position: &Position) -> BTreeMap<String, Piece> {
    let has_hit_points = position.rules().has_preset("piece-hp");
    let describe = |square| {
        let color = position.piece_at(square)?.color;
        let about = Piece {
            color: color.into(),
            role: role(position.rules(), position.kind_on(square)),
            royal: position.royals(color).contains(square),
            hp: has_hit_points.then(|| 2 - u8::from(position.hurt().contains(square))),
        };
        Some((square.to_string(), about))
    };
    position.occupied().into_iter().filter_map(describe).collect()
}

fn half_move(position: &Position, mv: Move) -> HalfMove {
    let rules = position.rules();
    let (kind, becomes) = match mv.kind() {
        MoveKind::Plain => ("plain", None),
        MoveKind::EnPassant => ("en-passant", None),
        MoveKind::Transfer => ("transfer", None),
        MoveKind::Castle => ("castle", None),
        MoveKind::Drop(kind) => ("drop", Some(kind)),
        MoveKind::Promotion(_) | MoveKind::Flip => ("promotion", Some(position.arriving_kind(mv))),
    };
    let held = becomes.filter(|_| kind == "drop").map(|kind| rules.piece(kind));
    let lands = (mv.kind() == MoveKind::Castle).then(|| position.castling_targets(mv.from(), mv.to()).0);
    HalfMove {
        uci: position.uci(mv),
        san: position.san(mv),
        kind,
        from: mv.from().to_string(),
        to: lands.filter(|_| !rules.is_chess960()).unwrap_or(mv.to()).to_string(),
        capture: position.victim(mv).is_some(),
        role: becomes.map(|kind| role(rules, kind)),
        held: held.map(|piece| role(rules, piece.other_side.filter(|_| piece.is_promoted).unwrap_or(piece.kind))),
        castling: lands.map(|lands| Castling { rook: mv.to().to_string(), lands: lands.to_string() }),
        gate: mv.gate().map(|(kind, square)| Gate { role: role(rules, kind), square: square.to_string() }),
        wall: mv.wall().map(|square| square.to_string()),
    }
}

fn squares(set: Bitboard) -> Vec<String> {
    set.into_iter().map(|square| square.to_string()).collect()
}
