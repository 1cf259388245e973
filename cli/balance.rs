//! `flenn balance`

use clap::value_parser;
use flenn_command::Common;
use flenn_explain::Balance;
use flenn_search::{Limits, Signals};
use flenn_tournament::openings::distinct_openings;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;

use crate::limit::LimitArgs;

const NODES: u64 = 3000;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn balance --variant chess+checks-to-win:2 --games 20 --nodes 500")]
pub struct Args {
    /// The game: a named variant or a layout, with any presets
    #[arg(long, default_value = "chess", value_name = "SPEC")]
    variant: String,
    /// How many games to play, each from another random opening
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The seed of the openings
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    limit: LimitArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (rules, limits) = (common.rules(&args.variant)?, args.limit.limits_or(Limits::nodes(NODES)));
    let mut engine = args.limit.engine()?;
    let progress = ProgressBar::new(args.games.into()).with_finish(ProgressFinish::AndClear);
    let openings = progress.wrap_iter(distinct_openings(rules, args.seed).take(args.games as usize));
    let balance = Balance::of(&mut engine, openings, &limits, &Signals::default());
    common.print(json!(balance), || text(&balance))
}

fn text(balance: &Balance) -> String {
    let Balance { games, white, draws, black, plies, verdict, .. } = balance;
    let mut values: Vec<_> = balance.piece_values.iter().collect();
    values.sort_by_key(|&(_, value)| value);
    let values: String = values.iter().map(|(name, value)| format!("{value:6} {name}\n")).collect();
    let endings: String = balance.endings.iter().map(|(reason, count)| format!("{count:6} {reason}\n")).collect();
    format!(
        "White scores {:.1}% +/- {:.1}: {verdict}.\n\
         {games} games: White won {white}, Black won {black}, {draws} drawn; {plies:.0} half-moves on average.\n\n\
         How they ended\n{endings}\nCentipawns that the net takes off for the loss of a piece\n{values}",
        100.0 * balance.score,
        100.0 * balance.error,
    )
}
