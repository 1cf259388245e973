//! Layer 3: patterns, which are clamped sums of the facts of one topic, and gates, which are products of two patterns.
//!
//! The product is fuzzy AND. The last lanes of a block are clamped about zero instead, which makes their product XOR.
//! Patterns and gates come in blocks that hold both sides' views, with the same weights.

use crate::lanes::{Block, LANES, Lanes};

/// The sets of patterns: one for each topic of chess, and one for the topics of the variants.
pub const GROUPS: usize = 7;
/// The blocks of patterns in a group. Chess leaves out the last, which is gated with the variants' group.
pub const WIDTH: usize = GROUPS + 1;
/// The blocks of gates: one for each pair of groups, the same group too.
pub const PAIRS: usize = GROUPS * (GROUPS + 1) / 2;
/// Those that chess uses, which come first.
pub const CHESS_PAIRS: usize = PAIRS - GROUPS;
/// The lanes from this one on are XOR gates.
pub const FIRST_XOR: usize = 14;
/// The span of a pattern, from false to true. A fact adds less than this, so its weights fit in bytes.
pub const PATTERN_UNIT: i16 = 128;
/// The product of two true patterns.
pub const GATE_UNIT: i16 = PATTERN_UNIT * PATTERN_UNIT;

/// The sums of a group's patterns, or what one fact adds to them: in its own side's view, and in the other's.
pub type Evidence = [Block; WIDTH];
/// A number for each gate.
pub type Gates = [Block; PAIRS];

/// The least value of a lane's patterns, in units of truth.
pub const fn floor(lane: usize) -> f32 {
    if lane < FIRST_XOR { 0.0 } else { -0.5 }
}

const fn bounds(above_floor: i16) -> Block {
    let (mut half, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        (half[lane], lane) = ((floor(lane) * PATTERN_UNIT as f32) as i16 + above_floor, lane + 1);
    }
    Block([half; 2])
}

/// Which patterns feed which gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wiring {
    /// The two inputs of each block of gates, as `group * WIDTH + block`.
    pub inputs: [[usize; 2]; PAIRS],
    /// Whether the facts of all topics feed the first group. Such a net is only for measuring what topics cost.
    pub is_merged: bool,
}

impl Default for Wiring {
    /// Every pair of groups meets in one block of gates, and every pattern feeds one gate.
    fn default() -> Self {
        const VARIANTS: usize = GROUPS - 1;
        let of_chess =
            (0..VARIANTS).flat_map(|a| (a..VARIANTS).map(move |b| [(a, b), (b, if a == b { VARIANTS } else { a })]));
        let mut inputs = of_chess.chain((0..GROUPS).map(|a| [(a, GROUPS), (VARIANTS, a)]));
        let inputs =
            [(); PAIRS].map(|()| inputs.next().unwrap_or_default().map(|(group, block)| group * WIDTH + block));
        Self { inputs, is_merged: false }
    }
}

impl Wiring {
    /// The group whose patterns see the facts of `group`.
    #[inline(always)]
    pub fn seen_by(&self, group: usize) -> usize {
        if self.is_merged { 0 } else { group }
    }

    /// Whether each gate reads a pattern that is computed whenever the gate is.
    pub(crate) fn is_sound(&self) -> bool {
        let is_of_chess = |input: usize| input / WIDTH < GROUPS - 1 && input % WIDTH < WIDTH - 1;
        let is_computed = |input: usize| input < GROUPS * WIDTH && self.seen_by(input / WIDTH) == input / WIDTH;
        self.inputs[..CHESS_PAIRS].as_flattened().iter().all(|&input| is_of_chess(input))
            && self.inputs.as_flattened().iter().all(|&input| is_computed(input))
    }

    /// One block of gates.
    #[inline(always)]
    pub(crate) fn gates<L: Lanes>(&self, lanes: L, sums: &[Evidence; GROUPS], pair: usize) -> L::Vector {
        let (low, high) = (lanes.load(&const { bounds(0) }), lanes.load(&const { bounds(PATTERN_UNIT) }));
        let [p, q] = self.inputs[pair];
        let (p, q) = (lanes.load(&sums.as_flattened()[p]), lanes.load(&sums.as_flattened()[q]));
        lanes.product(lanes.clamp(p, low, high), lanes.clamp(q, low, high))
    }
}
