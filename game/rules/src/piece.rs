//! Kinds of piece, and sets of them.

use shakmaty::{Color, Role};

/// A kind of piece. Each belongs to the [`Role`] of chess that it most resembles, which is all that the search
/// asks about it. The first kind of each role is the piece of chess itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(u8);

impl Kind {
    /// One more than the highest number of a kind.
    pub const COUNT: usize = 64;

    /// The piece of chess.
    #[inline(always)]
    pub const fn of_chess(role: Role) -> Self {
        Self(role as u8)
    }

    /// The role is in the low three bits of `number`.
    #[inline(always)]
    pub(crate) const fn numbered(number: u32) -> Self {
        Self((number % Self::COUNT as u32) as u8)
    }

    /// Its number.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The piece of chess that it most resembles.
    #[inline(always)]
    pub const fn role(self) -> Role {
        use Role::*;
        [Pawn, Pawn, Knight, Bishop, Rook, Queen, King, King][self.0 as usize % 8]
    }

    /// Whether it is a piece of chess.
    #[inline(always)]
    pub const fn is_of_chess(self) -> bool {
        self.0 < 8
    }

    /// The byte that a board holds for it.
    #[inline(always)]
    pub(crate) const fn code(self, color: Color) -> u8 {
        self.0 << 1 | color as u8
    }
}

impl From<Role> for Kind {
    #[inline(always)]
    fn from(role: Role) -> Self {
        Self::of_chess(role)
    }
}

/// A set of kinds. Presets name pieces by letter, so until a game is compiled the members are [`Kind::slot`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(u64);

impl Kind {
    /// What stands for the piece with this lower-case letter until a game is compiled.
    pub(crate) fn slot(letter: char) -> Option<Self> {
        letter.is_ascii_lowercase().then(|| Role::from_char(letter).map_or(Self(letter as u8 - b'a' + 8), Self::from))
    }

    /// The reverse of [`Kind::slot`].
    pub(crate) fn letter_of_slot(self) -> char {
        if self.is_of_chess() { self.role().char() } else { (self.0 - 8 + b'a').into() }
    }
}

impl KindSet {
    pub const NONE: Self = Self(0);
    /// The pieces of chess. In a preset it means every piece of the game.
    pub const ALL: Self = Self::of(&Role::ALL);

    pub const fn of(roles: &[Role]) -> Self {
        match roles {
            [] => Self::NONE,
            [first, rest @ ..] => Self::of(rest).with(Kind::of_chess(*first)),
        }
    }

    pub const fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind.number())
    }

    #[inline(always)]
    pub fn contains(self, kind: impl Into<Kind>) -> bool {
        self.0 >> kind.into().number() & 1 == 1
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its members that have `role`.
    #[inline(always)]
    pub const fn in_role(self, role: Role) -> Self {
        Self(self.0 & 0x0101_0101_0101_0101 << role as u8)
    }

    #[inline(always)]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Kind> {
        crate::Bitboard(self.0).into_iter().map(|bit| Kind(bit as u8))
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, Self::with)
    }
}
