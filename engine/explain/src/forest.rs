//! The possibility forest in words.

use crate::Future;
use flenn_rules::Position;
use flenn_search::Engine;
use serde::Serialize;

/// A [`Future`], with what the search did to it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// In coordinates.
    #[serde(rename = "move")]
    pub uci: String,
    /// The same move in SAN.
    pub san: String,
    /// How far it is worth following, as a share among the legal moves.
    pub possibility: f64,
    /// Centipawns for the move's side at the end of its main line.
    pub cp: i32,
    /// The points to expect from that.
    pub desirability: f64,
    /// The chance that a search would find it clearly worse than it looks.
    pub risk: f64,
    /// The positional gain of the line, apart from material: a half is none.
    pub effectiveness: f64,
    /// The chance that the opponent misses the best reply.
    pub feasibility: f64,
    /// The gates that fired.
    pub gates: Vec<String>,
    /// The name of the rule that pruned or reduced it in the search.
    pub pruned_by: Option<&'static str>,
    /// How sure the rules then were that a full search would change nothing.
    pub pruned_certainty: Option<f32>,
    /// The moves that were followed from here, the best first.
    pub replies: Vec<Branch>,
}

/// `engine` has just searched the root of the forest.
pub(crate) fn branches(engine: &Engine, position: &Position, futures: Vec<Future>) -> Vec<Branch> {
    let branch = |future: Future| {
        let cut = engine.cut_of(position, future.mv);
        Branch {
            uci: position.uci(future.mv),
            san: position.san(future.mv),
            possibility: future.possibility,
            cp: future.cp,
            desirability: future.desirability,
            risk: future.risk,
            effectiveness: future.effectiveness,
            feasibility: future.feasibility,
            gates: future.gates.into_iter().map(|gate| gate.label).collect(),
            pruned_by: cut.map(|cut| cut.rule.name()),
            pruned_certainty: cut.map(|cut| cut.certainty),
            replies: branches(engine, &position.play(future.mv), future.replies),
        }
    };
    futures.into_iter().map(branch).collect()
}
