//! `flenn perft`

use flenn_command::Common;
use flenn_rules::MAX_PERFT_DEPTH;
use rayon::prelude::*;
use serde_json::json;

use crate::args::PositionArgs;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn perft 5 --variant knightmate --divide")]
pub struct Args {
    /// Half-moves to look ahead
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Also give the count under each move
    #[arg(long)]
    divide: bool,
    /// Threads to count with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let position = *args.position.game(common)?.position();
    let moves = if args.depth == 0 { Vec::new() } else { position.legal_moves().to_vec() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build()?;
    let count_under = |&mv| (position.uci(mv), position.play(mv).perft(args.depth - 1));
    let mut counts: Vec<(String, u64)> = pool.install(|| moves.par_iter().map(count_under).collect());
    let nodes = if args.depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() };
    let mut json = json!({"depth": args.depth, "nodes": nodes});
    if args.divide {
        json["divide"] = counts.iter().cloned().collect();
    } else {
        counts.clear();
    }
    common.print(json, || {
        counts.iter().map(|(mv, count)| format!("{mv}: {count}\n")).collect::<String>() + &nodes.to_string()
    })
}
