//! The `info` and `bestmove` lines.

use flenn_rules::Position;
use flenn_search::{Bound, Line, Report, Score};

/// One line of text for each line of play.
pub fn info(root: &Position, report: &Report) -> String {
    let text = |(number, line): (usize, &Line)| {
        let score = match line.score {
            Score::Cp(cp) => format!("cp {cp}"),
            Score::Mate(turns) => format!("mate {turns}"),
        };
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let bound = match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let moves: Vec<String> =
            root.along(line.moves.iter().copied()).map(|(position, mv)| position.uci(mv)).collect();
        format!(
            "info depth {} seldepth {} multipv {number} score {score}{bound} nodes {} nps {} hashfull {} time {} pv {}",
            line.depth,
            line.selective_depth,
            report.nodes,
            report.speed(),
            report.hash_fullness,
            report.elapsed.as_millis(),
            moves.join(" "),
        )
    };
    (1..).zip(&report.lines).map(text).collect::<Vec<_>>().join("\n")
}

pub fn best_move(root: &Position, report: &Report) -> String {
    let Some(best) = report.best() else { return "bestmove 0000".to_owned() };
    let after = root.play(best);
    match report.lines[0].moves.get(1).filter(|_| after.turn() != root.turn()) {
        Some(&reply) => format!("bestmove {} ponder {}", root.uci(best), after.uci(reply)),
        None => format!("bestmove {}", root.uci(best)),
    }
}
