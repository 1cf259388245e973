//! `flenn play`

mod command;
mod console;
mod diagram;
mod pgn_file;
mod record;
mod session;

use std::io::ErrorKind;
use std::path::PathBuf;

use flenn_command::Common;
use flenn_rules::Color;
use flenn_search::{MAX_ELO, MIN_ELO};

use crate::args::PositionArgs;
use crate::limit::LimitArgs;
use console::Console;
use pgn_file::PgnFile;
use record::Record;
use session::{Opponent, Session};

#[derive(clap::Args)]
#[command(
    after_help = "Without a limit the engine thinks for one second a move. Type help in the game for its commands.\n\n\
    Example: flenn play --variant crazyhouse --side black --elo 1500 --pgn games.pgn"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The side that you play [default: the side to move]
    #[arg(long)]
    side: Option<Side>,
    /// Have the engine play about this well, from 800 to 2800
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(i64::from(MIN_ELO)..=MAX_ELO.into()))]
    elo: Option<u32>,
    /// Add each game to this file, and keep it up to date
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Draw the board in letters, without colour
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    limit: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    /// Two people play, and the engine only gives hints
    Both,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let game = args.position.game(common)?;
    let engine_side = match args.side {
        None => Some(!game.position().turn()),
        Some(Side::White) => Some(Color::Black),
        Some(Side::Black) => Some(Color::White),
        Some(Side::Both) => None,
    };
    let hint_limits = args.limit.limits();
    let mut limits = hint_limits.clone();
    limits.elo = args.elo;
    let opponent = Opponent { engine: args.limit.engine()?, limits, hint_limits };
    let rule = common.output_rule(&[]);
    let autosave = args.pgn.as_deref().map(|path| PgnFile::open(&rule, path)).transpose()?;
    let console = Console::new(common.json, args.plain);
    let mut session = Session::new(Record::new(game, engine_side), opponent, console, rule, autosave);
    match session.run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ if common.json => common.print(session.record().json(), String::new),
        _ => Ok(()),
    }
}
