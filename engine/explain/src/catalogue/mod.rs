//! What a net's patterns mean, and which of its gates matter without matching any named motif.

mod pages;
mod tally;

use std::collections::HashSet;

use flenn::Evaluator;
use flenn_rules::{Position, Square};
use serde::Serialize;

use crate::terms::read;
use tally::{SampleStats, Tally};

/// A node fires when its truth is this far from its truth at rest.
const FIRES: f64 = 0.25;
/// A gate that correlates this well with a motif is a form of that motif.
const MATCHES: f64 = 0.3;
/// A gate that fires more seldom cannot be measured.
const LEAST_RATE: f64 = 0.01;
const DISCOVERIES: usize = 10;

/// The nodes of layer 3, measured on a sample of positions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Catalogue {
    /// The size of the sample.
    pub positions: usize,
    /// The mean squared error of the expected points, over the positions that have a target.
    pub error: Option<f64>,
    /// Each pattern, as the side to move has it.
    pub patterns: Vec<Entry>,
    /// The gates that matter most among those that match no named motif, the best first.
    pub discoveries: Vec<Entry>,
}

/// One node.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its name.
    pub node: String,
    /// Its topic, in the example.
    pub label: String,
    /// Its fact or formula, in the example.
    pub detail: String,
    /// The fraction of the positions in which it fires.
    pub fires: f64,
    /// Its term's mean size, as a fraction of the sizes of all terms.
    pub mean_share: f64,
    /// Its term's mean where it fires, for the side to move.
    pub mean_cp: Option<f64>,
    /// Its term's standard deviation.
    pub spread_cp: f64,
    /// What the error rises by when its term is replaced by its mean.
    pub error_rise: Option<f64>,
    /// The exact motif that it correlates with best.
    pub motif: Option<MotifMatch>,
    /// The FEN of a position in which it is at its strongest.
    pub example: String,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    squares: Vec<Square>,
}

/// How a node's truth follows an exact motif.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MotifMatch {
    /// The motif's name.
    pub name: &'static str,
    /// Whom it benefits: `own` is the side to move, and `enemy` the other.
    pub side: &'static str,
    /// Pearson's, from -1 to 1.
    pub correlation: f64,
}

impl Catalogue {
    /// Measures the net on positions, each with the points that its side to move can expect, if they are known. A
    /// score of `odds_cp` stands for odds of e to 1. It takes 6 kB of memory a position.
    pub fn of(evaluator: &mut Evaluator, samples: &[(Position, Option<f32>)], odds_cp: f32) -> Self {
        let stats = SampleStats::take(evaluator, samples, odds_cp.into());
        let mut patterns: Vec<&Tally> =
            stats.nodes.iter().filter(|node| node.name.starts_with("pattern.own.")).collect();
        patterns.sort_by_key(|node| (node.name.len(), &node.name));
        let patterns = patterns.into_iter().map(|node| describe(evaluator, &stats, node)).collect();

        let is_new = |node: &&Tally| {
            let is_matched = stats.motif_match(node).is_some_and(|like| like.correlation.abs() >= MATCHES);
            !node.name.starts_with("pattern.") && stats.rate(node) >= LEAST_RATE && !is_matched
        };
        let importance = |node| (stats.error_rise(node).unwrap_or_else(|| stats.standard_deviation(node)), node);
        let mut gates: Vec<(f64, &Tally)> = stats.nodes.iter().filter(is_new).map(importance).collect();
        gates.retain(|&(importance, _)| importance > 0.0);
        gates.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Each gate exists once for each side; list only one of the two.
        let mut seen = HashSet::new();
        gates.retain(|(_, node)| seen.insert(node.name.replace(".enemy.", ".own.")));
        let discoveries = gates.iter().take(DISCOVERIES).map(|(_, node)| describe(evaluator, &stats, node)).collect();
        Self { positions: samples.len(), error: stats.error(), patterns, discoveries }
    }
}

fn describe(evaluator: &mut Evaluator, stats: &SampleStats, node: &Tally) -> Entry {
    let position = stats.samples[node.example].0;
    let mut terms = read(evaluator, &position).terms.into_iter();
    let term = terms.find(|term| term.node == node.name).expect("every reading has every pattern and gate");
    Entry {
        node: term.node,
        label: term.label,
        detail: term.detail,
        fires: stats.rate(node),
        mean_share: node.shares / stats.size(),
        mean_cp: (node.firings > 0).then(|| node.cp_when_firing / node.firings as f64),
        spread_cp: stats.standard_deviation(node),
        error_rise: stats.error_rise(node),
        motif: stats.motif_match(node),
        example: position.to_string(),
        position,
        squares: term.squares,
    }
}
