//! The weights, as the integers that the search uses.

use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};
use flenn_rules::Color;

use crate::desirability::STAGES;
use crate::forest::{PLANS, TRAIT_ROWS};
use crate::inputs::INPUTS;
use crate::motifs::{NODES, PATTERNS, Ring, WIDTH};
use crate::squares::{OUTLOOKS, View};

/// One table of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// What control of each square is worth, for each place of a king.
    Importance,
    /// Each input's evidence for each pattern.
    Evidence,
    /// Each pattern's evidence on an empty board.
    EvidenceBias,
    /// Each pattern's call for each plan.
    Demand,
    /// The call for each plan with no pattern true.
    DemandBias,
    /// How far each trait of a move serves each plan.
    Service,
    /// What each pattern and gate is worth at each stage of the game.
    Worth,
    /// What having the move is worth at each stage.
    StageBias,
    /// What each count of a variant is worth.
    Standing,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 9] = [
        Self::Importance,
        Self::Evidence,
        Self::EvidenceBias,
        Self::Demand,
        Self::DemandBias,
        Self::Service,
        Self::Worth,
        Self::StageBias,
        Self::Standing,
    ];

    /// Its tensor's name in a net file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Importance => "squares.importance",
            Self::Evidence => "patterns.evidence",
            Self::EvidenceBias => "patterns.bias",
            Self::Demand => "forest.demand",
            Self::DemandBias => "forest.bias",
            Self::Service => "forest.service",
            Self::Worth => "desirability.worth",
            Self::StageBias => "desirability.bias",
            Self::Standing => "desirability.standing",
        }
    }

    /// Its tensor's shape.
    pub const fn shape(self) -> &'static [usize] {
        match self {
            Self::Importance => &[OUTLOOKS, 64],
            Self::Evidence => &[INPUTS, WIDTH],
            Self::EvidenceBias => &[WIDTH],
            Self::Demand => &[PLANS, PATTERNS],
            Self::DemandBias => &[PLANS],
            Self::Service => &[TRAIT_ROWS, PLANS],
            Self::Worth => &[STAGES, NODES],
            Self::StageBias => &[STAGES],
            Self::Standing => &[64],
        }
    }

    pub(crate) fn size(self) -> usize {
        self.shape().iter().product()
    }
}

/// Tables are stored in these, so that no row straddles more cache lines than it must.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([i16; 32]);

/// A trained network.
pub struct Net {
    parts: [Box<[CacheLine]>; Part::ALL.len()],
    /// [`Part::Importance`] on real squares, for each way that a view can be flipped.
    importance: Box<[[i16; 64]; 4 * OUTLOOKS]>,
    /// [`Part::Standing`] in the order of the counters, for each mover.
    standing: [[i16; 64]; 2],
    recipe: String,
}

impl Net {
    /// The net that ships inside the program.
    pub fn builtin() -> Arc<Self> {
        static BUILTIN: OnceLock<Arc<Net>> = OnceLock::new();
        let read = || Self::from_bytes(include_bytes!(env!("FLENN_BUILTIN_NET"))).expect("the embedded file is a net");
        Arc::clone(BUILTIN.get_or_init(|| Arc::new(read())))
    }

    /// How the net was trained, as JSON.
    pub fn recipe(&self) -> &str {
        &self.recipe
    }

    /// `fill` writes the values of each part.
    pub(crate) fn assemble(recipe: String, mut fill: impl FnMut(Part, &mut [i16])) -> Self {
        let parts = Part::ALL.map(|part| {
            let mut lines = vec![CacheLine::zeroed(); part.size().div_ceil(32)].into_boxed_slice();
            fill(part, &mut bytemuck::cast_slice_mut(&mut lines)[..part.size()]);
            lines
        });
        let values = |part: Part| bytemuck::cast_slice::<_, i16>(&parts[part as usize]);
        let importance = Box::new(std::array::from_fn(|row| {
            let (flip, outlook) = ([0, 7, 56, 63][row / OUTLOOKS], row % OUTLOOKS);
            std::array::from_fn(|square| values(Part::Importance)[outlook * 64 + (square ^ flip)])
        }));
        let standing = [0, 1].map(|mover| std::array::from_fn(|counter| values(Part::Standing)[counter ^ mover]));
        Self { parts, importance, standing, recipe }
    }

    #[inline(always)]
    pub(crate) fn values(&self, part: Part) -> &[i16] {
        &self.rows(part)[..part.size()]
    }

    #[inline(always)]
    pub(crate) fn rows<Row: Pod>(&self, part: Part) -> &[Row] {
        bytemuck::cast_slice(&self.parts[part as usize][..part.size().div_ceil(32)])
    }

    /// The weights of the patterns, then of each kind of gate.
    #[inline(always)]
    pub(crate) fn node_weights(&self, stage: usize) -> &[Ring; 6] {
        &self.rows(Part::Worth)[stage]
    }

    #[inline(always)]
    pub(crate) fn importance(&self, view: View) -> &[i16; 64] {
        let flips = usize::from(view.flip >> 2 & 3);
        &self.importance[flips * OUTLOOKS + usize::from(view.outlook) % OUTLOOKS]
    }

    #[inline(always)]
    pub(crate) fn standing_weights(&self, mover: Color) -> &[i16; 64] {
        &self.standing[mover as usize]
    }
}
