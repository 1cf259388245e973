//! Layer 5: the score, which is the material, a weighted sum of the gates, and what a variant's facts are worth by
//! themselves.

use flenn_rules::{Family, Position, Role};

use crate::net::{Net, Part};
use crate::patterns::GATE_UNIT;
use crate::squares::seen_role;

/// No position scores beyond this many centipawns, so none can pass for a win.
pub const MAX_SCORE: i32 = 20_000;

/// The centipawns that multiply the odds of winning by e.
pub const ODDS_CP: f32 = 170.0;

/// The sets of weights, one for each stage of the game.
pub const STAGES: usize = 8;
/// The integer weight of a gate or of a piece that stands for one centipawn.
pub(crate) const CENTIPAWN: i32 = 8;
/// The same for a variant's fact, which may count many pieces.
pub(crate) const STANDING_CENTIPAWN: i32 = 2;

/// The set of weights for the number of pieces on the board.
#[inline(always)]
pub fn stage(position: &Position) -> usize {
    (position.occupied().count().saturating_sub(2) / 4).min(STAGES - 1)
}

/// Minus one where a side wants to be rid of its pieces, so that what is good on a chess board counts against it.
#[inline(always)]
pub fn material_sign<F: Family>(position: &Position) -> i32 {
    if F::params(position).material_is_a_burden() { -1 } else { 1 }
}

/// How many more pieces the mover has of each role, as the net sees them.
#[inline(always)]
pub fn material_difference<F: Family>(position: &Position) -> [i32; 6] {
    let (mut differences, mover) = ([0; 6], position.turn());
    for (difference, seen) in differences.iter_mut().zip(Role::ALL) {
        let role = seen_role::<F>(position, seen);
        *difference = position.pieces(mover, role).count() as i32 - position.pieces(!mover, role).count() as i32;
    }
    differences
}

/// Centipawns for the mover, from the weighted sum of the `gates` and White's `standing`.
#[inline(always)]
pub(crate) fn score<F: Family>(net: &Net, position: &Position, gates: i32, standing: i32) -> i32 {
    let (stage, mut board) = (stage(position), gates / i32::from(GATE_UNIT));
    board += i32::from(net.values(Part::StageBias)[stage]);
    let worths = &net.values(Part::Material)[stage * 6..][..6];
    for (count, &worth) in material_difference::<F>(position).into_iter().zip(worths) {
        board += count * i32::from(worth);
    }
    let standing = standing * position.turn().fold_wb(1, -1) * (CENTIPAWN / STANDING_CENTIPAWN);
    (board * material_sign::<F>(position) + standing + CENTIPAWN / 2).div_euclid(CENTIPAWN).clamp(-MAX_SCORE, MAX_SCORE)
}
