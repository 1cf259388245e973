//! Why a match cannot be played.

use std::path::PathBuf;

use crate::client::ClientError;
use flenn_formats::output::OutputError;
use flenn_formats::{ReadError, Skipped};

/// The text of a setting that cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SettingError {
    #[error("a time control is [MOVES/]SECONDS[+INCREMENT], such as 5+0.05 or 40/60")]
    TimeControl,
    #[error("an SPRT is ELO0,ELO1[,ALPHA,BETA], with ELO0 below ELO1, both within 1000, and error rates below 0.5")]
    Sprt,
    #[error("a draw rule is FROM_MOVE,MOVES,CP, such as 40,8,10")]
    DrawRule,
    #[error("a resign rule is MOVES,CP, such as 3,600")]
    ResignRule,
    #[error("a protocol is uci or xboard")]
    Protocol,
}

/// A match that cannot start or go on. An engine's fault in a game is a forfeit, not an error.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum MatchError {
    #[error("a match needs at least two engines")]
    TooFewEngines,
    #[error("an SPRT compares two engines, not {0}")]
    SprtOfMany(usize),
    #[error("a match resumes from its PGN file, and none is named")]
    NothingToResume,
    #[error("engine '{command}': {cause}")]
    Engine { command: String, cause: ClientError },
    #[error(transparent)]
    Book(#[from] ReadError),
    #[error("{0} (the book has no opening to play)")]
    UnplayableBook(Skipped),
    #[error("cannot keep games in {}: {cause}", .path.display())]
    Pgn { path: PathBuf, cause: std::io::Error },
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("{} is being written by another match", .path.display())]
    PgnInUse { path: PathBuf },
    #[error("{} holds no game of a match with these engines, limits, openings and rules", .path.display())]
    OtherMatch { path: PathBuf },
    #[error(
        "engine '{command}', or a file that it is given, has changed since the games in {} were played: \
         start a new match without --resume, or add --force to count them anyway",
        .path.display()
    )]
    EngineChanged { command: String, path: PathBuf },
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
}
