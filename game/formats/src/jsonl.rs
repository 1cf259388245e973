//! Lichess's evaluation database: one JSON object a line, scored for White.

use flenn_rules::Game;
use serde::Deserialize;

use crate::error::Flaw;
use crate::move_text::{moves_in, parse_move};
use crate::start::Starts;
use crate::{Eval, Kind, Record};

#[derive(Deserialize)]
struct Row {
    fen: String,
    evals: Vec<Analysis>,
}

#[derive(Deserialize)]
struct Analysis {
    #[serde(default)]
    depth: f64,
    pvs: Vec<Variation>,
}

#[derive(Deserialize)]
struct Variation {
    cp: Option<f64>,
    mate: Option<f64>,
    #[serde(default)]
    line: String,
}

pub fn read(text: &str, line: u64, starts: &mut Starts) -> Result<Record, Flaw> {
    let row: Row = serde_json::from_str(text)?;
    let start = starts.position(None, Some(&row.fen))?;
    let deepest = row.evals.iter().rev().max_by(|a, b| a.depth.total_cmp(&b.depth));
    let best = deepest.and_then(|analysis| analysis.pvs.first()).ok_or(Flaw::Missing("evaluation"))?;
    let eval = match (best.mate, best.cp) {
        (Some(moves), _) => Eval::Mate(whole(moves)?),
        (None, Some(cp)) => Eval::Cp(whole(cp)?),
        (None, None) => return Err(Flaw::Missing("evaluation")),
    };
    let mut record = Record::unlabelled(line, Kind::Position, Game::new(start));
    record.label(eval.seen_by(start.turn()));
    record.best.extend(moves_in(&best.line).next().map(|text| parse_move(&start, text)).transpose()?);
    Ok(record)
}

/// Data-frame libraries write `31.0` in a column that has gaps.
fn whole(number: f64) -> Result<i32, Flaw> {
    let text = number.to_string();
    text.parse().map_err(|_| Flaw::value(&text, "a whole number"))
}
