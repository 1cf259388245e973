//! `flenn bestmove`

use flenn_command::Common;
use flenn_rules::Position;
use flenn_search::{Line, Score};
use serde_json::{Value, json};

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
        let score = outcome.winner.map_or(Score::Cp(0), |winner| Score::Mate((winner == position.turn()).into()));
        let json = json!({"bestmove": null, "san": null, "score": score_json(score), "depth": 0, "nodes": 0, "nps": 0,
            "pv": [], "lines": [], "result": {"score": outcome.score(), "reason": outcome.reason.to_string()}});
        return common.print(json, || format!("the game is over: {} ({})\n0000", outcome.score(), outcome.reason));
    }
    let mut limits = args.limit.limits();
    limits.lines = args.multipv.into();
    let report = engine.search(&game, &limits);

    let lines: Vec<Value> = report.lines.iter().map(|line| line_json(position, line)).collect();
    let best = lines[0]["move"].clone();
    let json = json!({"bestmove": best, "san": lines[0]["san"], "score": lines[0]["score"], "depth": lines[0]["depth"],
        "nodes": report.nodes, "nps": report.speed(), "pv": lines[0]["pv"], "lines": lines, "result": null});
    common.print(json, || {
        let mut text = format!("depth {}, {} nodes, {} nps\n", report.lines[0].depth, report.nodes, report.speed());
        for line in &report.lines {
            let moves: Vec<String> = position.along(line.moves.iter().copied()).map(|(at, mv)| at.san(mv)).collect();
            text += &format!("{:>7}  {}\n", line.score.to_string(), moves.join(" "));
        }
        text + best.as_str().unwrap_or_default()
    })
}

fn line_json(root: &Position, line: &Line) -> Value {
    let pv: Vec<String> = root.along(line.moves.iter().copied()).map(|(position, mv)| position.uci(mv)).collect();
    let san = line.moves.first().map(|&mv| root.san(mv));
    json!({"move": pv.first(), "san": san, "score": score_json(line.score), "depth": line.depth, "pv": pv})
}

fn score_json(score: Score) -> Value {
    match score {
        Score::Cp(cp) => json!({"cp": cp}),
        Score::Mate(turns) => json!({"mate": turns}),
    }
}
