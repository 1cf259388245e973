//! The net's metrics on the held-out games (the validation set).

use flenn::torch::Weights;
use serde::{Deserialize, Serialize};
use tch::{Kind, Tensor};

use super::loss;
use super::samples::Chunk;

/// Means over the held-out games; `None` where they have no such labels.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HeldOutMetrics {
    /// The squared error of the expected points.
    pub score_error: Option<f64>,
    /// The policy's cross-entropy against the best move.
    pub move_error: Option<f64>,
    /// How often the policy's first move is the best.
    pub move_match: Option<f64>,
}

impl HeldOutMetrics {
    pub fn of(weights: &Weights, chunks: &[Chunk]) -> Self {
        let total = |errors: Tensor| errors.sum(Kind::Double).double_value(&[]);
        let (mut score_error, mut move_error, mut matches, mut scored, mut moved) = (0.0, 0.0, 0.0, 0, 0);
        for chunk in chunks {
            match chunk {
                Chunk::Scores { positions, targets, .. } => {
                    score_error += total(loss::of_scores(weights, &weights.cp(positions), targets).0);
                    scored += positions.size();
                }
                Chunk::Moves { moves, best, .. } => {
                    let logits = weights.logits(moves, &weights.services(moves));
                    move_error += total(loss::of_moves(weights, &logits, moves, best));
                    matches += first_choices(&logits, moves.owners(), best) as f64;
                    moved += best.len();
                }
                Chunk::Motifs { .. } => (),
            }
        }
        let mean = |sum: f64, count: usize| (count > 0).then(|| sum / count as f64);
        Self {
            score_error: mean(score_error, scored),
            move_error: mean(move_error, moved),
            move_match: mean(matches, moved),
        }
    }
}

/// The positions whose best move has a higher logit than every other.
fn first_choices(logits: &Tensor, owners: &[i64], best: &[i64]) -> usize {
    let mut values = vec![0f32; logits.numel()];
    logits.to(tch::Device::Cpu).copy_data(&mut values, logits.numel());
    let mut is_first = vec![true; best.len()];
    for (at, &owner) in owners.iter().enumerate() {
        let best = best[owner as usize] as usize;
        is_first[owner as usize] &= at == best || values[at] < values[best];
    }
    is_first.into_iter().filter(|&is_first| is_first).count()
}

impl std::fmt::Display for HeldOutMetrics {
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
