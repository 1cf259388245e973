//! `flenn moves`

use flenn_command::Common;
use serde_json::{Value, json};

use crate::args::PositionArgs;

#[derive(clap::Args)]
#[command(after_help = "Example: flenn moves --variant berolina --moves \"c2e4 f7d5\"")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let game = args.position.game(common)?;
    let (position, outcome) = (game.position(), game.outcome());
    let moves = if outcome.is_some() { Vec::new() } else { position.legal_moves() };
    let checked: Vec<String> = position.checked_royals().into_iter().map(|square| square.to_string()).collect();
    let json = json!({
        "fen": position.to_string(),
        "turn": position.turn().to_string(),
        "checked": checked,
        "moves": moves.iter().map(|&mv| json!({"uci": position.uci(mv), "san": position.san(mv)})).collect::<Value>(),
        "result": outcome.map(|outcome| json!({"score": outcome.score(), "reason": outcome.reason.to_string()})),
    });
    common.print(json, || match outcome {
        Some(outcome) => format!("{position}\n{} ({})", outcome.score(), outcome.reason),
        None => {
            let check =
                if checked.is_empty() { String::new() } else { format!(", check on {}", checked.join(" and ")) };
            let list: Vec<String> = moves.iter().map(|&mv| position.san(mv)).collect();
            format!("{position}\n{} to move{check}\n{} moves: {}", position.turn(), list.len(), list.join(" "))
        }
    })
}
