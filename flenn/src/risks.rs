//! Layer 5's risks: how likely the score is to be too high (peril) or too low (chances). Each is a weighted sum of the
//! gates.

use crate::LOGIT_UNIT;
use crate::forest::sigmoid;

/// A search that ends this many centipawns from the net's score has found it clearly wrong.
pub const CLEAR_ERROR_CP: i32 = 80;

/// What the net says of a position besides its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Risks {
    /// The logit, in [`LOGIT_UNIT`]s, that a search would find the position clearly worse than its score.
    pub peril: i32,
    /// The same for clearly better.
    pub chances: i32,
}

impl Risks {
    /// As the other side sees it.
    pub(crate) fn turned(self) -> Self {
        Self { peril: self.chances, chances: self.peril }
    }

    /// The peril and the chances, from zero to one.
    pub fn truths(self) -> [f32; 2] {
        [self.peril, self.chances].map(|logit| sigmoid(logit as f32 / LOGIT_UNIT as f32))
    }
}
