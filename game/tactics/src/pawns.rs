//! Pawns on their way to promotion.

use flenn_rules::{Bitboard, Color, Position, Role, Square};
use serde::Serialize;

use crate::names;

/// A pawn with a route to promotion on which no enemy pawn can block or take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PassedPawn {
    /// The pawn.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The half-moves that it needs to promote.
    pub moves_to_promote: u32,
}

/// Each side has a passed pawn with nothing in its way, and one officer at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PawnRace {
    /// The pawn that promotes first if both run.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// Its side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The other side's fastest pawn.
    #[serde(serialize_with = "names::one")]
    pub rival: Square,
}

/// The passed pawns of `color` that have a route clear of `obstacles` too.
pub fn passed(position: &Position, color: Color, obstacles: Bitboard) -> impl Iterator<Item = PassedPawn> {
    let params = position.rules().params();
    let (mut enemy_routes, mut before) = (position.pieces(!color, Role::Pawn), Bitboard::EMPTY);
    while enemy_routes != before {
        (enemy_routes, before) = (enemy_routes | params.pawn_steps_any_way(!color, enemy_routes), enemy_routes);
    }
    let contested = enemy_routes | params.pawn_attacks(!color, enemy_routes);
    let open = !contested & !obstacles;
    (position.like(color, Role::Pawn.into()) & !contested).into_iter().filter_map(move |square| {
        let mut front = Bitboard::from(square);
        let moves_to_promote = (1..10).find(|_| {
            front = (params.pawn_steps(color, front) | params.pawn_double_steps(color, front, open)) & open;
            front.intersects(params.promotion_squares(color))
        })?;
        Some(PassedPawn { square, color, moves_to_promote })
    })
}

pub fn race(position: &Position) -> Option<PawnRace> {
    let runner = |color: Color| {
        if position.officers(color).more_than_one() {
            return None;
        }
        let pawn = passed(position, color, position.occupied()).min_by_key(|pawn| pawn.moves_to_promote)?;
        let spent = u32::from(position.turn() == color && position.is_mid_turn());
        let per_turn = position.rules().params().half_moves_per_turn(color) as u32;
        Some((pawn, (pawn.moves_to_promote + spent).div_ceil(per_turn)))
    };
    let ((mover, mover_turns), (waiter, waiter_turns)) = (runner(position.turn())?, runner(!position.turn())?);
    let (first, second) = if mover_turns <= waiter_turns { (mover, waiter) } else { (waiter, mover) };
    Some(PawnRace { square: first.square, color: first.color, rival: second.square })
}
