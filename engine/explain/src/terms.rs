//! A reading as a reader wants it: the facts added up by topic, and the largest terms.

use crate::{Reading, Term};
use flenn::Evaluator;
use flenn::layers::Topic;
use flenn_rules::{Color, Position};
use serde::Serialize;

/// One node's part in the score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// Its name, as `flenn eval --set` takes it.
    pub node: String,
    /// Its topic, or the two that a gate joins.
    pub label: String,
    /// Its own fact, or a gate's formula.
    pub detail: String,
    /// From zero to one.
    pub truth: f64,
    /// Centipawns for the side to move.
    pub cp: f64,
    /// Its size as a fraction of the sizes of all terms.
    pub share: f64,
    /// The squares that it is about.
    pub squares: Vec<String>,
}

/// The facts of one topic.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The topic.
    pub label: String,
    /// Their sum, for the side to move.
    pub cp: f64,
    /// The part of that which is due to facts about White.
    pub white: f64,
    /// The same for Black.
    pub black: f64,
    /// Its size as a fraction of the sizes of all groups.
    pub share: f64,
}

/// The facts added up by topic, the largest first. The topics of chess are there even if they have no share.
pub fn groups(reading: &Reading) -> Vec<Group> {
    let mut topics = if reading.terms.len() > 1 { Topic::OF_CHESS.map(Topic::name).to_vec() } else { Vec::new() };
    for fact in &reading.facts {
        topics.extend(Some(fact.topic).filter(|topic| !topics.contains(topic)));
    }
    let group = |topic: &str| {
        let of_topic = || reading.facts.iter().filter(|fact| fact.topic == topic);
        let [white, black] =
            Color::ALL.map(|side| of_topic().filter(|fact| fact.side == side).fold(0.0, |sum, fact| sum + fact.cp));
        Group { label: topic.to_owned(), cp: white + black, white, black, share: 0.0 }
    };
    let mut groups: Vec<Group> = topics.into_iter().map(group).collect();
    let whole = groups.iter().map(|group| group.cp.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
    groups.iter_mut().for_each(|group| group.share = group.cp.abs() / whole);
    groups.sort_by(|a, b| b.share.total_cmp(&a.share));
    groups
}

/// At most `count` terms, the largest first.
pub fn largest_terms(reading: &Reading, count: usize) -> Vec<Share> {
    let whole = reading.terms.iter().map(|term| term.cp.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
    let share = |term: &Term| Share {
        node: term.node.clone(),
        label: term.label.clone(),
        detail: term.detail.clone(),
        truth: term.truth,
        cp: term.cp,
        share: term.cp.abs() / whole,
        squares: term.squares.iter().map(ToString::to_string).collect(),
    };
    reading.terms.iter().take(count).map(share).collect()
}

/// The largest terms that are about some squares.
pub(crate) fn largest_on_the_board(reading: &Reading, count: usize) -> Vec<Share> {
    largest_terms(reading, usize::MAX).into_iter().filter(|term| !term.squares.is_empty()).take(count).collect()
}

pub(crate) fn read(evaluator: &mut Evaluator, position: &Position) -> Reading {
    crate::read(evaluator, position, &[]).expect("only a forced node can be refused")
}
