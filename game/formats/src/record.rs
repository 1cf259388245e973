//! What the readers yield.

use std::fmt;

use flenn_rules::{Color, Game, Move};

use crate::Annotations;
use crate::error::Fault;

/// One game, puzzle or position of a file.
#[derive(Clone, Debug)]
pub struct Record {
    /// The line that it begins on, counted from 1.
    pub line: u64,
    /// What it is.
    pub kind: Kind,
    /// The start and the main line. A puzzle starts with the solver to move, and its moves are the solution.
    pub game: Game,
    /// One for each position of `game`, the last included, for the side to move there.
    pub evals: Vec<Option<Eval>>,
    /// How the game ended, or the game that the position came from.
    pub result: Option<GameResult>,
    /// The moves that the file calls best in the start position. A puzzle has its solution in `game` instead.
    pub best: Vec<Move>,
    /// The moves that the file warns against in the start position.
    pub avoid: Vec<Move>,
    /// The side to move at the start mates in this many moves, or is mated if it is negative.
    pub mate_in: Option<i32>,
    /// The file's name for it.
    pub id: Option<String>,
    /// A puzzle's rating, or the mean of a game's players'.
    pub rating: Option<u16>,
    /// A puzzle's themes, in the file's spelling.
    pub themes: Vec<String>,
}

/// A record with what else its text gave.
pub(crate) struct Found {
    pub record: Record,
    pub annotations: Annotations,
    /// Why its last moves were dropped.
    pub shortened: Option<Fault>,
}

impl From<Record> for Found {
    fn from(record: Record) -> Self {
        Self { record, annotations: Annotations::default(), shortened: None }
    }
}

impl Record {
    pub(crate) fn unlabelled(line: u64, kind: Kind, game: Game) -> Self {
        Self {
            line,
            kind,
            evals: vec![None; game.moves().len() + 1],
            game,
            result: None,
            best: Vec::new(),
            avoid: Vec::new(),
            mate_in: None,
            id: None,
            rating: None,
            themes: Vec::new(),
        }
    }

    /// Scores the start position.
    pub(crate) fn label(&mut self, eval: Eval) {
        self.evals[0] = Some(eval);
        if let Eval::Mate(moves) = eval {
            self.mate_in = Some(moves);
        }
    }
}

/// What a record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Moves that were played.
    Game,
    /// A solution of at least one move.
    Puzzle,
    /// A position with no moves.
    Position,
}

/// A score for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// Centipawns.
    Cp(i32),
    /// Mates in this many moves, or is mated if it is zero or less.
    Mate(i32),
}

impl Eval {
    /// Turns a score for White into one for `side`.
    pub(crate) fn seen_by(self, side: Color) -> Self {
        match (side, self) {
            (Color::White, _) => self,
            (Color::Black, Self::Cp(cp)) => Self::Cp(cp.saturating_neg()),
            (Color::Black, Self::Mate(moves)) => Self::Mate(moves.saturating_neg()),
        }
    }
}

/// How a game ended. It displays as PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `1/2-1/2`
    Draw,
    /// `0-1`
    BlackWins,
}

impl GameResult {
    /// The result of a game that `winner` won, or that nobody did.
    pub fn from_winner(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |color| color.fold_wb(Self::WhiteWins, Self::BlackWins))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WhiteWins => "1-0",
            Self::Draw => "1/2-1/2",
            Self::BlackWins => "0-1",
        })
    }
}

/// A game or row that could not be used.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Skipped {
    /// The file's path.
    pub file: String,
    /// The line of the fault, counted from 1.
    pub line: u64,
    /// The fault.
    pub why: String,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.why)
    }
}

/// One item of a file.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every entry is a record")]
pub enum Entry {
    /// It was read.
    Record(Record),
    /// It was not.
    Skipped(Skipped),
}
