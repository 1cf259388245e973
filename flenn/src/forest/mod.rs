//! Layer 4: a node for each move, each reply and each combination, and how far it is worth following.
//!
//! A `glance` rates the moves of one position, and is cheap enough for the search. `growth` follows the likeliest of them
//! in a tree of fixed shape. `cues` turns what became of each first move into truths, whose weighted sums are its
//! possibility and its difficulty. `future` presents the tree.

pub(crate) mod cues;
pub(crate) mod feasibility;
mod future;
pub(crate) mod glance;
pub(crate) mod growth;
#[cfg(test)]
mod tests;

pub use future::{Future, Link};
pub use glance::LOGIT_UNIT;

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(crate) fn softmax(logits: &[f32]) -> Vec<f64> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f64> = logits.iter().map(|logit| f64::from(logit - highest).exp()).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
