//! Files, ranks and squares.

use std::fmt;
use std::str::FromStr;

macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident: $($value:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        #[repr(u8)]
        pub enum $name { $($value),* }

        impl $name {
            /// All of the largest board, in order.
            pub const ALL: [Self; [$(Self::$value),*].len()] = [$(Self::$value),*];

            /// The one with this number, counted from zero. It panics if there is none.
            #[inline(always)]
            pub const fn new(number: u32) -> Self {
                assert!((number as usize) < Self::ALL.len());
                // SAFETY: the values are the bytes from zero up, and `number` is one of them.
                unsafe { std::mem::transmute::<u8, Self>(number as u8) }
            }

            /// Its number.
            #[inline(always)]
            pub const fn to_usize(self) -> usize {
                self as usize
            }
        }
    };
}

numbered! {
    /// A column of the board.
    File: A B C D E F G H I J K L
}

numbered! {
    /// A row of the board.
    Rank: First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth
}

numbered! {
    /// A square. The files after the eighth are numbered last, so that the board of chess is the first 64.
    Square:
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
    A9 B9 C9 D9 E9 F9 G9 H9
    A10 B10 C10 D10 E10 F10 G10 H10
    I1 J1 K1 L1 I2 J2 K2 L2 I3 J3 K3 L3 I4 J4 K4 L4 I5 J5 K5 L5
    I6 J6 K6 L6 I7 J7 K7 L7 I8 J8 K8 L8 I9 J9 K9 L9 I10 J10 K10 L10
}

impl File {
    /// The file of a lower-case letter.
    pub fn from_char(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|file| file.char() == letter)
    }

    /// Its letter.
    pub const fn char(self) -> char {
        (b'a' + self as u8) as char
    }

    /// How many steps lie between the two.
    #[inline(always)]
    pub const fn distance(self, other: Self) -> u32 {
        (self as u32).abs_diff(other as u32)
    }
}

impl Rank {
    /// The rank of a number from `1` to `10`.
    pub fn from_name(name: &str) -> Option<Self> {
        let number: usize = name.parse().ok().filter(|_| !name.starts_with(['+', '0']))?;
        Self::ALL.get(number - 1).copied()
    }

    /// How many steps lie between the two.
    #[inline(always)]
    pub const fn distance(self, other: Self) -> u32 {
        (self as u32).abs_diff(other as u32)
    }
}

impl Square {
    /// Where a file meets a rank.
    #[inline(always)]
    pub const fn from_coords(file: File, rank: Rank) -> Self {
        let (file, rank) = (file as u32, rank as u32);
        Self::new(if file < 8 { 8 * rank + file } else { Self::I1 as u32 + 4 * rank + file - 8 })
    }

    /// The same square, in a form that shows the compiler that a word has room for it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn fit<W: super::Word>(self) -> Self {
        if W::IS_WIDE { self } else { Self::new(self as u32 % 64) }
    }

    /// Its file.
    #[inline(always)]
    pub const fn file(self) -> File {
        let number = self as u32;
        File::new(if number < Self::I1 as u32 { number % 8 } else { 8 + number % 4 })
    }

    /// Its rank.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        let number = self as u32;
        Rank::new(if number < Self::I1 as u32 { number / 8 } else { (number - Self::I1 as u32) / 4 })
    }

    /// How many steps a king needs between the two on a flat board.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u32 {
        self.file().distance(other.file()).max(self.rank().distance(other.rank()))
    }

    /// Whether it has the colour of h1.
    pub const fn is_light(self) -> bool {
        (self.file() as u8 + self.rank() as u8) % 2 == 1
    }

    /// Reads the square that `text` begins with, and returns the rest too.
    pub fn split_off(text: &str) -> Option<(Self, &str)> {
        let file = File::from_char(text.chars().next()?)?;
        let (rank, rest) = text[1..].split_at_checked(if text[1..].starts_with("10") { 2 } else { 1 })?;
        Some((Self::from_coords(file, Rank::from_name(rank)?), rest))
    }
}

impl FromStr for Square {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::split_off(name).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square).ok_or(())
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.char().fmt(f)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8 + 1).fmt(f)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}
