//! A position as the pages draw it. The pages know no rules, so it includes the legal moves and all variant state.

use std::collections::BTreeMap;

use flenn_rules::{Bitboard, Color, Game, Move, MoveKind, Position, Role, Rules, role_name};
use serde::Serialize;

use crate::seat::Side;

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
pub struct View {
    ply: usize,
    fen: String,
    turn: Side,
    half_move: usize,
    half_moves: usize,
    pieces: BTreeMap<String, Piece>,
    checked: Vec<String>,
    goals: Vec<String>,
    must_capture: bool,
    pockets: Option<ByColor<BTreeMap<&'static str, u8>>>,
    checks: Option<ByColor<u8>>,
    checks_to_win: Option<u8>,
    moves: Vec<HalfMove>,
    last: Option<HalfMove>,
}

#[derive(Serialize)]
pub struct Piece {
    color: Side,
    role: &'static str,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    rook: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'static str>,
}

pub fn position(game: &Game) -> View {
    let (position, rules) = (game.position(), game.position().rules());
    let moves = if game.outcome().is_some() { Default::default() } else { position.legal_moves() };
    let pocket = |color| {
        let held = Role::ALL.into_iter().filter(|&role| position.pocket(color, role) > 0);
        held.map(|role| (piece_name(rules, role), position.pocket(color, role))).collect()
    };
    View {
        ply: game.moves().len(),
        fen: position.to_string(),
        turn: position.turn().into(),
        half_move: 1 + usize::from(position.is_mid_turn()),
        half_moves: rules.params().half_moves_per_turn(position.turn()),
        pieces: pieces(position),
        checked: squares(position.checked_royals()),
        goals: squares(rules.params().goal_squares()),
        must_capture: !moves.is_empty() && position.must_capture(),
        pockets: rules.params().has_drops().then(|| ByColor::new(pocket)),
        checks: rules.params().checks_to_win().map(|_| ByColor::new(|color| position.checks_given(color))),
        checks_to_win: rules.params().checks_to_win(),
        moves: moves.iter().map(|&mv| half_move(position, mv)).collect(),
        last: game.replay().last().filter(|&(_, mv)| mv != Move::NULL).map(|(before, mv)| half_move(&before, mv)),
    }
}

pub fn pieces(position: &Position) -> BTreeMap<String, Piece> {
    let has_hit_points = position.rules().has_preset("piece-hp");
    let describe = |square| {
        let piece = position.piece_at(square)?;
        let about = Piece {
            color: piece.color.into(),
            role: piece_name(position.rules(), piece.role),
            royal: position.royals(piece.color).contains(square),
            hp: has_hit_points.then(|| 2 - u8::from(position.hurt().contains(square))),
        };
        Some((square.to_string(), about))
    };
    position.occupied().into_iter().filter_map(describe).collect()
}

fn half_move(position: &Position, mv: Move) -> HalfMove {
    let (uci, target) = (position.uci(mv), mv.to().to_string());
    let (kind, role) = match mv.kind() {
        MoveKind::Plain | MoveKind::Flip => ("plain", None),
        MoveKind::EnPassant => ("en-passant", None),
        MoveKind::Transfer => ("transfer", None),
        MoveKind::Castle => ("castle", None),
        MoveKind::Drop(kind) => ("drop", Some(kind.role())),
        MoveKind::Promotion(kind) => ("promotion", Some(kind.role())),
    };
    let (to, rook) = if mv.kind() == MoveKind::Castle { (uci[2..].to_owned(), Some(target)) } else { (target, None) };
    HalfMove {
        uci,
        san: position.san(mv),
        kind,
        from: mv.from().to_string(),
        to,
        capture: position.victim(mv).is_some(),
        rook,
        role: role.map(|role| piece_name(position.rules(), role)),
    }
}

/// Where the knight is royal, a king is only a man.
fn piece_name(rules: &Rules, role: Role) -> &'static str {
    if rules.letter(role) == 'M' { "man" } else { role_name(role) }
}

fn squares(set: Bitboard) -> Vec<String> {
    set.into_iter().map(|square| square.to_string()).collect()
}
