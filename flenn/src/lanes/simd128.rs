//! WebAssembly's SIMD, in which a block is four registers. A module has it or not from the time it is compiled.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::{cast, cast_ref};

use super::{Block, Bytes, Lanes};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

/// Which quarter in memory goes into register `at`, with the halves swapped if `first` is odd.
#[inline(always)]
fn quarter(at: usize, first: usize) -> usize {
    (at & 1) + 2 * ((at / 2 + first) & 1)
}

#[inline(always)]
pub(crate) fn widen(quarter: &[i8; 8]) -> v128 {
    // SAFETY: it reads these eight bytes, and needs no alignment.
    unsafe { i16x8_load_extend_i8x8(quarter.as_ptr()) }
}

impl Lanes for Simd128 {
    type Vector = [v128; 4];
    type Sums = v128;

    #[inline(never)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[inline(always)]
    fn load_from(self, block: &Block, first: usize) -> Self::Vector {
        let quarters: &[v128; 4] = cast_ref(block);
        from_fn(|at| quarters[quarter(at, first)])
    }

    #[inline(always)]
    fn widen_from(self, bytes: &Bytes, first: usize) -> Self::Vector {
        let quarters: &[[i8; 8]; 4] = cast_ref(bytes);
        from_fn(|at| widen(&quarters[quarter(at, first)]))
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Block {
        cast(vector)
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|at| i16x8_add(a[at], b[at]))
    }

    #[inline(always)]
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|at| i16x8_sub(a[at], b[at]))
    }

    #[inline(always)]
    fn clamp(self, a: Self::Vector, low: Self::Vector, high: Self::Vector) -> Self::Vector {
        from_fn(|at| i16x8_min(i16x8_max(a[at], low[at]), high[at]))
    }

    #[inline(always)]
    fn product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|at| i16x8_mul(a[at], b[at]))
    }

    #[inline(always)]
    fn no_sums(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn add_products(self, sums: v128, a: Self::Vector, b: Self::Vector) -> v128 {
        let [p, q, r, s] = from_fn(|at| i32x4_dot_i16x8(a[at], b[at]));
        i32x4_add(sums, i32x4_add(i32x4_add(p, q), i32x4_add(r, s)))
    }

    #[inline(always)]
    fn total(self, sums: v128) -> i32 {
        cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn differences(self, a: &Block, b: &Block) -> u32 {
        let (a, b) = (self.load(a), self.load(b));
        let same =
            |at: usize| i8x16_bitmask(i8x16_narrow_i16x8(i16x8_eq(a[at], b[at]), i16x8_eq(a[at + 1], b[at + 1])));
        !(u32::from(same(0)) | u32::from(same(2)) << 16)
    }
}
