//! Sets of squares: in 128 bits for any board, or in 64 for that of chess.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{File, Rank, Square};

/// The integer that holds a [`Bitboard`]: `u64` for a board of up to eight by eight, and `u128` for any.
pub trait Word:
    'static
    + Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// Whether it is `u128`.
    const IS_WIDE: bool = size_of::<Self>() > 8;
    /// A power of two, and no fewer than its squares.
    const SQUARES: usize = 8 * size_of::<Self>();
    /// No square.
    const NONE: Self;
    /// Every square.
    const ALL: Self;
    /// A byte for each square.
    type BySquare: Copy + Send + Sync + AsRef<[u8]> + AsMut<[u8]> + bytemuck::Zeroable;

    #[doc(hidden)]
    fn of(bits: u128) -> Self;
    #[doc(hidden)]
    fn wide(self) -> u128;
    #[doc(hidden)]
    fn bit(square: Square) -> Self;
    #[doc(hidden)]
    fn lowest(self) -> u32;
    #[doc(hidden)]
    fn without_lowest(self) -> Self;
}

macro_rules! word {
    ($word:ty, $all:expr) => {
        impl Word for $word {
            const NONE: Self = 0;
            const ALL: Self = $all;
            type BySquare = [u8; Self::BITS as usize];

            #[inline(always)]
            fn of(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn wide(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn bit(square: Square) -> Self {
                Self::wrapping_shl(1, square as u32)
            }

            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}

word!(u64, u64::MAX);
word!(u128, (1 << Square::ALL.len()) - 1);

/// A set of squares, with a bit for each. Its complement holds squares beyond the edges of a smaller board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard<W = u128>(pub W);

impl Bitboard {
    /// The squares from a1 to h8.
    pub const CHESS_BOARD: Self = Self(u64::MAX as u128);
    /// d4, e4, d5 and e5.
    pub const CENTER: Self = Self(0x18_1800_0000);
    /// The squares with the colour of a1.
    pub const DARK_SQUARES: Self = Self(0xa5_a5a5_a5a5_aa55_aa55_aa55_aa55_aa55);

    /// A rank of the board of chess.
    pub const fn chess_rank(rank: Rank) -> Self {
        Self(0xff << (8 * rank as u32))
    }
}

impl<W: Word> Bitboard<W> {
    /// No square.
    pub const EMPTY: Self = Self(W::NONE);
    /// Every square of the largest board.
    pub const FULL: Self = Self(W::ALL);

    /// The same squares in another word, as far as they fit.
    #[inline(always)]
    pub fn fit<V: Word>(self) -> Bitboard<V> {
        Bitboard(V::of(self.0.wide()))
    }

    /// Those that have the colour of a1.
    #[inline(always)]
    pub fn dark(self) -> Self {
        self & Bitboard::DARK_SQUARES.fit::<W>()
    }

    /// Those that have the colour of h1.
    #[inline(always)]
    pub fn light(self) -> Self {
        self ^ self.dark()
    }

    /// Whether it has a square.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != W::NONE
    }

    /// Whether it has none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == W::NONE
    }

    /// Whether it has two or more.
    #[inline(always)]
    pub fn more_than_one(self) -> bool {
        self.0.without_lowest() != W::NONE
    }

    /// How many it has.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.wide().count_ones() as usize
    }

    /// Whether it has `square`.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        (self & square).any()
    }

    /// Whether the two share a square.
    #[inline(always)]
    pub fn intersects(self, other: impl Into<Self>) -> bool {
        (self & other.into()).any()
    }

    /// Whether `other` has all its squares.
    #[inline(always)]
    pub fn is_subset(self, other: impl Into<Self>) -> bool {
        (self & !other.into()).is_empty()
    }

    /// The union.
    #[inline(always)]
    pub fn with(self, other: impl Into<Self>) -> Self {
        self | other.into()
    }

    /// The difference.
    #[inline(always)]
    pub fn without(self, other: impl Into<Self>) -> Self {
        self & !other.into()
    }

    /// Itself if `holds`, and otherwise no square.
    #[inline(always)]
    pub fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::EMPTY }
    }

    /// Adds a square.
    #[inline(always)]
    pub fn add(&mut self, square: Square) {
        *self = self.with(square);
    }

    /// Removes a square.
    #[inline(always)]
    pub fn discard(&mut self, square: Square) {
        *self = self.without(square);
    }

    /// Adds or removes a square.
    #[inline(always)]
    pub fn set(&mut self, square: Square, is_in: bool) {
        *self = if is_in { self.with(square) } else { self.without(square) };
    }

    /// The square with the lowest number.
    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        if self.any() { Some(Square::new(self.0.lowest())) } else { None }
    }

    /// The square with the highest number.
    #[inline(always)]
    pub fn last(self) -> Option<Square> {
        self.0.wide().checked_ilog2().map(Square::new)
    }

    /// Its square, if it has just one.
    #[inline(always)]
    pub fn single_square(self) -> Option<Square> {
        if self.more_than_one() { None } else { self.first() }
    }
}

impl<W: Word> From<Square> for Bitboard<W> {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self(W::bit(square))
    }
}

impl<W: Word> From<Rank> for Bitboard<W> {
    #[inline(always)]
    fn from(rank: Rank) -> Self {
        let rank = rank as u32;
        match W::IS_WIDE {
            true => Self(W::of(0xff << (8 * rank) | 0xf << (Square::I1 as u32 + 4 * rank))),
            false => Self(W::of(0xff_u64.unbounded_shl(8 * rank).into())),
        }
    }
}

impl<W: Word> From<File> for Bitboard<W> {
    #[inline(always)]
    fn from(file: File) -> Self {
        let first = Square::from_coords(file, Rank::First) as u32;
        match W::IS_WIDE {
            true => Self(W::of(if file <= File::H { 0x0101_0101_0101_0101_0101 } else { 0x11_1111_1111 } << first)),
            false => Self(W::of(0x0101_0101_0101_0101_u64.unbounded_shl(first).into())),
        }
    }
}

impl<W: Word> Not for Bitboard<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ W::ALL)
    }
}

macro_rules! operator {
    ($name:ident $method:ident, $assigning:ident $assign:ident) => {
        operator!($name $method, $assigning $assign: Bitboard<W>, Square, Rank, File);
    };
    ($name:ident $method:ident, $assigning:ident $assign:ident: $($other:ty),*) => {$(
        impl<W: Word> $name<$other> for Bitboard<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $other) -> Self {
                Self(self.0.$method(Self::from(other).0))
            }
        }

        impl<W: Word> $assigning<$other> for Bitboard<W> {
            #[inline(always)]
            fn $assign(&mut self, other: $other) {
                *self = (*self).$method(other);
            }
        }
    )*};
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, BitXorAssign bitxor_assign);

/// The squares of a [`Bitboard`], by number.
#[derive(Clone)]
pub struct Squares<W>(Bitboard<W>);

impl<W: Word> IntoIterator for Bitboard<W> {
    type Item = Square;
    type IntoIter = Squares<W>;

    #[inline(always)]
    fn into_iter(self) -> Squares<W> {
        Squares(self)
    }
}

impl<W: Word> Iterator for Squares<W> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let first = self.0.first()?;
        self.0.0 = self.0.0.without_lowest();
        Some(first)
    }
}

impl<W: Word> DoubleEndedIterator for Squares<W> {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        self.0.last().inspect(|&last| self.0.discard(last))
    }
}

impl<W: Word> FromIterator<Square> for Bitboard<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<W: Word> Extend<Square> for Bitboard<W> {
    #[inline]
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        *self |= Self::from_iter(squares);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_ranks_and_shades_hold_their_squares() {
        for (at, other) in Square::ALL.into_iter().flat_map(|at| Square::ALL.map(|other| (at, other))) {
            assert_eq!(Bitboard::<u128>::from(at.file()).contains(other), at.file() == other.file());
            assert_eq!(Bitboard::<u128>::from(at.rank()).contains(other), at.rank() == other.rank());
            assert_eq!(Bitboard::DARK_SQUARES.contains(at), !at.is_light());
            assert_eq!(at.to_string().parse(), Ok(at));
        }
    }
}
