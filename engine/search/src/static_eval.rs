//! The static evaluation and the net's danger, packed into the 18 bits that a hash table entry has for them.

const LARGEST_EVAL: i32 = (1 << 13) - 1;
/// In logit units.
const LEAST_DANGER: i32 = -4096;
const DANGER_STEP: i32 = 384;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StaticEval(i32);

impl StaticEval {
    #[inline(always)]
    pub fn new(eval: i32, danger: i32) -> Self {
        let step = ((danger - LEAST_DANGER + DANGER_STEP / 2) / DANGER_STEP).clamp(0, 15);
        Self(eval.clamp(-LARGEST_EVAL, LARGEST_EVAL) << 4 | step)
    }

    /// The uncorrected score.
    #[inline(always)]
    pub fn eval(self) -> i32 {
        self.0 >> 4
    }

    /// How much a lead should be distrusted, in logit units.
    #[inline(always)]
    pub fn danger(self) -> i32 {
        LEAST_DANGER + (self.0 & 15) * DANGER_STEP
    }

    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        self.0 as u64 & 0x3ffff
    }

    /// Higher bits are ignored.
    #[inline(always)]
    pub fn from_bits(bits: u64) -> Self {
        Self((bits as i32) << 14 >> 14)
    }
}
