//! The sums that a catalogue's figures come from.

use std::collections::BTreeMap;

use crate::Term;
use flenn::Evaluator;
use flenn_rules::{Color, Position};
use flenn_tactics::Motif;

use super::{FIRES, MotifMatch, Sample};
use crate::terms::read;

/// Each motif for the side to move, then each for the other side.
const CASES: usize = 2 * Motif::ALL.len();
/// A motif with fewer cases than this is too rare for its correlation to mean anything.
const FEWEST_CASES: f64 = 10.0;

/// One gate. Its *strength* is its truth.
#[derive(Default)]
pub struct Tally {
    pub name: String,
    pub firings: usize,
    pub cp_when_firing: f64,
    pub shares: f64,
    /// The number of the sample that shows it best.
    pub example: usize,
    /// What examples are ranked by: firing with White to move, then the strength in tenths, then the number of empty
    /// squares.
    example_merit: (bool, u32, usize),
    /// In each sample.
    cps: Vec<f32>,
    strengths: f64,
    squared_strengths: f64,
    /// Over the samples that have each case.
    strengths_with: [f64; CASES],
}

pub struct SampleStats<'a> {
    pub samples: &'a [Sample],
    /// The mean sum of the sizes of a position's terms.
    pub term_sizes: f64,
    pub nodes: Vec<Tally>,
    scores: Vec<f64>,
    cases: [f64; CASES],
    odds_cp: f64,
}

/// `None` for a term that is not of layer 3.
fn strength(term: &Term) -> Option<f64> {
    match term.node.split('.').next()? {
        "and" | "or" | "and-not" | "xor" => Some(term.truth),
        _ => None,
    }
}

fn cases_in(position: &Position) -> Vec<usize> {
    let all = [position.turn(), !position.turn()].into_iter().flat_map(|side| Motif::ALL.map(|motif| (side, motif)));
    all.enumerate().filter(|(_, (side, motif))| motif.squares(position, *side).any()).map(|(case, _)| case).collect()
}

impl<'a> SampleStats<'a> {
    pub fn take(evaluator: &mut Evaluator, samples: &'a [Sample], odds_cp: f64) -> Self {
        let (mut nodes, mut scores, mut cases) = (BTreeMap::<String, Tally>::new(), Vec::new(), [0.0; CASES]);
        let mut term_sizes = 0.0;
        for (number, Sample { position, .. }) in samples.iter().enumerate() {
            let (reading, present) = (read(evaluator, position), cases_in(position));
            let whole = reading.terms.iter().map(|term| term.cp.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
            term_sizes += whole / samples.len() as f64;
            scores.push(reading.cp.into());
            present.iter().for_each(|&case| cases[case] += 1.0);
            for term in reading.terms {
                let Some(strength) = strength(&term) else { continue };
                let (node, fires) = (nodes.entry(term.node).or_default(), strength >= FIRES);
                // Chess has none of the gates of the variants.
                node.cps.resize(samples.len(), 0.0);
                node.cps[number] = term.cp as f32;
                node.shares += term.cp.abs() / whole;
                node.strengths += strength;
                node.squared_strengths += strength * strength;
                present.iter().for_each(|&case| node.strengths_with[case] += strength);
                if fires {
                    node.firings += 1;
                    node.cp_when_firing += term.cp;
                }
                let shows = fires && position.turn() == Color::White;
                let merit = (shows, (strength * 10.0) as u32, (!position.occupied()).count());
                if merit >= node.example_merit {
                    (node.example, node.example_merit) = (number, merit);
                }
            }
        }
        let nodes = nodes.into_iter().map(|(name, node)| Tally { name, ..node }).collect();
        Self { samples, term_sizes, nodes, scores, cases, odds_cp }
    }

    pub fn size(&self) -> f64 {
        self.samples.len() as f64
    }

    pub fn rate(&self, node: &Tally) -> f64 {
        node.firings as f64 / self.size()
    }

    fn mean_cp(&self, node: &Tally) -> f64 {
        node.cps.iter().copied().map(f64::from).sum::<f64>() / self.size()
    }

    pub fn standard_deviation(&self, node: &Tally) -> f64 {
        let mean = self.mean_cp(node);
        (node.cps.iter().map(|&cp| (f64::from(cp) - mean).powi(2)).sum::<f64>() / self.size()).sqrt()
    }

    /// The mean squared error, with each sample's score moved by `shift`.
    fn error_with(&self, shift: impl Fn(usize) -> f64) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0);
        for (number, target) in self.samples.iter().enumerate().filter_map(|(at, sample)| Some((at, sample.expected?)))
        {
            let expected = 1.0 / (1.0 + (-(self.scores[number] + shift(number)) / self.odds_cp).exp());
            (sum, count) = (sum + (expected - f64::from(target)).powi(2), count + 1);
        }
        (count > 0).then(|| sum / f64::from(count))
    }

    pub fn error(&self) -> Option<f64> {
        self.error_with(|_| 0.0)
    }

    pub fn error_rise(&self, node: &Tally) -> Option<f64> {
        let mean = self.mean_cp(node);
        Some(self.error_with(|number| mean - f64::from(node.cps[number]))? - self.error()?)
    }

    pub fn motif_match(&self, node: &Tally) -> Option<MotifMatch> {
        let mean = node.strengths / self.size();
        let variance = node.squared_strengths / self.size() - mean * mean;
        let motif_match = |case: usize| {
            let rate = self.cases[case] / self.size();
            let covariance = node.strengths_with[case] / self.size() - mean * rate;
            let (side, motif) = (["own", "enemy"][case / Motif::ALL.len()], Motif::ALL[case % Motif::ALL.len()]);
            MotifMatch { name: motif.name(), side, correlation: covariance / (variance * rate * (1.0 - rate)).sqrt() }
        };
        let common = (0..CASES).filter(|&case| self.cases[case] >= FEWEST_CASES);
        let measured = common.map(motif_match).filter(|like| like.correlation.is_finite());
        measured.max_by(|a, b| a.correlation.abs().total_cmp(&b.correlation.abs()))
    }
}
