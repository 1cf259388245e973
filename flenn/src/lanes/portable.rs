//! Plain Rust, which the compiler turns into the target's baseline vector instructions.

use std::array::from_fn;

use flenn_rules::Bitboard;

use super::{Bytes, LANES, Lanes, Words};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// For each byte, its eight bits as the low bits of eight bytes.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
        byte += 1;
    }
    table
};

impl Lanes for Portable {
    type Vector = [i16; LANES];
    type Sums = [i32; LANES];

    #[inline(never)]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[inline(always)]
    fn load(self, words: &Words) -> Self::Vector {
        words.0
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Words {
        Words(vector)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> Self::Vector {
        [value; LANES]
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
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].min(b[lane]))
    }

    #[inline(always)]
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane].max(b[lane]))
    }

    #[inline(always)]
    fn square(self, a: Self::Vector) -> Self::Vector {
        from_fn(|lane| ((i32::from(a[lane]) * i32::from(a[lane]) + 512) >> 10) as i16)
    }

    #[inline(always)]
    fn no_sums(self) -> Self::Sums {
        [0; LANES]
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums {
        from_fn(|lane| sums[lane].wrapping_add(i32::from(a[lane]) * i32::from(b[lane])))
    }

    #[inline(always)]
    fn total(self, sums: Self::Sums) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn totals(self, sums: [Self::Sums; 8]) -> [i32; 8] {
        sums.map(|sums| self.total(sums))
    }

    #[inline(always)]
    fn white_control(self, contact: &Bytes) -> [Self::Vector; 4] {
        bytemuck::cast(contact.0.map(crate::squares::white_control))
    }

    #[inline(always)]
    fn paint(self, planes: [Bitboard; 8]) -> Bytes {
        let rank = |rank: usize| {
            let bits = planes.iter().rev().map(|plane| SPREAD[usize::from((plane.0 >> (8 * rank)) as u8)]);
            bits.fold(0, |bytes, bit| bytes << 1 | bit).to_le_bytes()
        };
        bytemuck::cast(from_fn::<_, 8, _>(rank))
    }

    #[inline(always)]
    fn differences(self, a: &Bytes, b: &Bytes) -> Bitboard {
        const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
        let unequal: [u8; 64] = from_fn(|at| u8::from(a.0[at] != b.0[at]));
        let ranks = unequal.as_chunks::<8>().0.iter().rev().map(|&rank| u64::from_le_bytes(rank) & LOW_BITS);
        Bitboard(ranks.fold(0, |bits, rank| bits << 8 | rank.wrapping_mul(GATHER_LOW_BITS) >> 56))
    }
}
