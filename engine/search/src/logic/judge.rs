//! The rules' weights at each depth, for one search.

use super::rules::{RULES, Rule, RuleSet};
use super::thresholds::Thresholds;
use crate::Calibration;

/// The depths at which a rule has a weight of its own. Between them it is interpolated, and beyond them it stays.
pub const FITTED_DEPTHS: [i32; 4] = [1, 2, 4, 8];
/// The last of them.
pub const DEEPEST_FITTED: usize = FITTED_DEPTHS[FITTED_DEPTHS.len() - 1] as usize;

/// The share that the weight of each of the [`FITTED_DEPTHS`] has at `depth`.
pub fn depth_shares(depth: i32) -> [f32; FITTED_DEPTHS.len()] {
    // A logarithm would not be the same on every machine.
    let depth = depth.clamp(1, DEEPEST_FITTED as i32);
    let below = depth.ilog2() as usize;
    let place = below as f32 + (depth - FITTED_DEPTHS[below]) as f32 / FITTED_DEPTHS[below] as f32;
    std::array::from_fn(|at| (1.0 - (place - at as f32).abs()).max(0.0))
}

pub(crate) struct Judge {
    by_depth: [[i32; RULES]; DEEPEST_FITTED],
    pub thresholds: Thresholds,
    /// Those that it was made with.
    pub rules: RuleSet,
    /// If not, the search is an ordinary one.
    pub is_on: bool,
}

impl Judge {
    pub fn new(calibration: &Calibration, rules: RuleSet) -> Self {
        let by_depth = std::array::from_fn(|at| {
            let shares = depth_shares(at as i32 + 1);
            std::array::from_fn(|number| match Rule::ALL[number] {
                rule if !rules.contains(rule) => 0,
                rule => {
                    let weights = calibration.weights_of(rule).into_iter().zip(shares);
                    weights.map(|(weight, share)| f32::from(weight) * share).sum::<f32>() as i32
                }
            })
        });
        Self {
            by_depth,
            thresholds: calibration.thresholds,
            rules,
            is_on: rules != RuleSet::NONE && calibration.has_rules(),
        }
    }

    #[inline(always)]
    pub(super) fn weights(&self, depth: i32) -> &[i32; RULES] {
        &self.by_depth[depth.clamp(1, DEEPEST_FITTED as i32) as usize - 1]
    }
}
