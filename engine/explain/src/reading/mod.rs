//! The score taken apart: each node's truth, and its share in centipawns.

mod concepts;
mod labels;
mod naming;

use std::collections::HashMap;

use flenn::layers::{
    CENTIPAWN, FULL_CONTROL, Facts, Gate, PATTERNS, Part, Real, STANDING_CENTIPAWN, Standing, WIDTH,
    material_difference, material_sign, stage, white_control,
};
use flenn::{Evaluator, KnownEnding, MAX_SCORE, Net};
use flenn_rules::{Color, General, Position, Role, Square, excerpt, role_name};

use labels::Meaning;
pub use naming::name_patterns;

/// A score with its reasons: `bias` and the terms add up to `cp`, but for rounding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Centipawns for the side to move.
    pub cp: i32,
    /// The part that no node accounts for.
    pub bias: f64,
    /// Every square, pattern and gate, each extra piece, each count of a variant, and any known ending; the largest share first.
    pub terms: Vec<Term>,
}

/// One node's share in a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Term {
    /// Its name, the same in every position: `square.e4`, `pattern.own.17`, `and.enemy.5`, `standing.own.0.0`.
    pub node: String,
    /// What it is about, in words that related nodes share. A gate that has left its truth at rest has the label
    /// of the input that moved it.
    pub label: String,
    /// The same in full: for a gate, both its inputs and its logic.
    pub detail: String,
    /// From zero to one.
    pub truth: f64,
    /// Centipawns for the side to move, counted from the node's truth at rest.
    pub cp: f64,
    /// The squares that the label is about.
    pub squares: Vec<Square>,
}

/// Why a node could not be forced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadingError {
    /// No term has this name.
    #[error("no node is named '{0}': names look like square.e4, pattern.own.17 or xor.enemy.5")]
    UnknownNode(String),
    /// The truth is out of range.
    #[error("the truth of {0} must be from 0 to 1, not {1}")]
    NoTruth(String, f64),
}

struct Reader<'a> {
    net: &'a Net,
    facts: Facts,
    mover: Color,
    /// The centipawns in one unit of a weight of the board.
    unit: f64,
    /// The forced truths that no node has taken yet.
    forced: HashMap<&'a str, f64>,
    terms: Vec<Term>,
}

/// The score as a sum of named terms. Each of `forced` gives a node, by its name, a truth from zero to one; the gates
/// over it follow.
pub fn read(evaluator: &mut Evaluator, position: &Position, forced: &[(String, f64)]) -> Result<Reading, ReadingError> {
    let (patterns, net) = (evaluator.patterns(position), evaluator.net());
    if let Some((node, truth)) = forced.iter().find(|(_, truth)| !(0.0..=1.0).contains(truth)) {
        return Err(ReadingError::NoTruth(excerpt(node), *truth));
    }
    let mut reader = Reader {
        net,
        facts: Facts::of(position),
        mover: position.turn(),
        unit: f64::from(material_sign::<General>(position)) / f64::from(CENTIPAWN),
        forced: forced.iter().map(|(node, truth)| (node.as_str(), *truth)).collect(),
        terms: Vec::new(),
    };
    reader.read_material(position);
    reader.read_squares(position);
    reader.read_motifs(position, patterns);
    reader.read_standing(position);
    let gates = Gate::ALL.iter().zip(&stage_weights(net, &reader.facts)[1..]);
    let at_rest: f64 = gates.flat_map(|(gate, worths)| worths.map(|worth| gate.at_rest() * f64::from(worth))).sum();
    let bias = (f64::from(net.values(Part::StageBias)[stage(&reader.facts)]) + at_rest) * reader.unit;
    reader.read_ending(position, bias);
    if let Some(node) = reader.forced.keys().min() {
        return Err(ReadingError::UnknownNode(excerpt(node)));
    }

    let mut terms = reader.terms;
    terms.sort_by(|a, b| b.cp.abs().total_cmp(&a.cp.abs()));
    limit_labels(&mut terms);
    let sum = bias + terms.iter().map(|term| term.cp).sum::<f64>();
    let capped = sum.clamp((-MAX_SCORE).into(), MAX_SCORE.into());
    Ok(Reading { cp: (capped + 0.5).floor() as i32, bias: bias + capped - sum, terms })
}

/// No label covers more than a twentieth of the nodes: beyond that, the smallest terms use their details as labels.
fn limit_labels(terms: &mut [Term]) {
    let (mut counts, most) = (HashMap::<String, usize>::new(), terms.len() / 20);
    for term in terms {
        let count = counts.entry(term.label.clone()).or_default();
        *count += 1;
        if *count > most {
            term.label.clone_from(&term.detail);
        }
    }
}

impl Reader<'_> {
    /// Adds a term, and returns its truth: `computed`, unless it is forced.
    fn add(&mut self, node: String, meaning: Meaning, computed: f64, cp_at: impl Fn(f64) -> f64) -> f64 {
        let truth = self.forced.remove(node.as_str()).unwrap_or(computed);
        let squares = meaning.squares.into_iter().collect();
        // Adding zero turns a negative zero into a plain one.
        self.terms.push(Term {
            node,
            label: meaning.label,
            detail: meaning.detail,
            truth,
            cp: cp_at(truth) + 0.0,
            squares,
        });
        truth
    }

    fn read_material(&mut self, position: &Position) {
        let weights = &self.net.values(Part::Material)[stage(&self.facts) * 6..];
        for ((role, count), &weight) in Role::ALL.into_iter().zip(material_difference::<General>(position)).zip(weights)
        {
            let (side, color) = if count > 0 { ("own", self.mover) } else { ("enemy", !self.mover) };
            let worth = f64::from(i32::from(weight) * count.signum() * (CENTIPAWN / STANDING_CENTIPAWN)) * self.unit;
            for copy in 0..count.abs() {
                let node = format!("material.{side}.{}.{copy}", role_name(role));
                self.add(node, labels::of_material(position, role, color), 1.0, |truth| truth * worth);
            }
        }
    }

    fn read_squares(&mut self, position: &Position) {
        let span = f64::from(2 * FULL_CONTROL);
        let weights = self.net.square_weights(&self.facts);
        for square in Square::ALL {
            let at = square.to_usize();
            let control = white_control(self.facts.contact_at(square)) * self.mover.fold_wb(1, -1);
            let importance = f64::from(weights[at]) * self.unit * span;
            let meaning = labels::of_square(position, square);
            let truth = 0.5 + f64::from(control) / span;
            self.add(format!("square.{square}"), meaning, truth, |truth| (truth - 0.5) * importance);
        }
    }

    fn read_motifs(&mut self, position: &Position, mut patterns: Vec<f64>) {
        let (weights, unit) = (stage_weights(self.net, &self.facts), self.unit);
        let (meanings, words): (Vec<_>, Vec<_>) =
            labels::of_patterns(self.net, position, &self.facts).into_iter().unzip();
        let name = |kind: &str, at: usize| format!("{kind}.{}.{}", ["own", "enemy"][at / WIDTH], at % WIDTH);
        for (at, truth) in patterns.iter_mut().enumerate() {
            let worth = f64::from(weights[0][at]) * unit;
            *truth = self.add(name("pattern", at), meanings[at].clone(), *truth, |truth| truth * worth);
        }
        for gate in Gate::ALL {
            let (kind, word) = labels::of_gate(gate);
            for first in 0..PATTERNS {
                let second = (first + gate.offset()) % PATTERNS;
                let truth = gate.apply(&Real, &patterns[first], &patterns[second]);
                // Two patterns that begin alike are told apart by their second features.
                let [left, right] = [first, second]
                    .map(|at| if words[first] == words[second] { &meanings[at].detail } else { &words[at] });
                let detail = format!("({left}) {word} ({right})");
                let deciding = if gate.follows_second(patterns[first], patterns[second]) { second } else { first };
                let label = if truth == gate.at_rest() { &detail } else { &meanings[deciding].label }.clone();
                let meaning = Meaning { label, detail, squares: meanings[first].squares | meanings[second].squares };
                let worth = f64::from(weights[1 + gate as usize][first]) * unit;
                self.add(name(kind, first), meaning, truth, |truth| (truth - gate.at_rest()) * worth);
            }
        }
    }

    /// Adds a term for a known ending, worth the difference between its known score and the sum of the other terms.
    fn read_ending(&mut self, position: &Position, bias: f64) {
        let sum = bias + self.terms.iter().map(|term| term.cp).sum::<f64>();
        let Some(ending) = KnownEnding::of::<General>(position, (sum + 0.5).floor() as i32) else { return };
        let meaning =
            Meaning { label: ending.name.to_owned(), detail: ending.name.to_owned(), squares: position.occupied() };
        self.add("ending".to_owned(), meaning, 1.0, |truth| truth * (f64::from(ending.cp) - sum));
    }

    fn read_standing(&mut self, position: &Position) {
        for (what, color) in Standing::all().flat_map(|what| Color::ALL.map(|color| (what, color))) {
            let counter = what.counter() + color as usize;
            let worth = f64::from(self.net.standing_weights(self.mover)[counter]) / f64::from(STANDING_CENTIPAWN);
            let side = if color == self.mover { "own" } else { "enemy" };
            for copy in 0..self.facts.standing_count(counter) {
                let meaning = labels::of_standing(position, what, color);
                self.add(format!("standing.{side}.{}.{copy}", counter / 2), meaning, 1.0, |truth| truth * worth);
            }
        }
    }
}

fn stage_weights<'a>(net: &'a Net, facts: &Facts) -> &'a [[i16; PATTERNS]] {
    &net.values(Part::Worth).as_chunks().0[6 * stage(facts)..][..6]
}
