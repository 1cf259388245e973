//! The gradients that are computed by hand, where autograd's would be most of a training step.

mod motifs;
mod sums;

pub use motifs::Rings;
pub use sums::TransposedBags;
