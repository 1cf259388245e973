//! How wrong the net is about a chunk, position by position.

use flenn::ODDS_CP;
use flenn::torch::{MoveBatch, Weights};
use tch::{Kind, Tensor};

use super::samples::WIDE_ODDS_CP;

pub const WIDE_CURVE_WEIGHT: f64 = 0.25;
/// A named pattern's logit runs from minus half of this at false to plus half at true.
const MOTIF_SLOPE: f64 = 10.0;

/// The squared errors of the expected points, and of the same on the flatter curve.
pub fn of_scores(weights: &Weights, cp: &Tensor, targets: &[f32]) -> (Tensor, Tensor) {
    let targets = weights.upload(targets).view([-1, 3]).unbind(1);
    let error = |odds_cp: f32, target: &Tensor| ((cp / f64::from(odds_cp)).sigmoid() - target).square();
    (error(ODDS_CP, &targets[0]), error(WIDE_ODDS_CP, &targets[1]) * &targets[2])
}

/// The cross-entropy of each position's best move.
pub fn of_moves(weights: &Weights, logits: &Tensor, moves: &MoveBatch, best: &[i64]) -> Tensor {
    cross_entropy(logits, &weights.upload(moves.owners()), &weights.upload(best))
}

/// `owners` gives each logit's position, and `best` each position's right logit.
pub fn cross_entropy(logits: &Tensor, owners: &Tensor, best: &Tensor) -> Tensor {
    // Within these bounds the exponential needs no shifting.
    let logits = logits.clamp(-60.0, 60.0);
    let totals = Tensor::zeros(best.size(), (Kind::Float, logits.device())).index_add(0, owners, &logits.exp());
    totals.log() - logits.index_select(0, best)
}

/// The weighted cross-entropy of each named pattern, for each viewer.
pub fn of_motifs(weights: &Weights, evidence: &Tensor, present: &[f32]) -> Tensor {
    let present = weights.upload(present).view([evidence.size()[0], -1]);
    let logits = (evidence.narrow(1, 0, present.size()[1]) - 0.5) * MOTIF_SLOPE;
    (-&logits).softplus() * &present + logits.softplus() * present.eq(0.0)
}
