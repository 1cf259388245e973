//! Portable Game Notation.
//!
//! The `pgn-reader` crate cannot serve here: it hands over each move as a parsed chess SAN, which has no room for
//! `e1>d1` or knightmate's `Mc3`, and it counts no lines.

mod draft;
mod marks;
mod reader;
mod seams;
mod tags;
mod writer;

pub(crate) use reader::{Reader, begins_game};
pub(crate) use seams::Seams;
pub use writer::write_pgn;

/// The tag that holds a game's whole spec. `Variant` holds the name that other programs know.
const RULES_TAG: &str = "Rules";
