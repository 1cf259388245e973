//! `flenn eval`

use flenn_answers::eval::{Evaluation, FACTS_SHOWN};
use flenn_command::Common;

use crate::args::PositionArgs;
use crate::limit::NetArgs;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn eval --moves \"e4 e5 Nf3\" --top 20")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    net: NetArgs,
    /// Force a node's truth, from 0 to 1, and recompute the gates over it
    #[arg(long, value_name = "NODE=TRUTH", value_parser = node_and_truth)]
    set: Vec<(String, f64)>,
    /// How many of the largest facts and gates to show; --json gives them all
    #[arg(long, default_value_t = FACTS_SHOWN, value_name = "N")]
    top: usize,
}

fn node_and_truth(text: &str) -> Result<(String, f64), &'static str> {
    let (node, truth) = text.split_once('=').ok_or("expected NODE=TRUTH")?;
    Ok((node.trim().to_owned(), truth.trim().parse().map_err(|_| "the truth is not a number")?))
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (game, mut evaluator) = (args.position.game(common)?, args.net.evaluator()?);
    let evaluation = Evaluation::of(&mut evaluator, game.position(), &args.set)?;
    common.print(evaluation.json(), || evaluation.text(args.top))
}
