//! The benchmark: a search of fixed positions, whose node count identifies a version of the engine.

use std::fmt;
use std::time::Duration;

use flenn_rules::{Game, Position, Rules};
use flenn_search::{BENCH_DEPTH, Engine, Limits, bench_positions};

const VARIANT_POSITIONS: usize = 10;
const VARIANT_NODES: u64 = 100_000;

/// What to search.
pub struct Bench {
    /// Each is searched with an empty hash table.
    pub positions: Vec<Position>,
    /// For each position.
    pub limits: Limits,
}

/// What a benchmark took. It prints as OpenBench reads it.
pub struct Totals {
    /// Over all positions.
    pub nodes: u64,
    /// Nodes a second.
    pub speed: u64,
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, self.speed)
    }
}

impl Bench {
    /// The usual benchmark.
    pub fn chess() -> Self {
        Self { positions: bench_positions().collect(), limits: Limits::depth(BENCH_DEPTH) }
    }

    /// Positions spread evenly over a game that the engine plays against itself.
    pub fn variant(rules: &'static Rules, engine: &mut Engine) -> Self {
        let mut game = Game::new(rules.start());
        engine.clear();
        while game.outcome().is_none() && game.moves().len() < 80 {
            let Some(mv) = engine.search(&game, &Limits::nodes(2000)).best() else { break };
            game.play(mv);
        }
        let stride = game.moves().len().div_ceil(VARIANT_POSITIONS).max(1);
        let positions = game.replay().map(|(position, _)| position).step_by(stride).collect();
        Self { positions, limits: Limits::nodes(VARIANT_NODES) }
    }

    /// Searches every position.
    pub fn run(&self, engine: &mut Engine) -> Totals {
        let (mut nodes, mut elapsed) = (0, Duration::ZERO);
        for &position in &self.positions {
            engine.clear();
            let report = engine.search(&Game::new(position), &self.limits);
            nodes += report.nodes;
            elapsed += report.elapsed;
        }
        Totals { nodes, speed: (nodes as f64 / elapsed.as_secs_f64()) as u64 }
    }
}
