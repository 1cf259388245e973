//! What the reasons panel shows of one position.

use flenn::layers::white_control;
use flenn_rules::{Game, Move, Position, Square};
use flenn_search::{Engine, Limits, Signals};
use flenn_tactics::Report;
use serde_json::{Map, Value, json};

use crate::limits::REASONS_TIME;

pub fn find(engine: &mut Engine, signals: &Signals, game: &Game, why: Option<Move>) -> Value {
    let (position, mut limits) = (game.position(), Limits::default());
    limits.time = Some(REASONS_TIME);
    let tactics = Report::of(position);
    json!({
        "type": "reasons",
        "fen": position.to_string(),
        "heat": heat(position),
        "tactics": {"forks": tactics.forks, "pins": tactics.pins, "hanging": tactics.hanging},
        "explanation": flenn_explain::explain(engine, game, &limits, signals, why),
    })
}

/// The control of each square, from -1 where Black has all of it to 1 where White has.
fn heat(position: &Position) -> Map<String, Value> {
    let squares = Square::ALL
        .into_iter()
        .zip(white_control(position))
        .filter(|&(square, _)| position.params().board().contains(square));
    squares.map(|(square, lead)| (square.to_string(), (f64::from(lead) / 2.0).into())).collect()
}
