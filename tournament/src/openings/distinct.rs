//! Level random openings, no two of which reach the same position.

use std::collections::HashSet;

use fastrand::Rng;
use flenn_rules::{Game, Rules};

use super::level_opening;

const OPENING_PLIES: usize = 4;
/// After so many openings in a row that were played before, openings grow by a move of each side.
const PATIENCE: usize = 20;

/// They end when the game has no more to give.
pub fn distinct_openings(rules: &'static Rules, seed: u64) -> impl Iterator<Item = Game> {
    let (mut rng, mut seen, mut plies) = (Rng::with_seed(seed), HashSet::new(), OPENING_PLIES);
    std::iter::from_fn(move || {
        while plies <= 4 * OPENING_PLIES {
            let mut drawn = (0..PATIENCE).map(|_| level_opening(rules, plies, &mut rng));
            match drawn.find(|opening| seen.insert(opening.position().hash())) {
                None => plies += 2,
                new => return new,
            }
        }
        None
    })
}
