//! The tables of weights that a net consists of.

use crate::LOGIT_UNIT;
use crate::desirability::{CENTIPAWN, STAGES, STANDING_CENTIPAWN};
use crate::facts::FACTS;
use crate::forest::cues;
use crate::forest::policy::{PLANS, TRAIT_ROWS};
use crate::lanes::LANES;
use crate::patterns::{GROUPS, PAIRS, PATTERN_UNIT, WIDTH};

macro_rules! parts {
    ($($(#[$doc:meta])* $part:ident $name:literal $shape:expr, $unit:expr, $limit:expr;)*) => {
        /// One table of weights.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Part { $($(#[$doc])* $part),* }

        impl Part {
            /// Every part.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$part),*];

            /// Its tensor's name in a net file.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$part => $name),* }
            }

            /// Its shape. A length of 2 before [`LANES`] is the two views.
            #[inline(always)]
            pub const fn shape(self) -> &'static [usize] {
                match self { $(Self::$part => &$shape),* }
            }

            /// The integer that stands for one: a truth, a centipawn or a logit.
            #[inline(always)]
            pub const fn unit(self) -> f32 {
                match self { $(Self::$part => $unit as f32),* }
            }

            /// The largest weight that the integer kernels can add up without overflow in real positions.
            #[inline(always)]
            pub const fn limit(self) -> f32 {
                match self { $(Self::$part => $limit),* }
            }
        }
    };
}

parts! {
    /// What each fact adds to the patterns of its topic.
    Evidence "facts" [FACTS, WIDTH, 2, LANES], PATTERN_UNIT, i8::MAX as f32 / PATTERN_UNIT as f32;
    /// Each pattern's sum without any fact.
    PatternBias "patterns.bias" [GROUPS, WIDTH, LANES], PATTERN_UNIT, 4.0;
    /// What each gate is worth at each stage of the game.
    Worth "desirability.worth" [STAGES, PAIRS, 2, LANES], CENTIPAWN, 4000.0;
    /// The score at each stage with every product at zero.
    StageBias "desirability.bias" [STAGES], CENTIPAWN, 4000.0;
    /// What an extra piece of each role is worth at each stage.
    Material "desirability.material" [STAGES, 6], CENTIPAWN, 4000.0;
    /// What each fact of a variant is worth by itself.
    Standing "standing" [FACTS], STANDING_CENTIPAWN, 16000.0;
    /// How much each gate adds to the demand for each plan.
    Demand "forest.demand" [PLANS, PAIRS, 2, LANES], LOGIT_UNIT, 4.0;
    /// The demand for each plan without the gates.
    DemandBias "forest.bias" [PLANS], LOGIT_UNIT, 8.0;
    /// How far each trait of a move serves each plan.
    Service "forest.service" [TRAIT_ROWS, PLANS], LOGIT_UNIT, 4.0;
    /// Each gate's share in the peril and in the chances.
    Risk "desirability.risk" [2, PAIRS, 2, LANES], LOGIT_UNIT, 4.0;
    /// The peril and the chances without the gates.
    RiskBias "desirability.risk_bias" [2], LOGIT_UNIT, 31.0;
    /// Each cue's and each trait's share in a move's possibility.
    Foresight "forest.foresight" [cues::WEIGHTS], LOGIT_UNIT, 31.0;
    /// The same for its difficulty.
    Difficulty "desirability.difficulty" [cues::WEIGHTS], LOGIT_UNIT, 31.0;
    /// The weights of the rating and of the difficulty, and a bias, in the logit of finding a move in a game.
    Skill "desirability.skill" [3], LOGIT_UNIT, 31.0;
    /// How many times each fact holds for one side of a usual position.
    Frequency "frequency" [FACTS], 8192, 3.99;
}

impl Part {
    /// The parts that the score and the policy use, which are trained together. The rest are fitted afterwards.
    pub const LAYERS: [Self; 9] = *Self::ALL.first_chunk().unwrap();

    /// The number of its weights.
    #[inline(always)]
    pub const fn size(self) -> usize {
        let (mut size, mut at) = (1, 0);
        while at < self.shape().len() {
            (size, at) = (size * self.shape()[at], at + 1);
        }
        size
    }

    /// Whether it has a row for each fact.
    pub(crate) fn is_by_fact(self) -> bool {
        matches!(self, Self::Evidence | Self::Standing | Self::Frequency)
    }

    /// A weight as a net holds it.
    #[inline(always)]
    pub fn rounded(self, weight: f32) -> i16 {
        // Adding this leaves the nearest integer in the low bits. Unlike a cast, it is vectorised.
        const ROUNDER: f32 = (3 << 22) as f32;
        (weight.clamp(-self.limit(), self.limit()) * self.unit() + ROUNDER).to_bits() as i16
    }
}
