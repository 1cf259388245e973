//! AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;
use flenn_rules::Bitboard;

use super::{Bytes, Lanes, Words};
use crate::squares::Attackers;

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
    type Vector = __m256i;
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
    fn load(self, words: &Words) -> __m256i {
        *bytemuck::cast_ref(words)
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Words {
        cast(vector)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> __m256i {
        with_avx2!(self, _mm256_set1_epi16(value))
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        with_avx2!(self, _mm256_add_epi16(a, b))
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        with_avx2!(self, _mm256_sub_epi16(a, b))
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        with_avx2!(self, _mm256_min_epi16(a, b))
    }

    #[inline(always)]
    fn max(self, a: __m256i, b: __m256i) -> __m256i {
        with_avx2!(self, _mm256_max_epi16(a, b))
    }

    #[inline(always)]
    fn square(self, a: __m256i) -> __m256i {
        with_avx2!(self, _mm256_mulhrs_epi16(_mm256_slli_epi16::<4>(a), _mm256_add_epi16(a, a)))
    }

    #[inline(always)]
    fn no_sums(self) -> __m256i {
        with_avx2!(self, _mm256_setzero_si256())
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        with_avx2!(self, _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)))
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
    fn totals(self, [a, b, c, d, e, f, g, h]: [__m256i; 8]) -> [i32; 8] {
        with_avx2!(self, {
            let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let last = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            cast(_mm256_add_epi32(
                _mm256_permute2x128_si256::<0x20>(first, last),
                _mm256_permute2x128_si256::<0x31>(first, last),
            ))
        })
    }

    #[inline(always)]
    fn white_control(self, contact: &Bytes) -> [__m256i; 4] {
        let strengths: [u8; 32] = std::array::from_fn(|attackers| Attackers(attackers as u8 & 15).strength() as u8);
        let (strengths, mut control) = (cast(strengths), [self.no_sums(); 4]);
        for (half, &contacts) in bytemuck::cast_ref::<_, [__m256i; 2]>(contact).iter().enumerate() {
            with_avx2!(self, {
                let nibble = _mm256_set1_epi8(15);
                let white = _mm256_shuffle_epi8(strengths, _mm256_and_si256(contacts, nibble));
                let black = _mm256_shuffle_epi8(strengths, _mm256_and_si256(_mm256_srli_epi16::<4>(contacts), nibble));
                let lead = _mm256_sub_epi8(white, black);
                control[2 * half] = _mm256_cvtepi8_epi16(_mm256_castsi256_si128(lead));
                control[2 * half + 1] = _mm256_cvtepi8_epi16(_mm256_extracti128_si256::<1>(lead));
            });
        }
        control
    }

    #[inline(always)]
    fn paint(self, planes: [Bitboard; 8]) -> Bytes {
        let plane = |number: usize| planes[number].0 as i64;
        with_avx2!(self, {
            // Regroup the bytes so that each 64-bit lane holds one rank of all eight planes.
            let even = _mm256_set_epi64x(plane(6), plane(4), plane(2), plane(0));
            let odd = _mm256_set_epi64x(plane(7), plane(5), plane(3), plane(1));
            let (first, second) = (_mm256_unpacklo_epi8(even, odd), _mm256_unpackhi_epi8(even, odd));
            let (near, far) = (_mm256_unpacklo_epi16(first, second), _mm256_unpackhi_epi16(first, second));
            let pair_halves = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            cast([
                self.transpose_bits(_mm256_permutevar8x32_epi32(near, pair_halves)),
                self.transpose_bits(_mm256_permutevar8x32_epi32(far, pair_halves)),
            ])
        })
    }

    #[inline(always)]
    fn differences(self, a: &Bytes, b: &Bytes) -> Bitboard {
        let (a, b): (&[__m256i; 2], &[__m256i; 2]) = (bytemuck::cast_ref(a), bytemuck::cast_ref(b));
        let near = with_avx2!(self, _mm256_movemask_epi8(_mm256_cmpeq_epi8(a[0], b[0]))) as u32;
        let far = with_avx2!(self, _mm256_movemask_epi8(_mm256_cmpeq_epi8(a[1], b[1]))) as u32;
        Bitboard(!(u64::from(far) << 32 | u64::from(near)))
    }
}

impl Avx2 {
    /// Transposes each 64-bit lane as a matrix of 8 x 8 bits.
    #[inline(always)]
    fn transpose_bits(self, bits: __m256i) -> __m256i {
        let bits = self.swap_bits::<7>(bits, 0x00aa_00aa_00aa_00aa);
        let bits = self.swap_bits::<14>(bits, 0x0000_cccc_0000_cccc);
        self.swap_bits::<28>(bits, 0x0000_0000_f0f0_f0f0)
    }

    /// Swaps the bits of `mask` with those `DISTANCE` above them.
    #[inline(always)]
    fn swap_bits<const DISTANCE: i32>(self, bits: __m256i, mask: i64) -> __m256i {
        with_avx2!(self, {
            let unequal = _mm256_xor_si256(bits, _mm256_srli_epi64::<DISTANCE>(bits));
            let flips = _mm256_and_si256(unequal, _mm256_set1_epi64x(mask));
            _mm256_xor_si256(bits, _mm256_xor_si256(flips, _mm256_slli_epi64::<DISTANCE>(flips)))
        })
    }
}
