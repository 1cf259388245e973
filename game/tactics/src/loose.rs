//! Pieces that lack a defender or a way out.

use flenn_rules::{Bitboard, Color, Position, Role, Square, Stage};
use serde::Serialize;

use crate::material::{exchange, has_safe_move};
use crate::names;
use crate::queries::PieceQueries;

/// A piece, not a royal, that is attacked and not defended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hanging {
    /// The piece.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The pieces that attack it.
    #[serde(serialize_with = "names::each")]
    pub attacker_squares: Bitboard,
    /// Its side is to move, and it has a legal move.
    pub can_retreat: bool,
    /// One of those moves does not lose it for less.
    pub has_safe_square: bool,
}

/// An attacked piece, not a pawn or a royal, that is lost for less where it stands and wherever it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trapped {
    /// The piece.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
}

/// The only defender of two or more attacked pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Overloaded {
    /// The defender.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The pieces that rely on it.
    #[serde(serialize_with = "names::each")]
    pub defends: Bitboard,
}

fn attacked(position: &Position, color: Color) -> Bitboard {
    position.side(color) & !position.royals(color) & position.control(!color)
}

pub fn hanging(position: &Position, color: Color) -> Bitboard {
    attacked(position, color).into_iter().filter(|&square| position.defenders_of(square).is_empty()).collect()
}

impl Hanging {
    pub(crate) fn on(position: &Position, square: Square, color: Color) -> Self {
        let mut can_retreat = false;
        position.for_each_move(Stage::All, square.into(), !position.side(color), |_| can_retreat = true);
        let has_safe_square = can_retreat && has_safe_move(position, square);
        Self { square, color, attacker_squares: position.attackers_of(square), can_retreat, has_safe_square }
    }
}

pub fn trapped(position: &Position, color: Color) -> Bitboard {
    let candidates = attacked(position, color) & !position.role(Role::Pawn);
    candidates.into_iter().filter(|&square| is_trapped(position, square, color)).collect()
}

pub fn is_trapped(position: &Position, square: Square, color: Color) -> bool {
    // A check restricts the pieces for one move only, so no piece counts as trapped during one.
    let Some((fleeing, hunting)) = position.with_turn(color).zip(position.with_turn(!color)) else { return false };
    !fleeing.in_check() && exchange(&hunting, square) > 0 && !has_safe_move(&fleeing, square)
}

pub fn overloaded(position: &Position, color: Color) -> impl Iterator<Item = Overloaded> {
    let sole_defender = |square: Square| position.defenders_of(square).single_square();
    let (mut dependants, mut busy, mut overworked) = <(Bitboard, Bitboard, Bitboard)>::default();
    for square in attacked(position, color) {
        if let Some(defender) = sole_defender(square) {
            dependants.add(square);
            overworked |= busy & defender;
            busy.add(defender);
        }
    }
    overworked.into_iter().map(move |square| Overloaded {
        square,
        color,
        defends: dependants.into_iter().filter(|&piece| sole_defender(piece) == Some(square)).collect(),
    })
}
