//! The thin vector layer under every kernel. All instruction sets give the same bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
pub(crate) mod simd128;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
use bytemuck::{Pod, Zeroable};
pub(crate) use portable::Portable;

/// The numbers in half of a [`Block`].
pub const LANES: usize = 16;

/// One vector's worth of numbers, which is one cache line. The two halves are usually the two sides' views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [[i16; LANES]; 2]);

/// The two halves, swapped if `first` is odd.
#[inline(always)]
fn starting_at<T: Copy>(halves: &[T; 2], first: usize) -> [T; 2] {
    [halves[first & 1], halves[!first & 1]]
}

/// A [`Block`] of small numbers, in half the space.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Bytes(pub [[i8; LANES]; 2]);

/// An instruction set. Holding one proves that the processor has it. Sums wrap.
#[cfg_attr(target_feature = "simd128", allow(dead_code, reason = "it updates accumulators in its own way"))]
pub(crate) trait Lanes: Copy {
    /// A [`Block`] in registers.
    type Vector: Copy;
    /// Partial `i32` sums.
    type Sums: Copy;

    /// Runs `kernel`, which must be `#[inline(always)]`, as a function of its own with these instructions.
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T;

    /// The block, with its halves swapped if `first` is odd.
    fn load_from(self, block: &Block, first: usize) -> Self::Vector;
    /// The same for bytes.
    fn widen_from(self, bytes: &Bytes, first: usize) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Block;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn clamp(self, a: Self::Vector, low: Self::Vector, high: Self::Vector) -> Self::Vector;
    fn product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn no_sums(self) -> Self::Sums;
    fn add_products(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;

    /// A bit for each number that differs.
    fn differences(self, a: &Block, b: &Block) -> u32;

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Vector {
        self.load_from(block, 0)
    }
}

/// One of the instruction sets that this processor has.
#[derive(Clone, Copy)]
pub(crate) enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(simd128::Simd128),
    Portable(Portable),
}

impl InstructionSet {
    /// The fastest first.
    pub fn available() -> Vec<Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128(simd128::Simd128)),
            Some(Self::Portable(Portable)),
        ];
        sets.into_iter().flatten().collect()
    }

    /// AVX2 comes with the bit instructions that finding the facts gains from.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Avx512(avx512) => Some(avx512.avx2()),
            Self::Avx2(avx2) => Some(avx2),
            Self::Portable(_) => None,
        }
    }
}

/// Evaluates `$kernel`, compiled for the [`InstructionSet`] that `$lanes` is bound to.
macro_rules! with_lanes {
    ($set:expr, |$lanes:ident| $kernel:expr) => {
        match $set {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512($lanes) => with_lanes!(@run $lanes, $kernel),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2($lanes) => with_lanes!(@run $lanes, $kernel),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon($lanes) => with_lanes!(@run $lanes, $kernel),
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128($lanes) => with_lanes!(@run $lanes, $kernel),
            InstructionSet::Portable($lanes) => with_lanes!(@run $lanes, $kernel),
        }
    };
    (@run $lanes:ident, $kernel:expr) => {
        $lanes.run(
            #[inline(always)]
            || $kernel,
        )
    };
}
pub(crate) use with_lanes;

/// Runs `kernel` compiled for AVX2, if the processor has that. It must be `#[inline(always)]`.
#[inline(always)]
pub fn with_wide_vectors<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        return avx2.run(kernel);
    }
    kernel()
}
