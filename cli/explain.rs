//! `flenn explain`

mod text;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use flenn_command::Common;
use flenn_explain::{explain, picture};
use flenn_formats::write_atomically;
use flenn_search::Signals;

use crate::args::PositionArgs;
use crate::limit::LimitArgs;

#[derive(clap::Args)]
#[command(after_help = "Without a limit each search takes one second.\n\n\
    Example: flenn explain --fen \"r3k3/7p/8/3N4/8/8/7P/4K3 w\" --why Nf6+ --svg fork.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limit: LimitArgs,
    /// Also say why this move was not chosen
    #[arg(long, value_name = "MOVE")]
    why: Option<String>,
    /// Draw the board, with arrows and the square nodes as a heat map
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (game, mut engine) = (args.position.game(common)?, args.limit.engine()?);
    let position = game.position();
    ensure!(args.why.is_none() || game.outcome().is_none(), "--why: the game is over, so no move is chosen");
    let why = args.why.as_deref().map(|text| position.parse_move(text)).transpose().context("--why")?;
    let explanation = explain(&mut engine, &game, &args.limit.limits(), &Signals::default(), why);
    if let Some(path) = &args.svg {
        let svg = picture(engine.evaluator(), position, &explanation);
        write_atomically(path, svg.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    common.print(serde_json::to_value(&explanation)?, || text::of(&explanation, position.turn()))
}
