//! Layer 5: the score, which is the material, a weighted sum of the gates, and what a variant's facts are worth by
//! themselves.

use flenn_rules::{Color, Family, Kind, Position, Role, exchange_value};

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
pub fn stage<F: Family>(position: &Position<F>) -> usize {
    (position.occupied().count().saturating_sub(2) / 4).min(STAGES - 1)
}

/// Minus one where a side wants to be rid of its pieces, so that what is good on a chess board counts against it.
#[inline(always)]
pub fn material_sign<F: Family>(position: &Position<F>) -> i32 {
    if position.params().material_is_a_burden() { -1 } else { 1 }
}

/// One piece of chess, in the unit of [`material_difference`].
pub const PIECE: i32 = 16;

/// How much of a piece of chess with its role a piece of `kind` counts as.
#[inline(always)]
pub fn material_weight<F: Family>(position: &Position<F>, kind: Kind) -> i32 {
    if position.params().is_royal(kind) { PIECE } else { PIECE * position.value_of(kind) / exchange_value(kind.role()) }
}

/// How much more the mover has of each role, as the net sees them.
#[inline(always)]
pub fn material_difference<F: Family>(position: &Position<F>) -> [i32; 6] {
    let (mut differences, mover) = ([0; 6], position.turn());
    for (difference, seen) in differences.iter_mut().zip(Role::ALL) {
        let role = seen_role(position, seen);
        *difference = material(position, mover, role) - material(position, !mover, role);
    }
    differences
}

#[inline(always)]
fn material<F: Family>(position: &Position<F>, color: Color, role: Role) -> i32 {
    let pieces = position.pieces(color, role);
    let weight = |kind: Kind| if kind == kind.role().into() { PIECE } else { material_weight(position, kind) };
    match position.params().has_usual_value(role) {
        true => PIECE * pieces.count() as i32,
        false => pieces.into_iter().map(|at| weight(position.kind_on(at))).sum(),
    }
}

/// Centipawns for the mover, from the weighted sum of the `gates` and White's `standing`.
#[inline(always)]
pub(crate) fn score<F: Family>(net: &Net, position: &Position<F>, gates: i32, standing: i32) -> i32 {
    let (stage, mut board) = (stage(position), gates / i32::from(GATE_UNIT));
    board += i32::from(net.values(Part::StageBias)[stage]);
    let worths = &net.values(Part::Material)[stage * 6..][..6];
    board += material_difference(position)
        .into_iter()
        .zip(worths)
        .map(|(lead, &worth)| lead * i32::from(worth))
        .sum::<i32>()
        / PIECE;
    let standing = standing * position.turn().fold_wb(1, -1) * (CENTIPAWN / STANDING_CENTIPAWN);
    (board * material_sign(position) + standing + CENTIPAWN / 2).div_euclid(CENTIPAWN).clamp(-MAX_SCORE, MAX_SCORE)
}
