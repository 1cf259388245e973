//! The `option`, `info` and `bestmove` lines.

use flenn_rules::Position;
use flenn_search::{Bound, Line, Report, Score};

use super::EMPTY;
use super::dialect::Dialect;
use crate::engine::job::Answer;
use crate::engine::options::{Declaration, Kind, Options};

/// UCCI has no word for a mate, only a high score.
const UCCI_MATE: i32 = 30_000;

/// Each with its line end.
pub fn options(dialect: Dialect, options: &Options) -> String {
    let lines = options.declarations().into_iter().map(|declaration| option(dialect, &declaration));
    lines
        .chain((dialect == Dialect::Ucci).then(|| "option usemillisec type check default false\n".to_owned()))
        .collect()
}

fn option(dialect: Dialect, Declaration { name, kind }: &Declaration) -> String {
    let kind = match kind {
        Kind::Spin(default, range) => format!("spin default {default} min {} max {}", range.start(), range.end()),
        Kind::Check(default) => format!("check default {default}"),
        Kind::Button => "button".to_owned(),
        Kind::Combo(choices) => {
            let default = dialect.game().filter(|_| *name == "UCI_Variant").unwrap_or(&choices[0]);
            format!("combo default {default} var {}", choices.join(" var "))
        }
        Kind::Text | Kind::File | Kind::Folders => format!("string default {EMPTY}"),
    };
    format!("option {}{} type {kind}\n", if dialect == Dialect::Ucci { "" } else { "name " }, dialect.option_name(name))
}

/// Of a mate in so many turns; negative for the side that is mated.
fn plies(turns: i32) -> i32 {
    2 * turns - i32::from(turns > 0)
}

/// One line of text for each line of play.
pub fn info(dialect: Dialect, root: &Position, report: &Report, shows_chances: bool) -> String {
    let text = |(number, line): (usize, &Line)| {
        let score = match (line.score, dialect) {
            (Score::Cp(cp), Dialect::Ucci) => cp.to_string(),
            (Score::Cp(cp), _) => format!("cp {cp}"),
            (Score::Mate(turns), Dialect::Uci) => format!("mate {turns}"),
            (Score::Mate(turns), Dialect::Usi) => format!("mate {}", plies(turns)),
            (Score::Mate(turns), Dialect::Ucci) => {
                (if turns > 0 { UCCI_MATE } else { -UCCI_MATE } - plies(turns)).to_string()
            }
        };
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let bound = match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let chances = shows_chances.then(|| report.win_model.chances(line.score, root));
        let chances = chances.map(|of| format!(" wdl {} {} {}", of.win, of.draw, of.loss)).unwrap_or_default();
        let moves: Vec<String> = root
            .along(line.moves.iter().copied())
            .map(|(position, mv)| dialect.coordinates().write(&position, mv))
            .collect();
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

pub fn answer(dialect: Dialect, answer: Answer) -> String {
    match answer {
        Answer::Search(root, report) => best_move(dialect, &root, &report),
        Answer::Perft(text) => text,
    }
}

fn best_move(dialect: Dialect, root: &Position, report: &Report) -> String {
    let Some(best) = report.best() else { return dialect.no_move().to_owned() };
    let (after, coordinates) = (root.play(best), dialect.coordinates());
    match report.lines[0].moves.get(1).filter(|_| after.turn() != root.turn()) {
        Some(&reply) => {
            format!("bestmove {} ponder {}", coordinates.write(root, best), coordinates.write(&after, reply))
        }
        None => format!("bestmove {}", coordinates.write(root, best)),
    }
}
