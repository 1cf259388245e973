//! The result of a search, as `flenn bestmove --json` prints it.

use flenn_rules::{Outcome, Position};
use flenn_search::{Line, Report, Score};
use serde_json::{Value, json};

use crate::moves::result_json;

/// For a search of `root`.
pub fn json(root: &Position, report: &Report) -> Value {
    let lines: Vec<Value> = report.lines.iter().map(|line| line_json(root, line)).collect();
    let best = &lines[0];
    json!({"bestmove": best["move"], "san": best["san"], "score": best["score"], "depth": best["depth"],
        "nodes": report.nodes, "nps": report.speed(), "pv": best["pv"], "lines": lines, "result": null})
}

/// For a game that has ended in `position`, which is not searched.
pub fn game_over_json(position: &Position, outcome: Outcome) -> Value {
    let score = outcome.winner.map_or(Score::Cp(0), |winner| Score::Mate((winner == position.turn()).into()));
    json!({"bestmove": null, "san": null, "score": score_json(score), "depth": 0, "nodes": 0, "nps": 0,
        "pv": [], "lines": [], "result": result_json(outcome)})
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
