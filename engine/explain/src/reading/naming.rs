//! Finds what each learned pattern is about, from its weights and from the positions that fire it.
//!
//! A feature's claim on a pattern is the evidence that it adds, times its covariance with the pattern's truth. So it must
//! both push the pattern and be there when the pattern fires.

use std::collections::HashMap;

use flenn::layers::{Facts, INPUTS, Input, Part, WIDTH};
use flenn::{Evaluator, Net};
use flenn_rules::{Position, Role};

use super::concepts::{ASPECTS, Concept, Feature, Topic};

/// A cap, so that no single label covers much of the net.
const MOST_PATTERNS_A_LABEL: usize = 8;
/// A missing feature is discounted, since a label about something present is easier to read.
const CLAIM_OF_A_LACK: f32 = 0.5;

/// A count of pieces is discounted, since nearly every pattern correlates with one.
const CLAIM_OF_A_NUMBER: f32 = 0.25;

/// How often each fact held, and how true each pattern was then.
struct Tally {
    views: f32,
    truths: [f32; WIDTH],
    counts: Vec<f32>,
    truths_with: Vec<[f32; WIDTH]>,
}

impl Tally {
    fn of(evaluator: &mut Evaluator, positions: &[Position]) -> Self {
        let mut tally = Self {
            views: 0.0,
            truths: [0.0; WIDTH],
            counts: vec![0.0; INPUTS],
            truths_with: vec![[0.0; WIDTH]; INPUTS],
        };
        for position in positions {
            let (facts, patterns) = (Facts::of(position), evaluator.patterns(position));
            for (truths, viewer) in patterns.chunks(WIDTH).zip([position.turn(), !position.turn()]) {
                let add = |sums: &mut [f32; WIDTH]| sums.iter_mut().zip(truths).for_each(|(sum, &t)| *sum += t as f32);
                tally.views += 1.0;
                add(&mut tally.truths);
                facts.for_each_row(|rows, _| {
                    tally.counts[rows[viewer as usize]] += 1.0;
                    add(&mut tally.truths_with[rows[viewer as usize]]);
                });
            }
        }
        tally
    }

    /// The evidence of `rows` for each pattern, in all and over how many facts.
    fn evidence(&self, net: &Net, rows: &[usize]) -> ([f32; WIDTH], f32) {
        let (mut sums, table) = ([0.0; WIDTH], net.values(Part::Evidence).as_chunks::<WIDTH>().0);
        for &row in rows {
            sums.iter_mut().zip(table[row]).for_each(|(sum, weight)| *sum += f32::from(weight) * self.counts[row]);
        }
        (sums, rows.iter().map(|&row| self.counts[row]).sum())
    }

    /// For each pattern, the feature with the right sign and its claim. `piece` holds the rows of its kind of piece.
    fn claims(&self, net: &Net, feature: Feature, piece: &[usize]) -> impl Iterator<Item = (usize, Feature, f32)> {
        let (rows, mut others): (Vec<usize>, Vec<usize>) = piece.iter().partition(|&&row| feature.covers(row));
        let block = |row: usize| Input::of(row).as_ref().map(std::mem::discriminant);
        others.retain(|&row| rows.first().is_some_and(|&first| block(row) == block(first)));
        // Being on the board brings all of a piece's rows with it; any other aspect replaces one row by another.
        let (with, count) = self.evidence(net, if feature.aspect == 0 { piece } else { &rows });
        let count = if feature.aspect == 0 { self.evidence(net, &rows).1 } else { count };
        let (without, other_count) = self.evidence(net, &others);
        (0..WIDTH).map(move |pattern| {
            let push = with[pattern] / count.max(1.0) - without[pattern] / other_count.max(1.0);
            let together: f32 = rows.iter().map(|&row| self.truths_with[row][pattern]).sum();
            let covariance = together - count * self.truths[pattern] / self.views.max(1.0);
            let is_lacking = push < 0.0;
            let push = if feature.aspect == 0 { push * CLAIM_OF_A_NUMBER } else { push };
            (
                pattern,
                Feature { is_lacking, ..feature },
                push * covariance * if is_lacking { CLAIM_OF_A_LACK } else { 1.0 },
            )
        })
    }
}

/// The table of [`Part::Concepts`] for the patterns as they fire in `positions`: the first and second concept of each.
/// Patterns that were taught a motif keep it.
pub fn name_patterns(evaluator: &mut Evaluator, positions: &[Position]) -> [[i16; 2]; WIDTH] {
    let (tally, net, mut claims) = (Tally::of(evaluator, positions), evaluator.net(), Vec::new());
    for (role, is_enemy) in Role::ALL.into_iter().flat_map(|role| [(role, false), (role, true)]) {
        let is_of_piece = |&row: &usize| tally.counts[row] > 0.0 && Input::of(row).and_then(Input::role) == Some(role);
        let piece: Vec<usize> = (usize::from(is_enemy)..INPUTS).step_by(2).filter(is_of_piece).collect();
        for aspect in 0..ASPECTS.len() {
            let feature = Feature { role, is_enemy, aspect, is_lacking: false };
            if piece.iter().any(|&row| feature.covers(row)) {
                claims.extend(tally.claims(net, feature, &piece));
            }
        }
    }
    claims.sort_by(|a, b| b.2.total_cmp(&a.2));

    let mut codes = [[0; 2]; WIDTH];
    net.named_patterns().for_each(|(pattern, motif)| codes[pattern] = [Concept::Named(motif).code(); 2]);
    let mut users: HashMap<(Role, Topic), usize> = HashMap::new();
    for (pattern, feature, _) in claims {
        let users = users.entry((feature.role, ASPECTS[feature.aspect].topic)).or_default();
        let [first, second] = &mut codes[pattern];
        if *first == 0 && *users < MOST_PATTERNS_A_LABEL {
            (*first, *users) = (Concept::Learned(feature).code(), *users + 1);
        } else if *second == 0 {
            *second = Concept::Learned(feature).code();
        }
    }
    codes
}
