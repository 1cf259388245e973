//! What the reasons panel shows of one position.

use flenn::Evaluator;
use flenn_rules::{Game, Move, Position};
use flenn_search::{Engine, Limits, Signals};
use flenn_tactics::Report;
use serde_json::{Map, Value, json};

use crate::limits::REASONS_TIME;
use crate::refusal::Refusal;

pub fn find(
    engine: &mut Engine,
    evaluator: &mut Evaluator,
    signals: &Signals,
    game: &Game,
    why: Option<Move>,
) -> Result<Value, Refusal> {
    let position = game.position();
    let tactics = Report::of(position);
    let mut limits = Limits::default();
    limits.time = Some(REASONS_TIME);
    // Only the search and the terms, until `flenn-explain` has its sentences and forest.
    let _ = why;
    let report = engine.search_with(game, &limits, signals, |_| ());
    let line = &report.lines[0];
    let terms: Vec<_> = evaluator.read(position, &[]).map_err(Refusal::failure)?.terms.iter().take(6).map(|t| json!({"node": t.node, "label": t.label, "truth": t.truth, "cp": t.cp, "squares": t.squares.iter().map(ToString::to_string).collect::<Vec<_>>()})).collect();
    let explanation = json!({"bestmove": report.best().map(|m| position.uci(m)), "score": match line.score { flenn_search::Score::Cp(cp) => json!({"cp": cp}), flenn_search::Score::Mate(m) => json!({"mate": m})}, "pv_san": position.along(line.moves.clone()).map(|(p, m)| p.san(m)).collect::<Vec<_>>(), "themes": [], "summary": "", "terms": terms, "why": null, "forest": []});
    Ok(json!({
        "type": "reasons",
        "fen": position.to_string(),
        "heat": heat(evaluator, position)?,
        "tactics": {"forks": tactics.forks, "pins": tactics.pins, "hanging": tactics.hanging},
        "explanation": explanation,
    }))
}

/// The truth of each square's node, from -1 where Black has all the control to 1 where White has.
fn heat(evaluator: &mut Evaluator, position: &Position) -> Result<Map<String, Value>, Refusal> {
    let terms = evaluator.read(position, &[]).map_err(Refusal::failure)?.terms;
    let for_white = |truth: f64| (2.0 * truth - 1.0) * position.turn().fold_wb(1.0, -1.0);
    let squares = terms.iter().filter_map(|term| Some((term.node.strip_prefix("square.")?, term.truth)));
    Ok(squares.map(|(square, truth)| (square.to_owned(), for_white(truth).into())).collect())
}
