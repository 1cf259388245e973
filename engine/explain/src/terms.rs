//! A score's terms, as a reader wants them: added up by label, and the largest by themselves.

use std::collections::BTreeMap;

use crate::{Reading, Term};
use flenn::Evaluator;
use flenn_rules::Position;
use serde::Serialize;

pub(crate) const MATERIAL: &str = "material";

/// One node's part in the score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// Its name, as `flenn eval --set` takes it.
    pub node: String,
    /// The topic that it shares with related nodes.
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

/// The terms of one label.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// Their label.
    pub label: String,
    /// Their sum, for the side to move.
    pub cp: f64,
    /// Its size as a fraction of the sizes of all groups.
    pub share: f64,
}

/// The terms added up by label, the largest first. Terms that are worth nothing are left out.
pub fn groups(reading: &Reading) -> Vec<Group> {
    let sums = by_label(reading);
    let whole = sums.values().map(|cp| cp.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
    let group = |(label, cp): (&str, f64)| Group { label: label.to_owned(), cp, share: cp.abs() / whole };
    let mut groups: Vec<Group> = sums.into_iter().map(group).collect();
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

pub(crate) fn by_label(reading: &Reading) -> BTreeMap<&str, f64> {
    let mut sums = BTreeMap::new();
    for term in reading.terms.iter().filter(|term| term.cp != 0.0) {
        *sums.entry(term.label.as_str()).or_default() += term.cp;
    }
    sums
}

pub(crate) fn read(evaluator: &mut Evaluator, position: &Position) -> Reading {
    crate::read(evaluator, position, &[]).expect("only a forced node can be refused")
}
