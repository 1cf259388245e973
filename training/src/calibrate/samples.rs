//! Samples the search in positions from games.

use fastrand::Rng;
use flenn_rules::Game;
use flenn_search::{Engine, Limits, Sample};

/// The turns in a row that are searched, so that the hash table and the histories are as full as in play.
const TURNS: usize = 4;
/// Larger searches give the deep samples, and smaller ones more different positions.
const SEARCH_NODES: [u64; 3] = [8_000, 16_000, 32_000];
/// What [`of_stretch`] costs on average.
pub const NODES_A_STRETCH: u64 = 75_000;

/// Searches a stretch of one of the games, both chosen by `rng`.
pub fn of_stretch(engine: &mut Engine, games: &[Game], rng: &mut Rng) -> Vec<Sample> {
    let Some(game) = rng.choice(games) else { return Vec::new() };
    let (first, limits) =
        (rng.usize(..game.moves().len().max(1)), Limits::nodes(SEARCH_NODES[rng.usize(..SEARCH_NODES.len())]));
    engine.clear();
    let plies = (first..game.moves().len()).step_by(2).take(TURNS);
    plies.flat_map(|ply| engine.sample(&game.truncated(ply), &limits, rng.u64(..))).collect()
}
