//! The few numbers that turn the rules' logit into decisions. Matches settle them for each game.

use std::ops::RangeInclusive;

/// One of the [`Thresholds`].
#[derive(Clone, Debug)]
pub struct Threshold {
    /// Its name in a net.
    pub name: &'static str,
    /// The values that it may take.
    pub range: RangeInclusive<i32>,
    /// A change that is large enough to show in a match.
    pub step: i32,
}

macro_rules! thresholds {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $least:literal..=$most:literal, step $step:literal;)*) => {
        /// Logits and plies are in 1024ths.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Thresholds { $($(#[$doc])* pub(crate) $name: i32,)* }

        impl Default for Thresholds {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Thresholds {
            /// In the order of [`Thresholds::values`].
            pub const ALL: &[Threshold] =
                &[$(Threshold { name: stringify!($name), range: $least..=$most, step: $step },)*];

            /// Each one's value.
            pub fn values(&self) -> Vec<i32> {
                vec![$(self.$name,)*]
            }

            /// Each value is brought within its range.
            pub fn from_fn(mut value: impl FnMut(usize) -> i32) -> Self {
                let mut values = (0..).map(&mut value);
                Self { $($name: values.next().unwrap_or($value).clamp($least, $most),)* }
            }
        }
    };
}

thresholds! {
    /// A move is pruned below this logit at depth 1.
    prune_below = -3000 in -9000..=-1500, step 500;
    /// That falls by this much for each further ply.
    prune_per_ply = 480 in 100..=1500, step 150;
    /// It is this much lower for a capture that loses nothing, and in a position that was on the main line.
    spare_captures = 900 in -2000..=5000, step 800;
    spare_main_line = 900 in -1000..=5000, step 700;
    /// At this logit of failing low, a node of depth 1 that is ahead has the ordinary margin of reverse futility pruning.
    trust_below = -3150 in -7000..=0, step 700;
    trust_per_ply = 600 in 0..=1500, step 250;
    /// The same for razoring a node that is behind.
    razor_above = 3000 in 0..=9000, step 1200;
    /// The centipawns that each further logit of certainty takes off those margins.
    margin_per_logit = 12 in 0..=100, step 10;
    /// What is added to every reduction.
    reduction_base = 50 in -2048..=3072, step 500;
    /// For each logit by which a move is less likely than one in twenty.
    reduction_per_logit = 560 in 0..=1600, step 200;
    /// How much of the ordinary search's own guess at a move's chances is kept.
    heuristics_share = 600 in 0..=1280, step 350;
    /// How much less a check and a capture are reduced.
    relief_for_check = -200 in -2048..=3072, step 600;
    relief_for_capture = 300 in -2048..=3072, step 600;
}
