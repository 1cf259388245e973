//! The thin vector layer under every kernel. All instruction sets give the same bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
use bytemuck::{Pod, Zeroable};
use flenn_rules::Bitboard;
pub(crate) use portable::Portable;

pub(crate) const LANES: usize = 16;

/// One vector's worth of numbers, in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Words(pub [i16; LANES]);

/// A byte for each square, or for each of 64 counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Bytes(pub [u8; 64]);

impl Bytes {
    pub const ZERO: Self = Self([0; 64]);
}

/// An instruction set. Holding one proves that the processor has it. Sums wrap.
pub trait Lanes: Copy {
    /// Sixteen `i16`.
    type Vector: Copy;
    /// Partial `i32` sums.
    type Sums: Copy;

    /// Runs `kernel`, which must be `#[inline(always)]`, as a function of its own with these instructions.
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T;

    fn load(self, words: &Words) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Words;
    fn splat(self, value: i16) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * a / 1024`, rounded, for `a` in `0..=1024`.
    fn square(self, a: Self::Vector) -> Self::Vector;

    fn no_sums(self) -> Self::Sums;
    fn add_products(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;
    /// Eight totals at once.
    fn totals(self, sums: [Self::Sums; 8]) -> [i32; 8];

    /// Bit `n` of each square's byte says whether `planes[n]` holds that square.
    fn paint(self, planes: [Bitboard; 8]) -> Bytes;
    /// [`crate::squares::white_control`] of each square.
    fn white_control(self, contact: &Bytes) -> [Self::Vector; 64 / LANES];
    /// A bit for each byte that differs.
    fn differences(self, a: &Bytes, b: &Bytes) -> Bitboard;
}

/// Runs `kernel` compiled for the widest vectors that the processor has. It must be `#[inline(always)]`.
#[inline(always)]
pub fn with_widest_vectors<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        return avx2.run(kernel);
    }
    kernel()
}
