//! Layer 4: a node for each move, each reply and each combination, and how far it is worth following.
//!
//! The `policy` rates the moves of one position, and is cheap enough for the search. `growth` follows the likeliest of
//! them in a tree of fixed shape. `cues` turns the tree of each root move into truths, whose weighted sums are its
//! possibility and its difficulty.

pub(crate) mod cues;
pub(crate) mod feasibility;
pub(crate) mod growth;
pub(crate) mod policy;

use flenn_rules::{Move, Position};

use crate::Evaluator;
pub use policy::LOGIT_UNIT;

/// The probability with this logit.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(crate) fn softmax(logits: &[f32]) -> Vec<f64> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f64> = logits.iter().map(|logit| f64::from(logit - highest).exp()).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

impl Evaluator {
    /// Every legal move with its possibility, the most possible first. They add up to one.
    pub fn possibilities(&mut self, position: &Position) -> Vec<(Move, f64)> {
        let mut moves: Vec<_> =
            cues::analyse_moves(self, position).1.iter().map(|cues| (cues.mv, cues.possibility)).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }
}
