//! `flenn explain`

mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use flenn_command::Common;
use flenn_explain::{explain, picture};
use flenn_formats::output::{FileKind, beginning};
use flenn_search::Signals;

use crate::args::PositionArgs;
use crate::limit::LimitArgs;

const PICTURE: FileKind = FileKind { name: "a picture that flenn explain drew", matches: is_picture };

#[derive(clap::Args)]
#[command(after_help = "Without a limit the search takes one second.\n\n\
    Example: flenn explain --fen \"r3k3/7p/8/3N4/8/8/7P/4K3 w\" --why Nf6+ --svg fork.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limit: LimitArgs,
    /// Also say why this move was not chosen
    #[arg(long, value_name = "MOVE")]
    why: Option<String>,
    /// Explain this many of the best moves
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    multipv: u16,
    /// Also print the facts, the gates, the forest and the rules of logical pruning
    #[arg(long)]
    details: bool,
    /// Draw the board, with arrows and a heat map of who controls each square
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (game, mut engine) = (args.position.game(common)?, args.limit.engine()?);
    let position = game.position();
    ensure!(args.why.is_none() || game.outcome().is_none(), "--why: the game is over, so no move is chosen");
    let why = args.why.as_deref().map(|text| position.parse_move(text)).transpose().context("--why")?;
    let svg = args.svg.as_deref().map(|path| common.output_rule(&[]).claim(path, PICTURE)).transpose()?;
    let mut limits = args.limit.limits();
    limits.lines = args.multipv.into();
    let explanation = explain(&mut engine, &game, &limits, &Signals::default(), why);
    if let Some(svg) = svg {
        svg.write(picture(position, &explanation).as_bytes())?;
    }
    common.print(serde_json::to_value(&explanation)?, || text::of(&explanation, position.turn(), args.details))
}

/// Every picture has this caption. A drawing program that saves one again puts an XML declaration first.
fn is_picture(path: &Path) -> bool {
    let text = beginning(path);
    text.starts_with("<svg ") && text.contains(">squares that White controls<")
}
