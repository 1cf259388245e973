//! Squares and sets of squares, for boards of up to twelve files and ten ranks.

pub(crate) mod bent_lines;
mod bitboard;
pub(crate) mod lines;
mod size;
mod square;

pub use bitboard::{Bitboard, Word};
pub use size::Size;
pub use square::{File, Rank, Square};
