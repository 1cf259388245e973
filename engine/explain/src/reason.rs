//! Reasons, and the claims that they are chosen from.

use std::cmp::Reverse;

use flenn_rules::{Move, Position, Square};
use serde::Serialize;

use crate::words::in_uci;

/// A reader takes in no more.
const MOST_REASONS: usize = 3;

/// One thing that speaks for a move, or against it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What sort of thing it is, such as `fork`, `outpost` or `threat`.
    pub kind: String,
    /// One sentence.
    pub text: String,
    /// The squares that it is about.
    pub squares: Vec<String>,
    /// The moves that show it, in coordinates from the position that is explained. `0000` passes.
    pub line: Vec<String>,
}

/// How much a reader needs a claim, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It is said only if there is little else.
    Aside,
    Detail,
    Aim,
    Theme,
    Point,
    Tactic,
    Action,
}

/// Something true of a move, which may become a reason.
#[derive(Clone, Debug)]
pub struct Claim {
    pub kind: &'static str,
    pub weight: Weight,
    /// A phrase that follows the move in a sentence, or else a whole sentence.
    pub words: String,
    pub is_sentence: bool,
    pub squares: Vec<Square>,
    pub line: Vec<Move>,
}

impl Claim {
    pub fn about(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        for square in squares {
            self.squares.extend(Some(square).filter(|square| !self.squares.contains(square)));
        }
        self
    }

    pub fn along(self, line: &[Move]) -> Self {
        Self { line: line.to_vec(), ..self }
    }

    pub fn standing_alone(self) -> Self {
        Self { is_sentence: true, ..self }
    }
}

/// The weightiest claims about the move `san`, as sentences. Among equals, the first are taken.
pub fn choose(mut claims: Vec<Claim>, root: &Position, san: &str) -> Vec<Reason> {
    claims.sort_by_key(|claim| Reverse(claim.weight));
    let weighty = claims.iter().filter(|claim| claim.weight > Weight::Aside).count();
    claims.truncate(weighty.clamp(MOST_REASONS - 1, MOST_REASONS));
    claims.sort_by_key(|claim| claim.is_sentence);
    let reason = |(place, claim): (usize, Claim)| Reason {
        kind: in_snake_case(claim.kind),
        text: match claim.is_sentence {
            true => claim.words,
            false => format!("{} {}.", if place == 0 { san } else { "It" }, claim.words),
        },
        squares: claim.squares.iter().map(ToString::to_string).collect(),
        line: in_uci(root, &claim.line),
    };
    claims.into_iter().enumerate().map(reason).collect()
}

/// A tactic's kind is its theme, which has Lichess's name.
fn in_snake_case(kind: &str) -> String {
    let letters = kind.chars().map(|letter| letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter]));
    letters.flatten().collect::<String>().to_ascii_lowercase()
}
