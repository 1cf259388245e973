//! The openings that OpenBench asks an engine for, and level ones for matches in any game.

use fastrand::Rng;
use flenn_rules::{Game, Position};
use flenn_search::{Engine, Limits, Score};

const ATTEMPTS: i32 = 1000;

/// What makes an opening level.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Balance {
    /// The search that judges it.
    pub nodes: u64,
    /// In centipawns. It widens by a tenth with each failure, so that a lopsided book cannot stall the run.
    pub within: u16,
}

impl Default for Balance {
    fn default() -> Self {
        Self { nodes: 1000, within: 200 }
    }
}

/// Positions `plies` random half-moves on from any of `starts`, which a short search finds roughly level. They run
/// out only if `starts` lead to none.
pub fn openings(starts: &[Position], plies: usize, seed: u64) -> impl Iterator<Item = Position> {
    level_openings(starts, plies, seed, Balance::default())
}

/// [`openings`], as level as `balance` asks.
pub fn level_openings(
    starts: &[Position],
    plies: usize,
    seed: u64,
    balance: Balance,
) -> impl Iterator<Item = Position> {
    let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::default());
    std::iter::from_fn(move || {
        (0..ATTEMPTS).find_map(|failures| {
            let game = random_line(*rng.choice(starts)?, plies, &mut rng)?;
            let score = engine.search(&game, &Limits::nodes(balance.nodes)).lines[0].score;
            let within = i32::from(balance.within) * (10 + failures) / 10;
            matches!(score, Score::Cp(cp) if cp.abs() <= within).then(|| *game.position())
        })
    })
}

/// `None` if the game ends on the way.
fn random_line(start: Position, plies: usize, rng: &mut Rng) -> Option<Game> {
    let mut game = Game::new(start);
    for _ in 0..plies {
        game.play(rng.choice(game.position().legal_moves())?);
    }
    game.outcome().is_none().then_some(game)
}
