//! The size and the learning rate of each round. Rounds start small with a high rate, which suits a game that is new to
//! the net. Each rejected candidate lowers the rate and adds nodes.

use crate::fit::Recipe;

/// The rounds whose games a candidate is fitted to, its own included.
pub const WINDOW: usize = 3;
const GROWTH_A_ROUND: f64 = 1.25;
const MOST_GROWTH: f64 = 16.0;
const NODES_A_FAILURE: f64 = 1.5;
/// Failures past this change nothing more.
const MOST_FAILURES: usize = 8;
const BATCH: usize = 2048;
const MOVE_BATCH: usize = 256;
const PASSES: usize = 2;

#[derive(Clone, Copy, clap::Args)]
pub struct FirstRound {
    /// Self-play games in the first round; later rounds have more
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    pub games: u64,
    /// Nodes a move in the first round; each failed candidate adds half
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    pub nodes: u64,
}

/// The size of the match that follows so many games of self-play.
pub fn pairs_after(games: u64) -> u64 {
    games.div_ceil(8).max(8)
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub games: u64,
    pub nodes: u64,
    failures: i32,
}

impl Plan {
    pub fn new(first: FirstRound, rounds: usize, failures: usize) -> Self {
        let failures = failures.min(MOST_FAILURES) as i32;
        let games = (first.games as f64 * GROWTH_A_ROUND.powf(rounds as f64).min(MOST_GROWTH)) as u64;
        let nodes = (first.nodes as f64 * NODES_A_FAILURE.powi(failures)) as u64;
        Self { games, nodes, failures }
    }

    /// `positions` are those of the whole window.
    pub fn recipe(&self, positions: usize) -> Recipe {
        Recipe {
            steps: (PASSES * positions).div_ceil(BATCH).max(1) as u64,
            batch: BATCH,
            move_batch: MOVE_BATCH,
            learning_rate: Some((0.001 * 0.6f64.powi(self.failures)).max(5e-5)),
            hindsight: 0.6,
            // The search does not grow the forest, so fitting it would gain no games.
            forest_positions: 0,
            ..Recipe::default()
        }
    }
}
