//! What a variant adds to the board: pockets, hit points, checks given, half a turn, and the distance to a goal.
//!
//! Each count feeds the patterns like any relation, and is also a term of its own in the score.

use flenn_rules::{Bitboard, Color, Family, Position, Role};

use crate::lanes::Bytes;
use crate::squares::seen_role;

/// The count of each kind of piece in a pocket is capped at this.
const FULL_POCKET: u8 = 16;

/// Something that is counted for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A piece in hand.
    InPocket(Role),
    /// A piece with one hit point left.
    Hurt(Role),
    /// The first or the second check.
    CheckGiven(u8),
    /// The first move of a two-move turn has been made.
    MidTurn,
    /// A royal is this many steps, one to three, from the hill.
    NearHill(u8),
    /// A royal is this many ranks, one to six, from the finish.
    NearFinish(u8),
}

impl Standing {
    /// In the order of their counters.
    pub fn all() -> impl Iterator<Item = Self> {
        (Role::ALL.map(Self::InPocket).into_iter().chain(Role::ALL.map(Self::Hurt)))
            .chain([Self::CheckGiven(1), Self::CheckGiven(2), Self::MidTurn])
            .chain((1..=3).map(Self::NearHill))
            .chain((1..=6).map(Self::NearFinish))
    }

    /// Black's counter; White's is the next. In the weights they are the viewer's own and the enemy's.
    #[inline(always)]
    pub fn counter(self) -> usize {
        2 * usize::from(match self {
            Self::InPocket(role) => role as u8 - 1,
            Self::Hurt(role) => 5 + role as u8,
            Self::CheckGiven(number) => 11 + number,
            Self::MidTurn => 14,
            Self::NearHill(steps) => 14 + steps,
            Self::NearFinish(ranks) => 17 + ranks,
        })
    }
}

/// Whether the rules have anything to count.
#[inline(always)]
pub(crate) fn counts<F: Family>(position: &Position) -> bool {
    F::params(position).keeps_state() || F::params(position).goal_squares().any()
}

#[inline(always)]
pub(crate) fn count<F: Family>(position: &Position) -> Bytes {
    let params = F::params(position);
    let mut counts = Bytes::ZERO;
    let mut add = |what: Standing, color: Color, count: u8| counts.0[(what.counter() + color as usize) & 63] += count;
    for square in position.hurt() {
        if let Some(piece) = position.piece_at(square) {
            add(Standing::Hurt(seen_role::<F>(position, piece.role)), piece.color, 1);
        }
    }
    add(Standing::MidTurn, position.turn(), position.is_mid_turn().into());
    for color in Color::ALL {
        if params.has_drops() {
            for role in Role::ALL {
                let held = position.pocket(color, role).min(FULL_POCKET);
                add(Standing::InPocket(seen_role::<F>(position, role)), color, held);
            }
        }
        // The nets know three-check, so other numbers of checks are counted down to the same end.
        let checks_given = position.checks_to_go::<F>(color).map_or(0, |to_go| 3_u8.saturating_sub(to_go));
        for number in 1..=checks_given.min(2) {
            add(Standing::CheckGiven(number), color, 1);
        }
        if let Some(nearness) = nearness(params.royal_goal(color), params.is_race(), position.royals(color)) {
            add(nearness, color, 1);
        }
    }
    counts
}

#[inline(always)]
fn nearness(goal: Bitboard, is_race: bool, royals: Bitboard) -> Option<Standing> {
    if goal.is_empty() {
        return None;
    }
    if is_race {
        let ranks = (7 - royals.last()?.rank() as u8).max(1);
        return (ranks <= 6).then_some(Standing::NearFinish(ranks));
    }
    let steps =
        royals.into_iter().flat_map(|royal| goal.into_iter().map(move |square| royal.distance(square))).min()?;
    Some(Standing::NearHill(steps.clamp(1, 3) as u8))
}
