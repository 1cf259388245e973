//! The size of a board.

use shakmaty::Color;

use super::{Bitboard, File, Rank, Square};

/// How many files and ranks a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    files: u8,
    ranks: u8,
    squares: Bitboard,
}

impl Size {
    /// Eight by eight.
    pub const CHESS: Self = Self { files: 8, ranks: 8, squares: Bitboard::CHESS_BOARD };

    /// `None` unless it is from 1x1 to 12x10.
    pub fn new(files: usize, ranks: usize) -> Option<Self> {
        let is_on_it = |at: &Square| at.file().to_usize() < files && at.rank().to_usize() < ranks;
        let fits = (1..=File::ALL.len()).contains(&files) && (1..=Rank::ALL.len()).contains(&ranks);
        fits.then(|| Self {
            files: files as u8,
            ranks: ranks as u8,
            squares: Square::ALL.into_iter().filter(is_on_it).collect(),
        })
    }

    /// Its files, from the left.
    #[inline(always)]
    pub fn files(&self) -> &'static [File] {
        &File::ALL[..self.files.into()]
    }

    /// Its ranks, from White's side.
    #[inline(always)]
    pub fn ranks(&self) -> &'static [Rank] {
        &Rank::ALL[..self.ranks.into()]
    }

    /// Its squares.
    #[inline(always)]
    pub const fn squares(&self) -> Bitboard {
        self.squares
    }

    /// The square with these coordinates, counted from zero, if it is on the board.
    #[inline]
    pub fn square(&self, file: i32, rank: i32) -> Option<Square> {
        let (file, rank) = (usize::try_from(file).ok()?, usize::try_from(rank).ok()?);
        Some(Square::from_coords(*self.files().get(file)?, *self.ranks().get(rank)?))
    }

    /// A rank as `color` counts it, and the reverse.
    #[inline(always)]
    pub fn relative(&self, color: Color, rank: Rank) -> Rank {
        if color.is_white() { rank } else { Rank::new((self.ranks - 1).saturating_sub(rank as u8).into()) }
    }

    /// The squares of the rank that `color` counts as `rank`.
    #[inline]
    pub fn rank(&self, color: Color, rank: Rank) -> Bitboard {
        (self.squares & self.relative(color, rank)).only_if((rank as u8) < self.ranks)
    }

    /// The squares of the rank that is farthest from `color`.
    #[inline]
    pub fn last_rank(&self, color: Color) -> Bitboard {
        self.rank(!color, Rank::First)
    }

    /// `squares` as Black sees them.
    pub fn mirror(&self, squares: Bitboard) -> Bitboard {
        let mirror = |at: Square| Square::from_coords(at.file(), self.relative(Color::Black, at.rank()));
        (squares & self.squares).into_iter().map(mirror).collect()
    }

    /// The file and the rank of the like square in chess: as far from the nearer edge, but at most in the middle.
    #[inline(always)]
    pub fn as_in_chess(&self, square: Square) -> (usize, usize) {
        let place = |at: u8, length: u8| {
            if length == 8 || 2 * at < length && at < 4 {
                at
            } else if 2 * at < length {
                3
            } else {
                7 - (length - 1).saturating_sub(at).min(3)
            }
        };
        (
            usize::from(place(square.file() as u8, self.files) % 8),
            usize::from(place(square.rank() as u8, self.ranks) % 8),
        )
    }

    /// The one, two or four squares in the middle.
    pub fn centre(&self) -> Bitboard {
        let is_central = |place: u8, length: u8| (2 * place + 1).abs_diff(length) < 2;
        let is_central =
            |at: &Square| is_central(at.file() as u8, self.files) && is_central(at.rank() as u8, self.ranks);
        self.squares.into_iter().filter(is_central).collect()
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}
