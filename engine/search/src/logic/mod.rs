//! Logical pruning. A rule is a weighted conjunction of two fuzzy truths. The rules' sum is the logit that searching a
//! move, or a node, would change its result. Pruning, reductions and extensions follow from that.

mod decisions;
mod judge;
mod log;
mod quiet_tactics;
mod rules;
mod sampling;
mod thresholds;
mod truths;

pub(crate) use decisions::{MoveWeights, Verdict};
pub(crate) use judge::Judge;
pub use judge::{DEEPEST_FITTED, FITTED_DEPTHS, depth_shares};
pub use log::Cut;
pub(crate) use log::RuleLog;
pub(crate) use quiet_tactics::QuietTactics;
pub use rules::{RULES, Rule, RuleSet};
pub use sampling::Sample;
pub(crate) use sampling::Sampler;
pub use thresholds::{Threshold, Thresholds};
pub(crate) use truths::MoveTruths;
