//! The positions whose node count identifies a version of the search and its net.

use flenn_rules::{Position, Rules};

/// The depth that `flenn bench` searches each position to.
pub const BENCH_DEPTH: u32 = 13;

/// Chess positions from all stages of the game.
pub fn bench_positions() -> impl Iterator<Item = Position> {
    include_str!("bench.fen").lines().map(|fen| Rules::chess().position(fen).expect("a test searches every line"))
}
