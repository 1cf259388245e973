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
    depth: u32,
    pvs: Vec<Variation>,
}

#[derive(Deserialize)]
struct Variation {
    cp: Option<i32>,
    mate: Option<i32>,
    #[serde(default)]
    line: String,
}

pub fn read(text: &str, line: u64, starts: &mut Starts) -> Result<Record, Flaw> {
    let row: Row = serde_json::from_str(text)?;
    let start = starts.position(None, Some(&row.fen))?;
    let deepest = row.evals.iter().rev().max_by_key(|analysis| analysis.depth);
    let best = deepest.and_then(|analysis| analysis.pvs.first()).ok_or(Flaw::Missing("evaluation"))?;
    let eval = best.mate.map(Eval::Mate).or(best.cp.map(Eval::Cp)).ok_or(Flaw::Missing("evaluation"))?;
    let mut record = Record::unlabelled(line, Kind::Position, Game::new(start));
    record.label(eval.seen_by(start.turn()));
    record.best.extend(moves_in(&best.line).next().map(|text| parse_move(&start, text)).transpose()?);
    Ok(record)
}
