//! Plain Rust, which the compiler turns into the target's baseline vector instructions.

use std::array::from_fn;

use bytemuck::cast;

use super::{Block, Bytes, LANES, Lanes, starting_at};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Lanes for Portable {
    type Vector = [i16; 2 * LANES];
    type Sums = i32;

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
        cast::<_, [i8; 2 * LANES]>(starting_at(&bytes.0, first)).map(i16::from)
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Block {
        cast(vector)
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }

    #[inline(always)]
    fn clamp(self, a: Self::Vector, low: Self::Vector, high: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].max(low[lane]).min(high[lane]))
    }

    #[inline(always)]
    fn product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].wrapping_mul(b[lane]))
    }

    #[inline(always)]
    fn no_sums(self) -> i32 {
        0
    }

    #[inline(always)]
    fn add_products(self, sums: i32, a: Self::Vector, b: Self::Vector) -> i32 {
        (0..a.len()).fold(sums, |sum, lane| sum.wrapping_add(i32::from(a[lane]) * i32::from(b[lane])))
    }

    #[inline(always)]
    fn total(self, sums: i32) -> i32 {
        sums
    }

    #[inline(always)]
    fn differences(self, a: &Block, b: &Block) -> u32 {
        let (a, b) = (self.load(a), self.load(b));
        (0..a.len()).fold(0, |bits, lane| bits | u32::from(a[lane] != b[lane]) << lane)
    }
}
