//! The weights, as the integers that the search uses.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use flenn_rules::Color;
use flenn_tactics::Motif;

use crate::LOGIT_UNIT;
use crate::ablation::Layers;
use crate::desirability::STAGES;
use crate::forest::cues::{self, Cue};
use crate::forest::policy::{PLANS, TRAIT_ROWS};
use crate::inputs::INPUTS;
use crate::lanes::Words;
use crate::motifs::{NODES, PATTERNS, Ring, WIDTH};
use crate::relations::Facts;
use crate::squares::{KING_BUCKETS, View};

/// One table of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// What control of each square is worth, for each place of a king.
    Importance,
    /// Each input's evidence for each pattern.
    Evidence,
    /// Each pattern's evidence on an empty board.
    EvidenceBias,
    /// How much each pattern adds to the demand for each plan.
    Demand,
    /// The demand for each plan with no pattern true.
    DemandBias,
    /// How far each trait of a move serves each plan.
    Service,
    /// What each pattern and gate is worth at each stage of the game.
    Worth,
    /// What having the move is worth at each stage.
    StageBias,
    /// What each count of a variant is worth.
    Standing,
    /// What an extra piece of each role is worth at each stage.
    Material,
    /// Each pattern's share in the peril and in the chances.
    Risk,
    /// The peril and the chances with no pattern true.
    RiskBias,
    /// Each cue's and each trait's share in a move's possibility.
    Foresight,
    /// The same for its difficulty.
    Difficulty,
    /// The weights of the rating and of the difficulty, and a bias, in the logit of finding a move in a game.
    Skill,
    /// What each pattern is about, first and second.
    Concepts,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 16] = [
        Self::Importance,
        Self::Evidence,
        Self::EvidenceBias,
        Self::Demand,
        Self::DemandBias,
        Self::Service,
        Self::Worth,
        Self::StageBias,
        Self::Standing,
        Self::Material,
        Self::Risk,
        Self::RiskBias,
        Self::Foresight,
        Self::Difficulty,
        Self::Skill,
        Self::Concepts,
    ];

    /// The parts that the score and the policy use. The rest are small heads that are fitted afterwards.
    pub const LAYERS: [Self; 10] = *Self::ALL.first_chunk().unwrap();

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
            Self::Material => "desirability.material",
            Self::Risk => "desirability.risk",
            Self::RiskBias => "desirability.risk_bias",
            Self::Foresight => "forest.foresight",
            Self::Difficulty => "desirability.difficulty",
            Self::Skill => "desirability.skill",
            Self::Concepts => "patterns.concepts",
        }
    }

    /// Its tensor's shape.
    pub const fn shape(self) -> &'static [usize] {
        match self {
            Self::Importance => &[KING_BUCKETS, 64],
            Self::Evidence => &[INPUTS, WIDTH],
            Self::EvidenceBias => &[WIDTH],
            Self::Demand => &[PLANS, PATTERNS],
            Self::DemandBias => &[PLANS],
            Self::Service => &[TRAIT_ROWS, PLANS],
            Self::Worth => &[STAGES, NODES],
            Self::StageBias => &[STAGES],
            Self::Standing => &[64],
            Self::Material => &[STAGES, 6],
            Self::Risk => &[2, PATTERNS],
            Self::RiskBias => &[2],
            Self::Foresight | Self::Difficulty => &[cues::WEIGHTS],
            Self::Skill => &[3],
            Self::Concepts => &[WIDTH, 2],
        }
    }

    pub(crate) fn size(self) -> usize {
        self.shape().iter().product()
    }

    /// Writes the defaults of an untrained net over zeros: the forest follows the policy, a move's difficulty grows
    /// with its surprise, and each risk is one in five.
    fn leave_untaught(self, values: &mut [i16]) {
        const ONE: i16 = LOGIT_UNIT as i16;
        match self {
            Self::RiskBias => values.fill(-ONE * 7 / 5),
            Self::Foresight => values[Cue::Policy as usize] = ONE,
            Self::Difficulty => (values[Cue::Always as usize], values[Cue::Surprise as usize]) = (-3 * ONE, 2 * ONE),
            Self::Skill => values.copy_from_slice(&[ONE / 4, ONE / 2, 0]),
            _ => (),
        }
    }
}

/// The code in [`Part::Concepts`] of a pattern that was taught to mean `motif`.
pub fn motif_code(motif: Motif) -> i16 {
    1 + motif as i16
}

/// Tables are stored in these, so that no row straddles more cache lines than it must.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([i16; 32]);

/// A trained network.
pub struct Net {
    parts: [Box<[CacheLine]>; Part::ALL.len()],
    /// [`Part::Importance`] on real squares, for each way that a view can be flipped.
    importance: Box<[[Words; 4]; 4 * KING_BUCKETS]>,
    /// [`Part::Standing`] in the order of the counters, for each mover.
    standing: [[i16; 64]; 2],
    /// The first row of [`Part::Risk`] less half of the second, and the same of their biases.
    danger: (Ring, i32),
    /// By `Motif as usize`: the pattern that was taught to mean it.
    named: [Option<u8>; Motif::ALL.len()],
    pub(crate) layers: Layers,
    /// Cached, since it takes milliseconds to compute and is needed whenever a GUI changes the game.
    pub(crate) identity: OnceLock<String>,
    recipe: String,
}

impl Net {
    /// How the net was trained, as JSON.
    pub fn recipe(&self) -> &str {
        &self.recipe
    }

    /// A net that knows nothing.
    pub fn untaught() -> Self {
        Self::assemble("{}".to_owned(), |part, values| part.leave_untaught(values))
    }

    /// Makes a net: `fill` writes the values of each part.
    pub fn assemble(recipe: String, mut fill: impl FnMut(Part, &mut [i16])) -> Self {
        let parts = Part::ALL.map(|part| {
            let mut lines = vec![CacheLine::zeroed(); part.size().div_ceil(32)].into_boxed_slice();
            fill(part, &mut bytemuck::cast_slice_mut(&mut lines)[..part.size()]);
            lines
        });
        let values = |part: Part| bytemuck::cast_slice::<_, i16>(&parts[part as usize]);
        let importance = Box::new(std::array::from_fn(|row| {
            let (flip, king_bucket) = ([0, 7, 56, 63][row / KING_BUCKETS], row % KING_BUCKETS);
            let worth = |square: usize| values(Part::Importance)[king_bucket * 64 + (square ^ flip)];
            bytemuck::cast::<[i16; 64], _>(std::array::from_fn(worth))
        }));
        let standing = [0, 1].map(|mover| std::array::from_fn(|counter| values(Part::Standing)[counter ^ mover]));
        let named = Motif::ALL.map(|motif| {
            let mut firsts = values(Part::Concepts).iter().step_by(2);
            firsts.position(|&code| code == motif_code(motif)).map(|pattern| pattern as u8)
        });
        let (risks, biases) = (values(Part::Risk), values(Part::RiskBias));
        let danger: [i16; PATTERNS] = std::array::from_fn(|at| risks[at].saturating_sub(risks[PATTERNS + at] / 2));
        let danger = (bytemuck::cast(danger), i32::from(biases[0]) - i32::from(biases[1]) / 2);
        Self {
            layers: Layers::in_use(values),
            parts,
            importance,
            standing,
            danger,
            named,
            identity: OnceLock::new(),
            recipe,
        }
    }

    /// The patterns that were taught to mean a motif, by their numbers in [`crate::Evaluator::truths`].
    pub fn named_patterns(&self) -> impl Iterator<Item = (usize, Motif)> {
        Motif::ALL.into_iter().filter_map(|motif| Some((self.pattern_of(motif)?, motif)))
    }

    #[inline(always)]
    pub(crate) fn pattern_of(&self, motif: Motif) -> Option<usize> {
        self.named[motif as usize].map(|pattern| usize::from(pattern) % WIDTH)
    }

    /// One table of weights, row after row.
    #[inline(always)]
    pub fn values(&self, part: Part) -> &[i16] {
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
    pub(crate) fn importance(&self, view: View) -> &[Words; 4] {
        let flips = usize::from(view.flip >> 2 & 3);
        &self.importance[flips * KING_BUCKETS + usize::from(view.king_bucket) % KING_BUCKETS]
    }

    /// What one step of White's control of each square is worth, for kings that stand as in `facts`.
    pub fn square_weights(&self, facts: &Facts) -> [i16; 64] {
        let [black, white] = facts.views.map(|view| bytemuck::cast_slice::<_, i16>(self.importance(view)));
        std::array::from_fn(|square| black[square].wrapping_add(white[square]))
    }

    #[inline(always)]
    pub(crate) fn danger_weights(&self) -> (&Ring, i32) {
        (&self.danger.0, self.danger.1)
    }

    /// [`Part::Standing`] by counter, for the side to move.
    #[inline(always)]
    pub fn standing_weights(&self, mover: Color) -> &[i16; 64] {
        &self.standing[mover as usize]
    }
}
