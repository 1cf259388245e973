//! What a net's gates mean, and its discoveries: pairs of facts that are worth more or less together than apart.

mod features;
mod pages;
mod pairs;
mod results;
mod tally;

use std::cmp::Reverse;

use flenn::Evaluator;
use flenn::layers::sigmoid;
use flenn_rules::{Position, Square};
use serde::Serialize;

use crate::terms::read;
use features::FEATURES;
use pairs::{Interaction, Pair};
pub use results::ResultsCheck;
use tally::{SampleStats, Tally};

/// A gate fires when it is this true.
const FIRES: f64 = 0.25;
/// A pair that occurs more seldom cannot be measured.
const LEAST_RATE: f64 = 0.01;
/// Reading every gate is slow.
const GATE_SAMPLES: usize = 2000;
/// The pairs that are looked for in the net's scores, and the positions that are used for it.
const SUSPECTS: usize = 400;
const SCREENING_SAMPLES: usize = 40_000;
/// The pairs that are checked against the results.
const CANDIDATES: usize = 30;
const DISCOVERIES: usize = 10;
/// So that the discoveries are not ten forms of one.
const MOST_OF_A_FEATURE: usize = 2;

/// A position of a game, with what is known of it.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The position.
    pub position: Position,
    /// The points that its side to move can expect.
    pub expected: Option<f32>,
    /// The same number for all positions of one game.
    pub game: u32,
    /// What White scored in that game.
    pub white_points: Option<f32>,
    /// White's rating less Black's, or zero.
    pub rating_lead: f32,
}

impl Sample {
    /// A position of which nothing is known.
    pub fn of(position: Position) -> Self {
        Self { position, expected: None, game: 0, white_points: None, rating_lead: 0.0 }
    }
}

/// Layer 3, measured on a sample of positions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Catalogue {
    /// The size of the sample.
    pub positions: usize,
    /// The mean squared error of the expected points, over the positions that the gates were measured on.
    pub error: Option<f64>,
    /// Each gate, as the side to move has it.
    pub patterns: Vec<Entry>,
    /// The pairs that matter most: first those that the results confirm.
    pub discoveries: Vec<Entry>,
}

/// A gate, or a discovery. For a discovery, the term is what the two facts are worth together beyond each alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its name.
    pub node: String,
    /// Its topics.
    pub label: String,
    /// A gate's facts in the example, or a discovery in general words.
    pub detail: String,
    /// The fraction of the positions in which it fires.
    pub fires: f64,
    /// Its term's mean size, as a fraction of the sizes of all terms.
    pub mean_share: f64,
    /// Its term's mean where it fires, for the side to move, or for the side that has the first fact.
    pub mean_cp: Option<f64>,
    /// Its term's standard deviation.
    pub spread_cp: f64,
    /// What the error rises by when its term is replaced by its mean.
    pub error_rise: Option<f64>,
    /// The exact motif that it correlates with best.
    pub motif: Option<MotifMatch>,
    /// For a discovery, what the games' results say.
    pub results: Option<ResultsCheck>,
    /// For a discovery, its two facts in the example.
    pub facts: Vec<String>,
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
    /// Measures the net on positions. A score of `odds_cp` stands for odds of e to 1.
    pub fn of(evaluator: &mut Evaluator, samples: &[Sample], odds_cp: f32) -> Self {
        let stats = SampleStats::take(evaluator, &samples[..samples.len().min(GATE_SAMPLES)], odds_cp.into());
        let mut gates: Vec<&Tally> = stats.nodes.iter().filter(|node| node.name.contains(".own.")).collect();
        gates.sort_by(|a, b| b.shares.total_cmp(&a.shares));
        let patterns = gates.into_iter().map(|node| describe(evaluator, &stats, node)).collect();
        Self {
            positions: samples.len(),
            error: stats.error(),
            patterns,
            discoveries: discoveries(evaluator, samples, stats.term_sizes, odds_cp),
        }
    }
}

/// `term_sizes` is the mean sum of the sizes of a position's terms.
fn discoveries(evaluator: &mut Evaluator, samples: &[Sample], term_sizes: f64, odds_cp: f32) -> Vec<Entry> {
    let (pairs, features) = pairs::interactions(evaluator, samples);
    let is_common = |tally: &Interaction| tally.cp != 0.0 && tally.cases as f64 >= LEAST_RATE * samples.len() as f64;
    let mut candidates: Vec<_> = pairs.iter().filter(|(_, tally)| is_common(tally)).collect();
    let size = |tally: &Interaction| tally.cp.abs() / tally.cases as f64;
    candidates.sort_by(|a, b| size(b.1).total_cmp(&size(a.1)));
    candidates.truncate(SUSPECTS);
    // What the gates give a pair, others may take back for the facts that come with it. So it must show in the scores.
    let expected = |Sample { position, .. }: &Sample| {
        Some(sigmoid(evaluator.score(position) as f32 * position.turn().fold_wb(1.0, -1.0) / odds_cp))
    };
    let expected: Vec<_> = samples.iter().take(SCREENING_SAMPLES).map(expected).collect();
    candidates.sort_by_cached_key(|&(&pair, tally)| {
        let shown = ResultsCheck::against(expected.iter().copied(), pair, samples, &features);
        Reverse(shown.map_or(0, |shown| (100.0 * tally.cp.signum() * shown.points / shown.error) as i32))
    });
    let check = |(&pair, tally)| (pair, tally, ResultsCheck::of(pair, samples, &features));
    let mut checked: Vec<(Pair, &Interaction, _)> = candidates.into_iter().take(CANDIDATES).map(check).collect();
    checked.sort_by_key(|(_, tally, results)| !results.is_some_and(|results| results.confirms(tally.cp)));

    let mut uses = [0; FEATURES.len()];
    checked.retain(|(pair, ..)| {
        let is_new = pair.features.iter().all(|&feature| uses[feature] < MOST_OF_A_FEATURE);
        pair.features.iter().for_each(|&feature| uses[feature] += usize::from(is_new));
        is_new
    });
    let entry = |(pair, tally, results): (Pair, &Interaction, Option<ResultsCheck>)| {
        let ([a, b], example) = (pair.features.map(|at| &FEATURES[at]), &tally.examples[usize::from(tally.cp > 0.0)]);
        let (position, mean, fires) = (
            samples[example.sample].position,
            tally.cp / tally.cases as f64,
            tally.cases as f64 / samples.len() as f64,
        );
        let (whose, has) = if pair.is_second_enemys { ("enemy-", "the opponent has ") } else { ("", "") };
        Entry {
            node: format!("{}+{whose}{}", a.key, b.key),
            label: tally.topics.join(" and "),
            detail: format!("a side has {} AND {has}{}", a.words, b.words),
            fires: fires.min(1.0),
            mean_share: mean.abs() * fires / term_sizes,
            mean_cp: Some(mean),
            spread_cp: (tally.squared_cp / tally.cases as f64 - mean * mean).max(0.0).sqrt(),
            error_rise: None,
            motif: None,
            results,
            facts: example.sentences.to_vec(),
            example: position.to_string(),
            position,
            squares: example.squares.into_iter().collect(),
        }
    };
    checked.into_iter().take(DISCOVERIES).map(entry).collect()
}

fn describe(evaluator: &mut Evaluator, stats: &SampleStats, node: &Tally) -> Entry {
    let position = stats.samples[node.example].position;
    let mut terms = read(evaluator, &position).terms.into_iter();
    let term = terms.find(|term| term.node == node.name).expect("its example has the gate");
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
        results: None,
        facts: Vec::new(),
        example: position.to_string(),
        position,
        squares: term.squares,
    }
}
