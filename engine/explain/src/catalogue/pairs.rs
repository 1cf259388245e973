//! Finds the pairs of features that the net takes to be worth much more, or much less, together than apart.

use std::collections::BTreeMap;

use flenn::Evaluator;
use flenn_rules::{Bitboard, Color, Position};

use super::Sample;
use super::features::FEATURES;
use crate::reading::circuit::{Circuit, Input, Usual};
use crate::reading::sentences::sentence;

/// An example should not be a position that is won anyway.
const LEVEL_CP: i32 = 120;

/// Two of [`FEATURES`]. The first is a side's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub features: [usize; 2],
    pub is_second_enemys: bool,
}

/// By colour, a bit for each feature that the side has.
pub type Features = [u64; 2];

impl Pair {
    /// Whether each feature is there, for the side that has the first.
    pub fn in_position(self, features: Features, color: Color) -> [bool; 2] {
        let owners = [color, color ^ self.is_second_enemys];
        [0, 1].map(|at| features[owners[at] as usize] >> self.features[at] & 1 == 1)
    }
}

/// Sums over the cases in which both features are there, in centipawns for the side that has the first.
#[derive(Default)]
pub struct Interaction {
    pub cases: usize,
    /// What the two are worth together, less what each is worth without the other.
    pub cp: f64,
    pub squared_cp: f64,
    pub topics: [&'static str; 2],
    /// The case with the lowest and the one with the highest `cp`, by preference level and with White having the first.
    pub examples: [Example; 2],
}

#[derive(Default)]
pub struct Example {
    merit: (bool, bool, f32),
    pub sample: usize,
    pub sentences: [String; 2],
    pub squares: Bitboard,
}

/// Every pair that occurs, and the features of each sample.
pub fn interactions(evaluator: &mut Evaluator, samples: &[Sample]) -> (BTreeMap<Pair, Interaction>, Vec<Features>) {
    let scores: Vec<i32> = samples.iter().map(|sample| evaluator.score(&sample.position)).collect();
    let (net, mut pairs, mut all_features) = (evaluator.net(), BTreeMap::<Pair, Interaction>::new(), Vec::new());
    let usual = Usual::of(net);
    for (number, Sample { position, .. }) in samples.iter().enumerate() {
        let (circuit, mut features, mut present) = (Circuit::of(net, &usual, position), [0; 2], Vec::new());
        for (feature, color) in (0..FEATURES.len()).flat_map(|feature| Color::ALL.map(|color| (feature, color))) {
            let is_its = |input: &&Input| input.holding.color == color && (FEATURES[feature].holds)(input.holding.fact);
            let facts: Vec<&Input> = circuit.inputs.iter().filter(is_its).collect();
            features[color as usize] |= u64::from(!facts.is_empty()) << feature;
            present.extend((!facts.is_empty()).then_some((feature, color, facts)));
        }
        for (at, (first, color, a)) in present.iter().enumerate() {
            // Two features of one topic are often two names for one thing.
            for (second, owner, b) in present[at..].iter().filter(|(.., b)| topic(a) != topic(b)) {
                let loss = |facts: &[&Input]| circuit.loss_without(facts, [a[0].first, b[0].first]);
                let cp = (loss(a) + loss(b) - loss(&[&a[..], b].concat()))
                    * if *color == position.turn() { 1.0 } else { -1.0 };
                let tally =
                    pairs.entry(Pair { features: [*first, *second], is_second_enemys: color != owner }).or_default();
                (tally.cases, tally.topics) = (tally.cases + 1, [topic(a), topic(b)]);
                tally.cp += f64::from(cp);
                tally.squared_cp += f64::from(cp * cp);
                for (example, size) in tally.examples.iter_mut().zip([-cp, cp]) {
                    let merit = (size > 0.0, color.is_white() && scores[number].abs() < LEVEL_CP, size);
                    if merit > example.merit {
                        *example = Example::of(position, number, merit, [a[0], b[0]]);
                    }
                }
            }
        }
        all_features.push(features);
    }
    (pairs, all_features)
}

fn topic(facts: &[&Input]) -> &'static str {
    facts[0].holding.fact.kind.topic().name()
}

impl Example {
    fn of(position: &Position, sample: usize, merit: (bool, bool, f32), facts: [&Input; 2]) -> Self {
        let [(first, a), (second, b)] = facts.map(|fact| sentence(position, &fact.holding));
        let subjects: Bitboard = facts.iter().filter_map(|fact| fact.holding.subject).collect();
        Self { merit, sample, sentences: [first, second], squares: subjects | (a | b) & position.occupied() }
    }
}
