//! `flenn bench`

use flenn_answers::bench::Bench;
use flenn_command::Common;
use serde_json::json;

use crate::limit::LimitArgs;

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
    let mut bench = match &args.variant {
        Some(spec) => Bench::variant(common.rules(spec)?, &mut engine),
        None => Bench::chess(),
    };
    bench.limits = args.limit.limits_or(bench.limits);
    let totals = bench.run(&mut engine);
    let fens: Vec<String> = bench.positions.iter().map(ToString::to_string).collect();
    common.print(json!({"nodes": totals.nodes, "nps": totals.speed, "fens": fens}), || totals.to_string())
}
