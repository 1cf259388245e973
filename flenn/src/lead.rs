//! Layer 3's gates over the material: each pattern WHEN its side is ahead, and WHEN it is behind.
//!
//! P WHEN Q is P times Q. A lead has few steps, so the gates' worths are folded into their patterns' for each step
//! beforehand, and the search only picks the table.

use crate::desirability::STAGES;
use crate::motifs::{NODES, PATTERNS, Ring};

/// The lead, in pawns, from which a side is wholly ahead.
pub(crate) const FULL_LEAD: i32 = 3;
/// By role. Kings differ in number only where they are material.
const PAWNS: [i32; 6] = [1, 3, 3, 5, 9, 3];
const STEPS: usize = 2 * FULL_LEAD as usize + 1;

/// The mover's lead in pawns, from its surplus of each role, as far as the gates follow it.
#[inline(always)]
pub(crate) fn lead(surplus: [i32; 6]) -> i32 {
    let mut lead = 0;
    for (count, pawns) in surplus.into_iter().zip(PAWNS) {
        lead += count * pawns;
    }
    lead.clamp(-FULL_LEAD, FULL_LEAD)
}

/// Where in [`crate::net::Part::Lead`] a stage's weights begin, for a mover that is ahead or else behind.
pub(crate) fn first_weight(stage: usize, is_ahead: bool) -> usize {
    (2 * stage + usize::from(!is_ahead)) * PATTERNS
}

/// What each pattern is worth together with its gates over the material, for each stage and lead.
pub(crate) struct FoldedWorths {
    rings: Box<[[Ring; STEPS]; STAGES]>,
    /// Zero for a net without such gates, which then keeps to one ring a stage and spares the cache.
    stride: i32,
}

impl FoldedWorths {
    pub fn new(worths: &[i16], by_lead: &[i16]) -> Self {
        let ring = |stage: usize, lead: i32| -> Ring {
            let (worths, by_lead) = (&worths[stage * NODES..], &by_lead[first_weight(stage, lead > 0)..]);
            bytemuck::cast(std::array::from_fn::<_, PATTERNS, _>(|at| {
                let worth = i32::from(worths[at]) + i32::from(by_lead[at]) * lead.abs();
                worth.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            }))
        };
        let rings = std::array::from_fn(|stage| std::array::from_fn(|step| ring(stage, step as i32 - FULL_LEAD)));
        Self { rings: Box::new(rings), stride: by_lead.iter().any(|&weight| weight != 0).into() }
    }

    /// Whether any of the gates has a weight.
    pub fn have_gates(&self) -> bool {
        self.stride != 0
    }

    #[inline(always)]
    pub fn at(&self, stage: usize, lead: i32) -> &Ring {
        &self.rings[stage][(lead * self.stride + FULL_LEAD) as usize]
    }
}
