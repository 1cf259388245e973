//! Portable Game Notation.
//!
//! The `pgn-reader` crate cannot serve here: it hands over each move as a parsed chess SAN, which has no room for
//! `e1>d1` or knightmate's `Mc3`, and it counts no lines.

mod boundaries;
mod comments;
mod draft;
mod evals;
mod marks;
mod reader;
mod tags;
mod untagged;
mod writer;

pub(crate) use boundaries::Boundaries;
pub(crate) use comments::pass_leading_comment;
pub(crate) use reader::Reader;
pub(crate) use tags::opening as opening_of_tag;
pub(crate) use untagged::looks_like_moves;
pub use writer::{Spelling, write_annotated_pgn, write_pgn, write_pgn_for};

/// The tag that holds a game's whole spec. `Variant` holds the name that other programs know.
const RULES_TAG: &str = "Rules";
