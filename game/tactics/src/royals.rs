//! Dangers to a royal.

use flenn_rules::{Bitboard, Color, Move, MoveKind, Position, Role, Square, Stage};
use serde::Serialize;

use crate::queries::PieceQueries;
use crate::{Motif, alignments, names};

/// Two pieces that attack a royal, or that will once the front piece of a discovered check moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DoubleCheck {
    /// The royal.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The attackers, where they stand now.
    #[serde(serialize_with = "names::each")]
    pub attacker_squares: Bitboard,
    /// The check is on the board, and not a move away.
    pub is_given: bool,
}

/// A royal that cannot leave its back rank, while the enemy has a rook or a queen to check along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BackRankWeakness {
    /// The royal.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The squares to check from: out of the royal's reach, and with one guard at most.
    #[serde(serialize_with = "names::each")]
    pub entry_squares: Bitboard,
}

/// A turn that wins the game, or would if it were that side's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MateThreat {
    /// The piece that moves.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// Where it goes.
    #[serde(serialize_with = "names::one")]
    pub to: Square,
    /// The move; in a turn of two, the first.
    pub san: String,
}

/// A royal with at most one pawn for shelter, whose enemy attacks a square beside it and has a queen or two officers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ExposedKing {
    /// The royal.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
}

pub fn double_checks(position: &Position, color: Color) -> impl Iterator<Item = DoubleCheck> {
    let check = move |square, attacker_squares, is_given| DoubleCheck { square, color, attacker_squares, is_given };
    let given = position.royals(color).into_iter().map(move |royal| check(royal, position.attackers_of(royal), true));
    let ready = alignments::with_motif(position, !color, Motif::DiscoveredCheck).filter_map(move |line| {
        let kind = position.kind_at(line.front).filter(|_| !position.is_royal(line.front))?;
        let (params, vacated) = (position.rules().params(), position.occupied().without(line.front));
        let mut squares = line.unmasking_squares(position);
        let checks_too = squares.any(|to| params.attacks(!color, kind, to, vacated).contains(line.behind));
        checks_too.then(|| check(line.behind, Bitboard::from(line.square).with(line.front), false))
    });
    given.filter(|check| check.attacker_squares.more_than_one()).chain(ready)
}

pub fn back_rank_weaknesses(position: &Position, color: Color) -> impl Iterator<Item = BackRankWeakness> {
    let (rank, occupied) = (position.rules().size().last_rank(!color), position.occupied());
    let heavy = position.like(!color, Role::Rook.into()) | position.pieces(!color, Role::Queen);
    (position.royals(color) & rank).into_iter().filter(move |_| heavy.any()).filter_map(move |square| {
        let is_open = |flight: Square| position.attackers(flight, !color, occupied).is_empty();
        if (position.destinations(square) & !rank).into_iter().any(is_open) {
            return None;
        }
        let along = position.rules().params().attacks(!color, Role::Rook, square, occupied) & rank;
        let is_weak = |&entry: &Square| !position.attackers(entry, color, occupied).more_than_one();
        let entry_squares: Bitboard = (along & !position.reach_of(square)).into_iter().filter(is_weak).collect();
        entry_squares.any().then_some(BackRankWeakness { square, color, entry_squares })
    })
}

/// Calls `visit` with each move by which `owner` wins within its turn, and the position that it is played in.
pub fn for_each_mate(position: &Position, owner: Color, mut visit: impl FnMut(&Position, Move)) {
    let Some(position) = &position.with_turn(owner) else { return };
    let may_win = worth_trying(position);
    position.for_each_move(Stage::All, Bitboard::FULL, Bitboard::FULL, |mv| {
        if may_win(mv) && wins_this_turn(&position.play(mv), owner) {
            visit(position, mv);
        }
    });
}

/// In chess only a check can win, and most moves plainly give none.
fn worth_trying(position: &Position) -> impl Fn(Move) -> bool {
    let (us, params) = (position.turn(), position.rules().params());
    let masks = position.royals(!us).first().filter(|_| position.is_orthodox()).map(|king| {
        let checking_squares = Role::ALL.map(|role| params.attacks(!us, role, king, position.occupied()));
        (position.slider_blockers(king, us), checking_squares)
    });
    move |mv| {
        masks.is_none_or(|(slider_blockers, checking_squares)| {
            mv.kind() != MoveKind::Plain
                || slider_blockers.contains(mv.from())
                || checking_squares[position.moved_role(mv) as usize - 1].contains(mv.to())
        })
    }
}

/// Of a longer turn it tries only two half-moves.
fn wins_this_turn(after: &Position, owner: Color) -> bool {
    has_won(after, owner)
        || after.turn() == owner && after.legal_moves().iter().any(|&mv| has_won(&after.play(mv), owner))
}

fn has_won(after: &Position, owner: Color) -> bool {
    let may_be_over = after.verdict().is_some() || after.in_check() || after.rules().params().stalemate_decides();
    may_be_over && !after.has_move() && after.outcome_without_moves().winner == Some(owner)
}

pub fn exposed_kings(position: &Position, color: Color) -> Bitboard {
    let (params, attackers) = (position.rules().params(), position.officers(!color));
    if !attackers.more_than_one() && position.pieces(!color, Role::Queen).is_empty() {
        return Bitboard::EMPTY;
    }
    let is_exposed = |&royal: &Square| {
        let ring = params.neighbours(royal);
        let ahead = |squares: Bitboard| params.forward(color, squares);
        let row = params.beside(royal.into()).with(royal);
        let shelter = (row | ahead(row) | ahead(ahead(row))) & position.pieces(color, Role::Pawn);
        !shelter.more_than_one() && ring.intersects(position.control(!color))
    };
    // A royal queen needs no shelter.
    (position.royals(color) & !position.role(Role::Queen)).into_iter().filter(is_exposed).collect()
}
