//! What a file does not say about itself.

use std::str::FromStr;

use flenn_rules::{Catalog, Rules, excerpt};

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The variant names that the file may use.
    pub catalog: Catalog,
    /// The game of records that name none. Without it they are chess, unless their FEN shows otherwise.
    pub rules: Option<&'static Rules>,
    /// Who makes the first move of a puzzle's line.
    pub first_move: FirstMove,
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

/// Text that names no [`FirstMove`].
#[derive(Debug, thiserror::Error)]
#[error("'{0}' is not solver, opponent or auto")]
pub struct UnknownFirstMove(String);

impl FromStr for FirstMove {
    type Err = UnknownFirstMove;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "solver" => Ok(Self::Solver),
            "opponent" => Ok(Self::Opponent),
            "auto" => Ok(Self::Auto),
            _ => Err(UnknownFirstMove(excerpt(text))),
        }
    }
}
