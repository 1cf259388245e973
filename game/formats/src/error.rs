//! What can be wrong with a file, or with one record of it.

use std::io;

use flenn_rules::{FenError, MoveError, SpecError, excerpt};

use crate::Skipped;
use crate::limits::{MAX_ASIDE_BYTES, MAX_LINE_BYTES, MAX_NESTING, MAX_PLIES, MAX_TAGS};

/// A file that cannot be read, or read any further.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ReadError {
    #[error("{file} is larger than {limit} bytes")]
    TooLarge { file: String, limit: u64 },
    #[error("cannot read {file}: {cause}")]
    Open { file: String, cause: io::Error },
    #[error("{file}:{line}: the file is cut short or damaged: {cause}")]
    Damaged { file: String, line: u64, cause: io::Error },
    #[error("{file} is {what}; flenn reads text that is plain, .zst or .gz")]
    Unsupported { file: String, what: &'static str },
    #[error("{file} is empty")]
    Empty { file: String },
    #[error("{file}:{line}: {}", Flaw::LongLine)]
    LongLine { file: String, line: u64 },
    #[error("{file}:{line}: not PGN, EPD, a table with a FEN column or one JSON object a line: '{text}'")]
    UnknownFormat { file: String, line: u64, text: String },
    #[error("{file} holds no games, puzzles or positions")]
    NoRecords { file: String },
    #[error("{first} (nothing in the file is usable; {skipped} skipped)")]
    NothingUsable { first: Skipped, skipped: u64 },
}

/// Why one record is skipped.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Variant(#[from] SpecError),
    #[error("bad JSON at column {column}: {message}")]
    Json { column: usize, message: String },
    #[error("'{text}' is not {expected}")]
    Value { text: String, expected: &'static str },
    #[error("the row has no {0}")]
    Missing(&'static str),
    #[error("the row has {cells} cells and the header {columns}; a number with a comma in it must be quoted")]
    ExtraCells { cells: usize, columns: usize },
    #[error(transparent)]
    Ambiguous(#[from] Ambiguity),
    #[error("the moves after the null move are left out, and so is the result")]
    AfterNullMove,
    #[error("a null move cannot be played in {0}")]
    IllegalNullMove(String),
    #[error("the game has no moves")]
    NoMoves,
    #[error("the puzzle has no move for the solver")]
    NoSolution,
    #[error("'{0}' is never closed")]
    Unclosed(char),
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("the game is longer than {MAX_PLIES} half-moves")]
    LongGame,
    #[error("variations are nested more than {MAX_NESTING} deep")]
    DeepNesting,
    #[error("the game has more than {MAX_TAGS} tags")]
    ManyTags,
    #[error("the game has more than {} MB of comments and variations", MAX_ASIDE_BYTES >> 20)]
    LongNotes,
}

/// Why the scores of a game or a table cannot be taken.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Ambiguity {
    #[error("it is not clear which column holds the score: add a header that names the columns, such as fen,cp,depth")]
    Columns,
    #[error("the numbers could be row numbers or scores: add a header, or --scores cp or --scores pawns")]
    RowNumbers,
    #[error("the numbers could be results or scores: name the column 'result', or add --scores cp or --scores pawns")]
    Results,
    #[error("the scores could be pawns or centipawns: add --scores pawns or --scores cp")]
    Unit,
    #[error("the scores could be White's or the mover's: add --scores-for white or --scores-for mover")]
    View,
}

impl Flaw {
    pub fn value(text: &str, expected: &'static str) -> Self {
        Self::Value { text: excerpt(text), expected }
    }

    pub fn at(self, line: u64) -> Fault {
        Fault { line, flaw: self }
    }
}

impl From<serde_json::Error> for Flaw {
    /// The parser sees one line at a time, so its own line number would mislead.
    fn from(error: serde_json::Error) -> Self {
        let text = error.to_string();
        let message = text.rsplit_once(" at line ").map_or(text.as_str(), |(message, _)| message);
        Self::Json { column: error.column(), message: excerpt(message) }
    }
}

/// A flaw and its line.
#[derive(Debug)]
pub(crate) struct Fault {
    pub line: u64,
    pub flaw: Flaw,
}
