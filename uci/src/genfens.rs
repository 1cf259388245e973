//! The openings that OpenBench asks an engine for, to make training data from.

use fastrand::Rng;
use flenn_rules::{Game, Position};
use flenn_search::{Engine, Limits, Score};

const APPRAISAL_NODES: u64 = 1000;
/// In centipawns. It widens with each failure, so that a lopsided book cannot stall the run.
const BALANCE: i32 = 200;
const ATTEMPTS: i32 = 1000;

/// Positions `plies` random half-moves on from any of `starts`, which a short search finds roughly level. They run
/// out only if `starts` lead to none.
pub fn openings(starts: &[Position], plies: usize, seed: u64) -> impl Iterator<Item = Position> {
    let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::default());
    std::iter::from_fn(move || {
        (0..ATTEMPTS).find_map(|failures| {
            let game = random_line(*rng.choice(starts)?, plies, &mut rng)?;
            let score = engine.search(&game, &Limits::nodes(APPRAISAL_NODES)).lines[0].score;
            matches!(score, Score::Cp(cp) if cp.abs() <= BALANCE + 20 * failures).then(|| *game.position())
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
