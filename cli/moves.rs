//! `flenn moves`

use flenn_answers::moves;
use flenn_command::Common;

use crate::args::PositionArgs;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn moves --variant berolina --moves \"c2e4 f7d5\"")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let game = args.position.game(common)?;
    let (position, checked) = (game.position(), moves::checked(&game));
    common.print(moves::json(&game), || match game.outcome() {
        Some(outcome) => format!("{position}\n{} ({})", outcome.score(), outcome.reason),
        None => {
            let check =
                if checked.is_empty() { String::new() } else { format!(", check on {}", checked.join(" and ")) };
            let list: Vec<String> = moves::legal(&game).into_iter().map(|mv| position.san(mv)).collect();
            format!("{position}\n{} to move{check}\n{} moves: {}", position.turn(), list.len(), list.join(" "))
        }
    })
}
