//! Fairy chess: the games that have more than the board and the pieces of chess.
//!
//! Their pieces are data. `betza` reads how one moves, `movement` compiles that into tables, and `army` holds a game's
//! pieces. `movegen` and `play` are the parts of generating and making moves that only these games need.

pub(crate) mod army;
pub(crate) mod betza;
mod chase;
mod counting;
mod drops;
mod duck;
pub(crate) mod extras;
pub(crate) mod likeness;
pub(crate) mod movegen;
pub(crate) mod movement;
pub(crate) mod play;
mod worth;
