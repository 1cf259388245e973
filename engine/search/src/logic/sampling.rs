//! Collects what the rules' weights are fitted to: nodes drawn at random, at which nothing is pruned or reduced.

use super::rules::RULES;
use super::truths::TRUE;

/// More samples would make the searches around them less like those of play.
const ONE_IN: u32 = 14;

/// A move or a node that was searched in full.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// The depth of its node.
    pub depth: i32,
    /// Whether the move raised `alpha`, or the node fell short of `beta`.
    pub changed: bool,
    truths: [u8; RULES],
}

impl Sample {
    /// The number and the truth of each rule that is not wholly false.
    pub fn truths(&self) -> impl Iterator<Item = (usize, f32)> {
        let truths = self.truths.iter().enumerate().filter(|&(_, &truth)| truth > 0);
        truths.map(|(rule, &truth)| (rule, f32::from(truth) / f32::from(u8::MAX)))
    }
}

pub(crate) struct Sampler {
    rng: fastrand::Rng,
    /// Those whose searches are under way, the innermost last.
    open: Vec<Sample>,
    pub finished: Vec<Sample>,
}

impl Sampler {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), open: Vec::new(), finished: Vec::new() }
    }

    pub fn draws(&mut self) -> bool {
        self.rng.u32(..ONE_IN) == 0
    }

    pub(super) fn open(&mut self, depth: i32, truths: &[i32; RULES]) {
        let truths = truths.map(|truth| truth.min(TRUE - 1) as u8);
        self.open.push(Sample { depth, changed: false, truths });
    }

    pub fn close(&mut self, changed: bool) {
        self.finished.extend(self.open.pop().map(|sample| Sample { changed, ..sample }));
    }
}
