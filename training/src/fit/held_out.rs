//! The net's metrics on the held-out games (the validation set).

use flenn::Net;
use serde::{Deserialize, Serialize};

use super::backprop::{Errors, Pass};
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
    pub fn of(net: &Net, chunks: &[Chunk]) -> Self {
        let (pass, mut errors, mut scored, mut moved) = (Pass::new(net), Errors::default(), 0, 0);
        for chunk in chunks {
            pass.run(chunk, &mut errors, None);
            *if matches!(chunk, Chunk::Scores { .. }) { &mut scored } else { &mut moved } +=
                chunk.batch().entries.len();
        }
        let mean = |sum: f64, count: usize| (count > 0).then(|| sum / count as f64);
        Self {
            score_error: mean(errors.score, scored),
            move_error: mean(errors.cross_entropy, moved),
            move_match: mean(errors.matches as f64, moved),
        }
    }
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
