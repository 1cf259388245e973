//! AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{Block, Bytes, Lanes};

/// Proof that the processor has AVX2, BMI1, BMI2 and LZCNT.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt");
        present.then_some(Self(()))
    }
}

macro_rules! with_avx2 {
    ($proof:expr, $intrinsics:expr) => {{
        let _: Avx2 = $proof;
        // SAFETY: the proof shows that the processor has AVX2, and these intrinsics touch no memory.
        unsafe { $intrinsics }
    }};
}

impl Lanes for Avx2 {
    type Vector = [__m256i; 2];
    type Sums = __m256i;

    #[inline(always)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
        fn enter<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: `self` exists only if `detect` found every feature that `enter` enables.
        unsafe { enter(kernel) }
    }

    #[inline(always)]
    fn load_from(self, block: &Block, first: usize) -> Self::Vector {
        let halves: &Self::Vector = cast_ref(block);
        [halves[first & 1], halves[!first & 1]]
    }

    #[inline(always)]
    fn widen_from(self, bytes: &Bytes, first: usize) -> Self::Vector {
        let halves: &[__m128i; 2] = cast_ref(bytes);
        with_avx2!(self, [_mm256_cvtepi8_epi16(halves[first & 1]), _mm256_cvtepi8_epi16(halves[!first & 1])])
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Block {
        cast(vector)
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        with_avx2!(self, [_mm256_add_epi16(a[0], b[0]), _mm256_add_epi16(a[1], b[1])])
    }

    #[inline(always)]
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        with_avx2!(self, [_mm256_sub_epi16(a[0], b[0]), _mm256_sub_epi16(a[1], b[1])])
    }

    #[inline(always)]
    fn clamp(self, a: Self::Vector, low: Self::Vector, high: Self::Vector) -> Self::Vector {
        with_avx2!(self, {
            let raised = [_mm256_max_epi16(a[0], low[0]), _mm256_max_epi16(a[1], low[1])];
            [_mm256_min_epi16(raised[0], high[0]), _mm256_min_epi16(raised[1], high[1])]
        })
    }

    #[inline(always)]
    fn product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        with_avx2!(self, [_mm256_mullo_epi16(a[0], b[0]), _mm256_mullo_epi16(a[1], b[1])])
    }

    #[inline(always)]
    fn no_sums(self) -> __m256i {
        with_avx2!(self, _mm256_setzero_si256())
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: Self::Vector, b: Self::Vector) -> __m256i {
        with_avx2!(self, {
            _mm256_add_epi32(sums, _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1])))
        })
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        with_avx2!(self, {
            let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        })
    }

    #[inline(always)]
    fn differences(self, a: &Block, b: &Block) -> u32 {
        let (a, b) = (self.load(a), self.load(b));
        with_avx2!(self, {
            let equal = _mm256_packs_epi16(_mm256_cmpeq_epi16(a[0], b[0]), _mm256_cmpeq_epi16(a[1], b[1]));
            // Packing interleaves the halves.
            !_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(equal)) as u32
        })
    }
}
