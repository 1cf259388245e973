//! `flenn bestmove`

use flenn_answers::bestmove;
use flenn_command::Common;

use crate::args::PositionArgs;
use crate::limit::LimitArgs;

#[derive(clap::Args)]
#[command(after_help = "Without a limit it thinks for one second.\n\n\
    Example: flenn bestmove --moves \"e4 e5 Nf3\" --depth 15")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limit: LimitArgs,
    /// Score this many of the best moves
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    multipv: u16,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (game, mut engine) = (args.position.game(common)?, args.limit.engine()?);
    let position = game.position();
    if let Some(outcome) = game.outcome() {
        let json = bestmove::game_over_json(position, outcome);
        return common.print(json, || format!("the game is over: {} ({})\n0000", outcome.score(), outcome.reason));
    }
    let mut limits = args.limit.limits();
    limits.lines = args.multipv.into();
    let report = engine.search(&game, &limits);
    common.print(bestmove::json(position, &report), || {
        let mut text = format!("depth {}, {} nodes, {} nps\n", report.lines[0].depth, report.nodes, report.speed());
        for line in &report.lines {
            let moves: Vec<String> = position.along(line.moves.iter().copied()).map(|(at, mv)| at.san(mv)).collect();
            text += &format!("{:>7}  {}\n", line.score.to_string(), moves.join(" "));
        }
        text + &report.best().map(|mv| position.uci(mv)).unwrap_or_default()
    })
}
