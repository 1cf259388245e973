//! How wrong the net is about a batch.

use flenn::torch::Weights;
use serde::Serialize;
use tch::{Kind, Tensor};

use super::samples::{ODDS_CP, Step, WIDE_ODDS_CP};

const WIDE_CURVE_WEIGHT: f64 = 0.25;

/// The squared errors of the expected points, and of the same on the flatter curve.
fn score_errors(weights: &Weights, step: &Step) -> (Tensor, Tensor) {
    let scores = weights.scores(&step.positions);
    let targets = Tensor::from_slice(&step.targets).to(scores.device()).view([-1, 3]).unbind(1);
    let error = |odds_cp: f32, target: &Tensor| ((&scores / f64::from(odds_cp)).sigmoid() - target).square();
    (error(ODDS_CP, &targets[0]), error(WIDE_ODDS_CP, &targets[1]) * &targets[2])
}

/// The slope of one position's share in [`of`], before the mean is taken, along its score.
#[inline]
pub fn score_slope(step: &Step, number: usize, score: f32) -> f32 {
    let [narrow, wide, has_wide] = step.targets.as_chunks().0[number];
    let slope = |odds_cp: f32, target: f32| {
        let expected = 1.0 / (1.0 + (-score / odds_cp).exp());
        2.0 * (expected - target) * expected * (1.0 - expected) / odds_cp
    };
    slope(ODDS_CP, narrow) + slope(WIDE_ODDS_CP, wide) * has_wide * WIDE_CURVE_WEIGHT as f32
}

/// Each move's logit, and for each position the cross-entropy of its best move.
fn move_errors(weights: &Weights, step: &Step) -> (Tensor, Tensor) {
    // Within these bounds the exponential needs no shifting.
    let logits = weights.logits(&step.moves).clamp(-60.0, 60.0);
    let upload = |numbers: &[i64]| Tensor::from_slice(numbers).to(logits.device());
    let none = Tensor::zeros([step.best.len() as i64], (Kind::Float, logits.device()));
    let totals = none.index_add(0, &upload(step.moves.owners()), &logits.exp());
    let surprise = totals.log() - logits.index_select(0, &upload(&step.best));
    (logits, surprise)
}

/// The parts of the net that each half of the step teaches do not overlap, so the halves need no weighting.
pub fn of(weights: &Weights, step: &Step) -> Option<Tensor> {
    let scores = (!step.targets.is_empty()).then(|| {
        let (narrow, wide) = score_errors(weights, step);
        (narrow + wide * WIDE_CURVE_WEIGHT).mean(Kind::Float)
    });
    let moves = (!step.best.is_empty()).then(|| move_errors(weights, step).1.mean(Kind::Float));
    scores.into_iter().chain(moves).reduce(|a, b| a + b)
}

/// Means over the held-out games; `None` where they have no such labels.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Marks {
    /// The squared error of the expected points.
    pub score_error: Option<f64>,
    /// The cross-entropy of the best move.
    pub move_error: Option<f64>,
    /// How often the most possible move is the best.
    pub move_match: Option<f64>,
}

impl Marks {
    pub fn of(weights: &Weights, steps: &[Step]) -> Self {
        let _no_gradients = tch::no_grad_guard();
        let total = |errors: Tensor| errors.sum(Kind::Double).double_value(&[]);
        let (mut score_error, mut move_error, mut matches) = (0.0, 0.0, 0.0);
        for step in steps {
            if !step.targets.is_empty() {
                score_error += total(score_errors(weights, step).0);
            }
            if !step.best.is_empty() {
                let (logits, surprise) = move_errors(weights, step);
                move_error += total(surprise);
                matches += first_choices(&logits, step) as f64;
            }
        }
        let mean = |sum: f64, count: usize| (count > 0).then(|| sum / count as f64);
        let scored = steps.iter().map(|step| step.positions.size()).sum();
        let moved = steps.iter().map(|step| step.best.len()).sum();
        Self {
            score_error: mean(score_error, scored),
            move_error: mean(move_error, moved),
            move_match: mean(matches, moved),
        }
    }
}

/// The positions whose best move has a higher logit than every other.
fn first_choices(logits: &Tensor, step: &Step) -> usize {
    let mut values = vec![0f32; logits.numel()];
    logits.to(tch::Device::Cpu).copy_data(&mut values, logits.numel());
    let mut is_first = vec![true; step.best.len()];
    for (at, &owner) in step.moves.owners().iter().enumerate() {
        let best = step.best[owner as usize] as usize;
        is_first[owner as usize] &= at == best || values[at] < values[best];
    }
    is_first.into_iter().filter(|&is_first| is_first).count()
}

impl std::fmt::Display for Marks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let score = self.score_error.map(|error| format!("score error {error:.6}"));
        let moves = self.move_error.zip(self.move_match);
        let moves = moves.map(|(error, share)| format!("move error {error:.3}, move match {:.1}%", share * 100.0));
        let parts: Vec<String> = score.into_iter().chain(moves).collect();
        if parts.is_empty() {
            f.write_str("too few games to hold any out")
        } else {
            write!(f, "held-out {}", parts.join(", "))
        }
    }
}
