//! What a file does not say about itself.

use std::str::FromStr;

use flenn_rules::{Catalog, Rules, excerpt};

use crate::Spelling;

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The variant names that the file may use.
    pub catalog: Catalog,
    /// The game of records that name none. Without it they are chess, unless their FEN shows otherwise.
    pub rules: Option<&'static Rules>,
    /// Who makes the first move of a puzzle's line.
    pub first_move: FirstMove,
    /// What scores mean, where the file leaves it open.
    pub scores: ScoreOptions,
    /// Keep a game's comments, and its null moves as [`Move::NULL`](flenn_rules::Move::NULL). Otherwise a game stops
    /// before its first null move, and has no result.
    pub whole_games: bool,
}

/// How to take scores whose meaning a file does not state.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScoreOptions {
    /// Without it, the unit is judged from the numbers.
    pub unit: Option<ScoreUnit>,
    /// Without it, the side is judged from the results and the material.
    pub view: Option<ScoreView>,
    /// Skip a record whose scores cannot be judged. Otherwise it is read without them.
    pub required: bool,
}

/// What a score counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreUnit {
    /// Hundredths of a pawn.
    Centipawns,
    /// Whole pawns.
    Pawns,
}

/// The side that a positive score favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreView {
    /// Always White.
    White,
    /// The side to move.
    Mover,
}

/// Who makes the first move of a puzzle's line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FirstMove {
    /// The line is the solution.
    Solver,
    /// The first turn sets the puzzle up, as on Lichess.
    Opponent,
    /// Decided for each puzzle, from how its line ends.
    #[default]
    Auto,
}

/// Text that names none of an option's choices.
#[derive(Debug, thiserror::Error)]
#[error("'{text}' is not {choices}")]
pub struct UnknownChoice {
    text: String,
    choices: String,
}

fn choose<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, UnknownChoice> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or ");
    found.map(|&(_, choice)| choice).ok_or_else(|| UnknownChoice { text: excerpt(text), choices: names() })
}

impl FromStr for FirstMove {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        choose(text, &[("solver", Self::Solver), ("opponent", Self::Opponent), ("auto", Self::Auto)])
    }
}

impl FromStr for ScoreUnit {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        choose(text, &[("cp", Self::Centipawns), ("pawns", Self::Pawns)])
    }
}

impl FromStr for ScoreView {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        choose(text, &[("white", Self::White), ("mover", Self::Mover)])
    }
}

impl FromStr for Spelling {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        choose(text, &[("lichess", Self::Lichess), ("cutechess", Self::CuteChess)])
    }
}
