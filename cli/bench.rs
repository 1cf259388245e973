//! `flenn bench`

use std::time::Duration;

use flenn_command::Common;
use flenn_rules::{Game, Position, Rules};
use flenn_search::{BENCH_DEPTH, Engine, Limits, bench_positions};
use serde_json::json;

use crate::limit::LimitArgs;

const VARIANT_POSITIONS: usize = 10;
const VARIANT_NODES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn bench")]
pub struct Args {
    /// Search positions from a quick game of this variant, and not the chess positions
    #[arg(long, value_name = "SPEC")]
    variant: Option<String>,
    #[command(flatten)]
    limit: LimitArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let mut engine = args.limit.engine()?;
    let (positions, usual_limits) = match &args.variant {
        Some(spec) => (sample_game(common.rules(spec)?, &mut engine), Limits::nodes(VARIANT_NODES)),
        None => (bench_positions().collect(), Limits::depth(BENCH_DEPTH)),
    };
    let limits = args.limit.limits_or(usual_limits);
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for &position in &positions {
        engine.clear();
        let report = engine.search(&Game::new(position), &limits);
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    let speed = (nodes as f64 / elapsed.as_secs_f64()) as u64;
    let fens: Vec<String> = positions.iter().map(ToString::to_string).collect();
    common.print(json!({"nodes": nodes, "nps": speed, "fens": fens}), || format!("{nodes} nodes {speed} nps"))
}

/// Positions spread evenly over a game that the engine plays against itself.
fn sample_game(rules: &'static Rules, engine: &mut Engine) -> Vec<Position> {
    let mut game = Game::new(rules.start());
    while game.outcome().is_none() && game.moves().len() < 80 {
        let Some(mv) = engine.search(&game, &Limits::nodes(2000)).best() else { break };
        game.play(mv);
    }
    let stride = game.moves().len().div_ceil(VARIANT_POSITIONS).max(1);
    game.replay().map(|(position, _)| position).step_by(stride).collect()
}
