//! Scores inside the search are centipawns, or wins and losses counted in half-moves from the root.

use std::fmt;

use flenn::MAX_SCORE;
use flenn_rules::Position;

pub(crate) const MAX_PLY: usize = 128;
pub(crate) const DRAW: i32 = 0;
const WIN: i32 = 32_000;
pub(crate) const INFINITE: i32 = WIN + 1;
/// The lowest winning score. It leaves room beyond `MAX_PLY`, since a win from the hash table can be further away.
const SLOWEST_WIN: i32 = WIN - 1000;

pub(crate) const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

/// A win in the endgame tables counts as a mate this much further off, beyond any that a search can find.
const TB_WIN_PLIES: usize = 600;

pub(crate) const fn tb_win_at(ply: usize) -> i32 {
    win_at(TB_WIN_PLIES + ply)
}

/// A win that a referee might call a draw counts as this much further off, so that any other win is preferred.
const DISPUTED_WIN_PLIES: usize = 300;

pub(crate) const fn disputed_win_at(ply: usize) -> i32 {
    win_at(DISPUTED_WIN_PLIES + ply)
}

pub(crate) const fn is_win(score: i32) -> bool {
    score >= SLOWEST_WIN
}

pub(crate) const fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_WIN
}

pub(crate) const fn is_decisive(score: i32) -> bool {
    score.abs() >= SLOWEST_WIN
}

/// The half-moves to the end of a game that is won or lost.
pub(crate) const fn plies_to_end(score: i32) -> i32 {
    match (WIN - score.abs()) as usize {
        plies @ DISPUTED_WIN_PLIES..TB_WIN_PLIES => (plies - DISPUTED_WIN_PLIES) as i32,
        plies => plies as i32,
    }
}

/// The same score counted from `plies` further down the line, or further up if negative.
pub(crate) fn rebased(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score.signum() * (score.abs() + plies).clamp(SLOWEST_WIN, WIN) } else { score }
}

/// What a search thinks of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Centipawns. A win in the endgame tables is 20,000, less the half-moves that lead to them.
    Cp(i32),
    /// It wins, by mate or by any other rule, in this many of its own turns; or loses, if this is zero or less.
    Mate(i32),
}

impl Score {
    pub(crate) fn at(root: &Position, score: i32) -> Self {
        if !is_decisive(score) {
            return Self::Cp(score);
        }
        if let plies @ 0.. = plies_to_end(score) - TB_WIN_PLIES as i32 {
            return Self::Cp(score.signum() * (MAX_SCORE - plies));
        }
        let [own, other] = [root.turn(), !root.turn()].map(|side| root.params().half_moves_per_turn(side) as i32);
        let plies = plies_to_end(score) + i32::from(root.is_mid_turn());
        Self::Mate(score.signum() * ((plies + own + other - 1) / (own + other)))
    }
}

/// As people write it: `+0.31`, `#3`, `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cp(cp) => write!(f, "{:+.2}", f64::from(cp) / 100.0),
            Self::Mate(turns) => write!(f, "#{turns}"),
        }
    }
}
