//! What a search has found.

use std::time::Duration;

use flenn_rules::Move;

use crate::{Limits, Score, WinModel};

/// How a score stands to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the score.
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

/// A move with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Empty only if the position has no move to search.
    pub moves: Vec<Move>,
    /// For the side to move.
    pub score: Score,
    /// Exact, unless the search of this line was cut short.
    pub bound: Bound,
    /// The iteration that gave the score.
    pub depth: u32,
    /// The most half-moves ahead that it looked.
    pub selective_depth: u32,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// At least one, the best first.
    pub lines: Vec<Line>,
    /// The moves made by all threads.
    pub nodes: u64,
    /// Since the search began.
    pub elapsed: Duration,
    /// The thousandths of the hash table that this search has written.
    pub hash_fullness: u32,
    /// The positions found in the endgame tables.
    pub tb_hits: u64,
    /// What its scores say of the result.
    pub win_model: WinModel,
}

impl Report {
    /// The move to play, if there is any.
    pub fn best(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// Puts one line first, and keeps only as many as were asked for.
    pub(crate) fn choose(&mut self, line: usize, limits: &Limits) {
        self.lines[..=line].rotate_right(1);
        self.lines.truncate(limits.lines.max(1));
    }

    /// Nodes a second.
    pub fn speed(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}
