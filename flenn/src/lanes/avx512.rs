//! AVX-512, in which a block is one register.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{Avx2, Block, Bytes, Lanes};

/// Proof that the processor has AVX-512 F and BW, and all that [`Avx2`] stands for.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")).map(Self)
    }

    #[inline(always)]
    pub fn avx2(self) -> Avx2 {
        self.0
    }
}

macro_rules! with_avx512 {
    ($proof:expr, $intrinsics:expr) => {{
        let _: Avx512 = $proof;
        // SAFETY: the proof shows that the processor has AVX-512 F and BW, and these intrinsics touch no memory.
        unsafe { $intrinsics }
    }};
}

impl Lanes for Avx512 {
    type Vector = __m512i;
    type Sums = __m512i;

    #[inline(always)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512bw,avx2,bmi1,bmi2,lzcnt")]
        fn enter<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: `self` exists only if `detect` found every feature that `enter` enables.
        unsafe { enter(kernel) }
    }

    #[inline(always)]
    fn load_from(self, block: &Block, first: usize) -> __m512i {
        let (vector, swapped_lanes) = (*cast_ref(block), (first as u8 & 1).wrapping_neg());
        with_avx512!(self, _mm512_mask_shuffle_i64x2::<0b01_00_11_10>(vector, swapped_lanes, vector, vector))
    }

    #[inline(always)]
    fn widen_from(self, bytes: &Bytes, first: usize) -> Self::Vector {
        self.load_from(&cast(with_avx512!(self, _mm512_cvtepi8_epi16(*cast_ref(bytes)))), first)
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Block {
        cast(vector)
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        with_avx512!(self, _mm512_add_epi16(a, b))
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        with_avx512!(self, _mm512_sub_epi16(a, b))
    }

    #[inline(always)]
    fn clamp(self, a: __m512i, low: __m512i, high: __m512i) -> __m512i {
        with_avx512!(self, _mm512_min_epi16(_mm512_max_epi16(a, low), high))
    }

    #[inline(always)]
    fn product(self, a: __m512i, b: __m512i) -> __m512i {
        with_avx512!(self, _mm512_mullo_epi16(a, b))
    }

    #[inline(always)]
    fn no_sums(self) -> __m512i {
        with_avx512!(self, _mm512_setzero_si512())
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        with_avx512!(self, _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)))
    }

    #[inline(always)]
    fn total(self, sums: __m512i) -> i32 {
        with_avx512!(self, _mm512_reduce_add_epi32(sums))
    }

    #[inline(always)]
    fn differences(self, a: &Block, b: &Block) -> u32 {
        with_avx512!(self, _mm512_cmpneq_epi16_mask(*cast_ref(a), *cast_ref(b)))
    }
}
