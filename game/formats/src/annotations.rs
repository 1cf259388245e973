//! What a PGN game says beyond its [`Record`](crate::Record).

use flenn_rules::{Color, Move};

use crate::Skipped;

/// An annotator's mark on a move. Each has the number of its NAG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judgement {
    /// `!`
    Good = 1,
    /// `?`
    Mistake = 2,
    /// `!!`
    Brilliant = 3,
    /// `??`
    Blunder = 4,
    /// `!?`
    Interesting = 5,
    /// `?!`
    Dubious = 6,
}

impl Judgement {
    /// The mark that PGN writes as `$number`.
    pub fn from_nag(number: u8) -> Option<Self> {
        let all = [Self::Good, Self::Mistake, Self::Brilliant, Self::Blunder, Self::Interesting, Self::Dubious];
        all.into_iter().find(|mark| mark.nag() == number)
    }

    /// Its number as a NAG.
    pub fn nag(self) -> u8 {
        self as u8
    }

    /// Whether it is `?` or `??`.
    pub fn is_error(self) -> bool {
        matches!(self, Self::Mistake | Self::Blunder)
    }

    /// As it is written after a move.
    pub fn suffix(self) -> &'static str {
        ["!", "?", "!!", "??", "!?", "?!"][usize::from(self.nag()) - 1]
    }

    /// The mark that a word of move text is, or ends in.
    pub fn in_word(word: &str) -> Option<Self> {
        if let Some(number) = word.strip_prefix('$') {
            return Self::from_nag(number.parse().ok()?);
        }
        let move_text = word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        match word[move_text.len()..].trim_matches(|c| !matches!(c, '!' | '?' | '‼' | '⁇' | '⁉' | '⁈')) {
            "!" => Some(Self::Good),
            "?" => Some(Self::Mistake),
            "!!" | "‼" => Some(Self::Brilliant),
            "??" | "???" | "⁇" => Some(Self::Blunder),
            "!?" | "⁉" => Some(Self::Interesting),
            "?!" | "⁈" => Some(Self::Dubious),
            _ => None,
        }
    }
}

/// Something that is written between the moves of a main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aside {
    /// A mark on the move before.
    Mark(Judgement),
    /// The text between two braces.
    Comment(String),
    /// A variation begins.
    Open,
    /// It ends.
    Close,
    /// Any other sign for the move before, or a word of a variation.
    Word(String),
}

/// A move that the annotator marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkedMove {
    /// Its place among the record's moves, counted from 0.
    pub ply: usize,
    /// The mark.
    pub judgement: Judgement,
    /// For a `?` or `??`, the move that a variation plays in its place, unless that is marked as one too.
    pub better: Option<Move>,
}

/// The tags, marks and ratings of one record. Formats other than PGN have none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// In the order of the moves.
    pub marked: Vec<MarkedMove>,
    /// With [`whole_games`](crate::ReadOptions::whole_games), what stands before the first move, and after each.
    pub asides: Vec<Vec<Aside>>,
    /// Says where the main line was cut, if the moves after a null move were left out.
    pub shortened: Option<Skipped>,
    /// Each tag's name and value, in the file's order.
    pub tags: Vec<(String, String)>,
    /// White's, then Black's.
    pub(crate) ratings: [Option<u16>; 2],
}

impl Annotations {
    /// The rating of that side's player.
    pub fn rating_of(&self, color: Color) -> Option<u16> {
        self.ratings[color.fold_wb(0, 1)]
    }
}
