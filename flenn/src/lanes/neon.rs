//! NEON, in which a block is four registers.

use std::arch::aarch64::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{Block, Bytes, Lanes, starting_at};

/// Proof that the processor has NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

macro_rules! with_neon {
    ($proof:expr, $intrinsics:expr) => {{
        let _: Neon = $proof;
        // SAFETY: the proof shows that the processor has NEON, and these intrinsics touch no memory.
        unsafe { $intrinsics }
    }};
}

impl Lanes for Neon {
    type Vector = [int16x8_t; 4];
    type Sums = [int32x4_t; 4];

    #[inline(never)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[inline(always)]
    fn load_from(self, block: &Block, first: usize) -> Self::Vector {
        cast(starting_at(&block.0, first))
    }

    #[inline(always)]
    fn widen_from(self, bytes: &Bytes, first: usize) -> Self::Vector {
        let quarters: [int8x8_t; 4] = cast(starting_at(&bytes.0, first));
        from_fn(|at| with_neon!(self, vmovl_s8(quarters[at])))
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Block {
        cast(vector)
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|at| with_neon!(self, vaddq_s16(a[at], b[at])))
    }

    #[inline(always)]
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|at| with_neon!(self, vsubq_s16(a[at], b[at])))
    }

    #[inline(always)]
    fn clamp(self, a: Self::Vector, low: Self::Vector, high: Self::Vector) -> Self::Vector {
        from_fn(|at| with_neon!(self, vminq_s16(vmaxq_s16(a[at], low[at]), high[at])))
    }

    #[inline(always)]
    fn product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|at| with_neon!(self, vmulq_s16(a[at], b[at])))
    }

    #[inline(always)]
    fn no_sums(self) -> Self::Sums {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums {
        from_fn(|at| {
            with_neon!(
                self,
                vmlal_s16(vmlal_high_s16(sums[at], a[at], b[at]), vget_low_s16(a[at]), vget_low_s16(b[at]))
            )
        })
    }

    #[inline(always)]
    fn total(self, [a, b, c, d]: Self::Sums) -> i32 {
        with_neon!(self, vaddvq_s32(vaddq_s32(vaddq_s32(a, b), vaddq_s32(c, d))))
    }

    #[inline(always)]
    fn differences(self, a: &Block, b: &Block) -> u32 {
        let (a, b, bits) = (self.load(a), self.load(b), cast([1u16, 2, 4, 8, 16, 32, 64, 128]));
        u32::from_le_bytes(from_fn(|at| with_neon!(self, vaddvq_u16(vbicq_u16(bits, vceqq_s16(a[at], b[at])))) as u8))
    }
}
