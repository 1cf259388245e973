//! What the reasons panel shows of one position.

use flenn::Evaluator;
use flenn_rules::{Game, Move, Position};
use flenn_search::{Engine, Limits, Signals};
use flenn_tactics::Report;
use serde_json::{Map, Value, json};

use crate::limits::REASONS_TIME;
use crate::refusal::Refusal;

pub fn find(engine: &mut Engine, signals: &Signals, game: &Game, why: Option<Move>) -> Result<Value, Refusal> {
    let (position, mut limits) = (game.position(), Limits::default());
    limits.time = Some(REASONS_TIME);
    let tactics = Report::of(position);
    Ok(json!({
        "type": "reasons",
        "fen": position.to_string(),
        "heat": heat(engine.evaluator(), position)?,
        "tactics": {"forks": tactics.forks, "pins": tactics.pins, "hanging": tactics.hanging},
        "explanation": flenn_explain::explain(engine, game, &limits, signals, why),
    }))
}

/// The truth of each square's node, from -1 where Black has all the control to 1 where White has.
fn heat(evaluator: &mut Evaluator, position: &Position) -> Result<Map<String, Value>, Refusal> {
    let terms = flenn_explain::read(evaluator, position, &[]).map_err(Refusal::failure)?.terms;
    let for_white = |truth: f64| (2.0 * truth - 1.0) * position.turn().fold_wb(1.0, -1.0);
    let squares = terms.iter().filter_map(|term| Some((term.node.strip_prefix("square.")?, term.truth)));
    Ok(squares.map(|(square, truth)| (square.to_owned(), for_white(truth).into())).collect())
}
