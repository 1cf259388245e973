//! How wrong the net is about a position, and how the kinds of error are weighed.

use flenn::ODDS_CP;
use flenn::layers::sigmoid;
use tch::{Kind, Tensor};

/// A second, flatter curve, on which a rook up and a queen up still differ.
pub const WIDE_ODDS_CP: f32 = 800.0;
const WIDE_CURVE_WEIGHT: f32 = 0.25;

/// What each position's loss is multiplied by.
#[derive(Clone, Copy)]
pub struct Scales {
    pub score: f32,
    pub moves: f32,
    /// For each centipawn in the terms of the gates, on top of `score`.
    pub sparsity: f32,
    /// For the gradient of the moves where it reaches the gates, on top of `moves`.
    pub moves_in_gates: f32,
}

/// The squared error of the expected points, and the slope of the whole loss in a centipawn.
#[inline(always)]
pub fn of_score(cp: f32, [points, wide_points, wide_weight]: [f32; 3]) -> (f32, f32) {
    let slope = |odds_cp: f32, target: f32| {
        let expected = sigmoid(cp / odds_cp);
        2.0 * (expected - target) * expected * (1.0 - expected) / odds_cp
    };
    let error = (sigmoid(cp / ODDS_CP) - points).powi(2);
    (error, slope(ODDS_CP, points) + slope(WIDE_ODDS_CP, wide_points) * wide_weight * WIDE_CURVE_WEIGHT)
}

/// The whole loss of each score, given three targets for each.
pub fn of_scores(cp: &Tensor, targets: &Tensor) -> Tensor {
    let targets = targets.view([-1, 3]).unbind(1);
    let error = |odds_cp: f32, target: &Tensor| ((cp / f64::from(odds_cp)).sigmoid() - target).square();
    error(ODDS_CP, &targets[0]) + error(WIDE_ODDS_CP, &targets[1]) * &targets[2] * f64::from(WIDE_CURVE_WEIGHT)
}

/// `owners` gives each logit's position, and `best` each position's right logit.
pub fn cross_entropy(logits: &Tensor, owners: &Tensor, best: &Tensor) -> Tensor {
    // Within these bounds the exponential needs no shifting.
    let logits = logits.clamp(-60.0, 60.0);
    let totals = Tensor::zeros(best.size(), (Kind::Float, logits.device())).index_add(0, owners, &logits.exp());
    totals.log() - logits.index_select(0, best)
}
