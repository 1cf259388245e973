//! Layer 5: the score, a weighted sum of the material, the squares, the patterns, the gates and the standing.

use flenn_rules::{Color, Family, Position, Role};

use crate::ablation::Layer;
use crate::lanes::Lanes;
use crate::motifs::{self, Gate, RING_VECTORS, Ring, TRUE};
use crate::net::{Net, Part};
use crate::relations::Facts;
use crate::squares::seen_role;
use crate::standing;

/// No position scores beyond this many centipawns, so none can pass for a win.
pub const MAX_SCORE: i32 = 20_000;

/// The centipawns that multiply the odds of winning by e.
pub const ODDS_CP: f32 = 170.0;

/// The sets of weights, one for each stage of the game.
pub(crate) const STAGES: usize = 8;
/// The integer weight that stands for one centipawn.
pub const CENTIPAWN: i32 = 32;
/// The same among the material and standing weights, which are larger.
pub const STANDING_CENTIPAWN: i32 = 8;

/// The set of weights for the number of pieces on the board.
#[inline(always)]
pub fn stage(facts: &Facts) -> usize {
    (facts.occupied.count().saturating_sub(2) / 4).min(STAGES - 1)
}

/// Minus one where a side wants to be rid of its pieces, so that what is good on a chess board counts against it.
#[inline(always)]
pub fn material_sign<F: Family>(position: &Position) -> i32 {
    if F::params(position).material_is_a_burden() { -1 } else { 1 }
}

/// Centipawns for the mover.
#[inline(always)]
pub(crate) fn score<F: Family, L: Lanes>(lanes: L, net: &Net, position: &Position, facts: &Facts, ring: &Ring) -> i32 {
    let stage = stage(facts);
    let motifs = match net.layers.have(Layer::Gates) {
        true => weigh_motifs::<L, true>(lanes, net.node_weights(stage), ring),
        false => weigh_motifs::<L, false>(lanes, net.node_weights(stage), ring),
    };
    let squares = if net.layers.have(Layer::Squares) { weigh_squares(lanes, net, facts) } else { 0 };
    let board = motifs / i32::from(TRUE)
        + i32::from(net.values(Part::StageBias)[stage])
        + weigh_material::<F>(net, position, stage) * (CENTIPAWN / STANDING_CENTIPAWN)
        + squares * position.turn().fold_wb(1, -1);
    let standing = if standing::counts::<F>(position) { weigh_standing(net, facts, position.turn()) } else { 0 };
    let sum = board * material_sign::<F>(position) + standing * (CENTIPAWN / STANDING_CENTIPAWN);
    (sum + CENTIPAWN / 2).div_euclid(CENTIPAWN).clamp(-MAX_SCORE, MAX_SCORE)
}

#[inline(always)]
fn weigh_motifs<L: Lanes, const GATES: bool>(lanes: L, weights: &[Ring; 6], ring: &Ring) -> i32 {
    let mut sums = lanes.no_sums();
    // Unrolled, so that each gate's place round the ring is a constant.
    macro_rules! weigh {
        ($($at:literal)*) => {
            const { assert!([$($at),*].len() == RING_VECTORS) };
            $(
                sums = lanes.add_products(sums, lanes.load(&ring[$at]), lanes.load(&weights[0][$at]));
                if GATES {
                    for gate in Gate::ALL {
                        let truths = motifs::gates(lanes, gate, ring, $at);
                        sums = lanes.add_products(sums, truths, lanes.load(&weights[1 + gate as usize][$at]));
                    }
                }
            )*
        };
    }
    weigh!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    lanes.total(sums)
}

/// How many more pieces the mover has of each role, as the net sees them.
#[inline(always)]
pub fn material_difference<F: Family>(position: &Position) -> [i32; 6] {
    let (mut material_difference, mover) = ([0; 6], position.turn());
    for (material_difference, seen) in material_difference.iter_mut().zip(Role::ALL) {
        let role = seen_role::<F>(position, seen);
        *material_difference =
            position.pieces(mover, role).count() as i32 - position.pieces(!mover, role).count() as i32;
    }
    material_difference
}

#[inline(always)]
fn weigh_material<F: Family>(net: &Net, position: &Position, stage: usize) -> i32 {
    let mut sum = 0;
    for (count, &weight) in
        material_difference::<F>(position).into_iter().zip(&net.values(Part::Material)[stage * 6..][..6])
    {
        sum += count * i32::from(weight);
    }
    sum
}

/// For White.
#[inline(always)]
fn weigh_squares<L: Lanes>(lanes: L, net: &Net, facts: &Facts) -> i32 {
    let (black, white) = (net.importance(facts.views[0]), net.importance(facts.views[1]));
    let mut sums = lanes.no_sums();
    for (at, control) in lanes.white_control(&facts.contact).into_iter().enumerate() {
        sums = lanes.add_products(sums, control, lanes.add(lanes.load(&black[at]), lanes.load(&white[at])));
    }
    lanes.total(sums)
}

#[inline(always)]
fn weigh_standing(net: &Net, facts: &Facts, mover: Color) -> i32 {
    let weights = net.standing_weights(mover);
    let mut sum = 0;
    for (&count, &weight) in facts.standing.0.iter().zip(weights) {
        sum += i32::from(count) * i32::from(weight);
    }
    sum
}
