//! Layer 5's risks: how likely the score is to be too high (peril) or too low (chances). Each is a weighted sum of the
//! patterns.

use flenn_tactics::Motif;

use crate::LOGIT_UNIT;
use crate::forest::sigmoid;
use crate::lanes::{LANES, Lanes};
use crate::motifs::{Ring, TRUE, WIDTH};
use crate::net::{Net, Part};

/// A search that ends this many centipawns from the net's score has found it clearly wrong.
pub const CLEAR_ERROR_CP: i32 = 80;

/// What the search asks of a position besides its score. Arrays of two hold the mover's, then the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Risks {
    /// The logit, in [`LOGIT_UNIT`]s, that a search would find the position clearly worse than its score.
    pub peril: i32,
    /// The same for clearly better.
    pub chances: i32,
    /// Whether the pattern named for a won pawn race is more true than false.
    pub leads_pawn_race: [bool; 2],
    /// The same for an exposed enemy royal.
    pub hunts_royal: [bool; 2],
}

/// The mover's peril less half of its chances, in [`LOGIT_UNIT`]s: how much a lead should be distrusted.
#[inline(always)]
pub(crate) fn danger<L: Lanes>(lanes: L, net: &Net, ring: &Ring) -> i32 {
    let (weights, bias) = net.danger_weights();
    weigh(lanes, weights, ring) + bias
}

#[inline(always)]
fn weigh<L: Lanes>(lanes: L, weights: &Ring, ring: &Ring) -> i32 {
    let mut sums = lanes.no_sums();
    for (truths, weights) in ring.iter().zip(weights) {
        sums = lanes.add_products(sums, lanes.load(truths), lanes.load(weights));
    }
    lanes.total(sums) / i32::from(TRUE)
}

impl Risks {
    /// As the other side sees it.
    pub(crate) fn turned(self) -> Self {
        let swap = |[mover, opponent]: [bool; 2]| [opponent, mover];
        Self {
            peril: self.chances,
            chances: self.peril,
            leads_pawn_race: swap(self.leads_pawn_race),
            hunts_royal: swap(self.hunts_royal),
        }
    }

    /// The peril and the chances, from zero to one.
    pub fn truths(self) -> [f32; 2] {
        [self.peril, self.chances].map(|logit| sigmoid(logit as f32 / LOGIT_UNIT as f32))
    }

    #[inline(always)]
    pub(crate) fn of<L: Lanes>(lanes: L, net: &Net, ring: &Ring) -> Self {
        let mut logits = [0; 2];
        for (risk, logit) in logits.iter_mut().enumerate() {
            *logit = weigh(lanes, &net.rows(Part::Risk)[risk], ring) + i32::from(net.values(Part::RiskBias)[risk]);
        }
        let holds = |motif: Motif| {
            let is_true = |at: usize| ring[at / LANES].0[at % LANES] > TRUE / 2;
            net.pattern_of(motif).map_or([false; 2], |pattern| [is_true(pattern), is_true(pattern + WIDTH)])
        };
        Self {
            peril: logits[0],
            chances: logits[1],
            leads_pawn_race: holds(Motif::PawnRace),
            hunts_royal: holds(Motif::ExposedKing),
        }
    }
}
