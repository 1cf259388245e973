//! The `option`, `info` and `bestmove` lines.

use flenn_rules::Position;
use flenn_search::{Bound, Line, Report, Score};

use super::EMPTY;
use crate::engine::job::Answer;
use crate::engine::options::{Declaration, Kind};

/// With its line end.
pub fn option(Declaration { name, kind }: &Declaration) -> String {
    let kind = match kind {
        Kind::Spin(default, range) => format!("spin default {default} min {} max {}", range.start(), range.end()),
        Kind::Check(default) => format!("check default {default}"),
        Kind::Button => "button".to_owned(),
        Kind::Combo(choices) => format!("combo default {} var {}", choices[0], choices.join(" var ")),
        Kind::Text | Kind::File | Kind::Folders => format!("string default {EMPTY}"),
    };
    format!("option name {name} type {kind}\n")
}

/// One line of text for each line of play.
pub fn info(root: &Position, report: &Report, shows_chances: bool) -> String {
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
        let chances = shows_chances.then(|| line.score.chances(root));
        let chances = chances.map(|of| format!(" wdl {} {} {}", of.win, of.draw, of.loss)).unwrap_or_default();
        let moves: Vec<String> =
            root.along(line.moves.iter().copied()).map(|(position, mv)| position.uci(mv)).collect();
        format!(
            "info depth {} seldepth {} multipv {number} score {score}{bound}{chances} nodes {} nps {} hashfull {} \
             tbhits {} time {} pv {}",
            line.depth,
            line.selective_depth,
            report.nodes,
            report.speed(),
            report.hash_fullness,
            report.tb_hits,
            report.elapsed.as_millis(),
            moves.join(" "),
        )
    };
    (1..).zip(&report.lines).map(text).collect::<Vec<_>>().join("\n")
}

pub fn answer(answer: Answer) -> String {
    match answer {
        Answer::Search(root, report) => best_move(&root, &report),
        Answer::Perft(text) => text,
    }
}

fn best_move(root: &Position, report: &Report) -> String {
    let Some(best) = report.best() else { return "bestmove 0000".to_owned() };
    let after = root.play(best);
    match report.lines[0].moves.get(1).filter(|_| after.turn() != root.turn()) {
        Some(&reply) => format!("bestmove {} ponder {}", root.uci(best), after.uci(reply)),
        None => format!("bestmove {}", root.uci(best)),
    }
}
