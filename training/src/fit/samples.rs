//! What a position teaches, and batches of such lessons.

use flenn::Evaluator;
use flenn::ODDS_CP;
use flenn::layers::{INPUTS, TRAIT_ROWS};
use flenn::torch::{Batch, MoveBatch};
use flenn_formats::Judgement;
use flenn_rules::{General, Move, Position};
use flenn_tactics::Motif;

use super::backprop::TransposedBags;
use super::recipe::Recipe;
use crate::lesson::Lesson;

/// A second, flatter curve, on which a rook up and a queen up still differ.
pub const WIDE_ODDS_CP: f32 = 800.0;
/// Motifs are rare, so a position with one counts for this many without.
const PRESENT_WEIGHT: f32 = 3.0;
/// And this many if it is the theme of its puzzle.
const THEME_WEIGHT: f32 = 9.0;

pub fn is_rated_puzzle(lesson: &Lesson) -> bool {
    lesson.heading.puzzle && lesson.heading.rating.is_some()
}

#[derive(Clone, Copy)]
pub struct ScoreSample {
    pub position: Position,
    cp: Option<f32>,
    points: Option<f32>,
}

impl ScoreSample {
    /// Only a quiet position teaches its score: the search never trusts the net in the middle of an exchange.
    pub fn of(lesson: &Lesson, ply: usize, position: &Position, recipe: &Recipe) -> Option<Self> {
        let label = lesson.labels[ply];
        let is_quiet = label.best.is_none_or(|best| !position.is_noisy(best))
            && !position.must_defend::<General>()
            && position.sudden_win::<General>().is_none();
        let is_unscored_end = label.score.is_none() && ply > 0 && ply == lesson.moves.len();
        let (cp, points) = (label.score.map(f32::from), lesson.points(position.turn()));
        let is_labelled = cp.is_some() || points.is_some() || recipe.parent_share > 0.0;
        (is_quiet && !is_unscored_end && is_labelled && position.verdict().is_none()).then_some(Self {
            position: *position,
            cp,
            points,
        })
    }

    /// The expected points, the same on the flatter curve, and the weight of that. A parent's score stands in for a
    /// missing one.
    pub fn targets(&self, recipe: &Recipe, parent: Option<&mut Evaluator>) -> [f32; 3] {
        let parents = parent.filter(|_| recipe.parent_share > 0.0).map(|parent| parent.score(&self.position) as f32);
        let blend = |first: Option<f32>, second: Option<f32>, share: f32| match (first, second) {
            (Some(first), Some(second)) => Some(first + (second - first) * share),
            _ => first.or(second),
        };
        let expected = |odds_cp: f32| {
            let curve = |cp: f32| 1.0 / (1.0 + (-cp / odds_cp).exp());
            blend(self.cp.map(curve), parents.map(curve), recipe.parent_share)
        };
        let (points, wide) = (blend(expected(ODDS_CP), self.points, recipe.result_share), expected(WIDE_ODDS_CP));
        [points.unwrap_or(0.5), wide.unwrap_or(0.5), wide.is_some().into()]
    }
}

#[derive(Clone, Copy)]
pub struct MoveSample {
    pub position: Position,
    pub best: Move,
    /// More for a move that an annotator praised.
    pub weight: f32,
}

impl MoveSample {
    pub fn of(lesson: &Lesson, ply: usize, position: &Position, recipe: &Recipe) -> Option<Self> {
        let label = lesson.labels[ply];
        let best = label.best.filter(|&best| position.is_legal(best))?;
        let is_played = lesson.moves.get(ply) == Some(&best);
        let is_weak = lesson.rating_of(position.turn()).is_some_and(|rating| rating < recipe.least_rating);
        let weight = match lesson.judgement(ply).filter(|_| is_played) {
            Some(Judgement::Brilliant) => 4.0,
            Some(Judgement::Good) => 2.0,
            Some(Judgement::Dubious) => 0.5,
            _ => 1.0,
        };
        (!is_played || !is_weak).then_some(Self { position: *position, best, weight })
    }
}

#[derive(Clone, Copy)]
pub struct MotifSample {
    position: Position,
    /// A bit for each of [`Motif::ALL`] that is a theme of the puzzle.
    themes: u32,
    is_solvers_turn: bool,
}

impl MotifSample {
    pub fn of(lesson: &Lesson, ply: usize, position: &Position) -> Self {
        let is_theme = |motif: &Motif| {
            motif.theme().is_some_and(|theme| lesson.heading.themes.iter().any(|name| name == theme.name()))
        };
        let themes = Motif::ALL.into_iter().filter(is_theme).map(|motif| 1 << motif as u32).sum();
        Self { position: *position, themes, is_solvers_turn: ply.is_multiple_of(2) }
    }
}

/// As much of a step as one thread works on at once.
pub enum Chunk {
    Scores {
        positions: Batch,
        inputs: TransposedBags,
        /// Three for each position.
        targets: Vec<f32>,
    },
    Moves {
        moves: MoveBatch,
        traits: TransposedBags,
        /// For each position, the number of its best move in the whole chunk.
        best: Vec<i64>,
        weights: Vec<f32>,
    },
    Motifs {
        positions: Batch,
        inputs: TransposedBags,
        /// For each viewer and named pattern: its weight if the motif is there, else zero.
        present: Vec<f32>,
    },
}

impl Chunk {
    pub fn of_scores(samples: &[ScoreSample], recipe: &Recipe, mut parent: Option<&mut Evaluator>) -> Self {
        let targets = samples.iter().flat_map(|sample| sample.targets(recipe, parent.as_deref_mut())).collect();
        let (positions, inputs) = batch_of(samples.iter().map(|sample| &sample.position));
        Self::Scores { positions, inputs, targets }
    }

    pub fn of_moves(samples: &[MoveSample]) -> Self {
        let (mut moves, mut best) = (MoveBatch::default(), Vec::new());
        for sample in samples {
            let legal = sample.position.legal_moves();
            best.push((moves.owners().len() + legal.iter().position(|&mv| mv == sample.best).unwrap_or(0)) as i64);
            moves.push(&sample.position, legal.iter().copied());
        }
        let traits = TransposedBags::of(&moves.traits, TRAIT_ROWS);
        Self::Moves { moves, traits, best, weights: samples.iter().map(|sample| sample.weight).collect() }
    }

    pub fn of_motifs(samples: &[MotifSample], motifs: &[Motif]) -> Self {
        let mut present = Vec::new();
        for MotifSample { position, themes, is_solvers_turn } in samples {
            for (viewer, is_solver) in [(position.turn(), *is_solvers_turn), (!position.turn(), !is_solvers_turn)] {
                present.extend(motifs.iter().map(|&motif| {
                    let is_theme = is_solver && themes >> motif as u32 & 1 == 1;
                    f32::from(motif.squares(position, viewer).any())
                        * if is_theme { THEME_WEIGHT } else { PRESENT_WEIGHT }
                }));
            }
        }
        let (positions, inputs) = batch_of(samples.iter().map(|sample| &sample.position));
        Self::Motifs { positions, inputs, present }
    }
}

fn batch_of<'a>(positions: impl Iterator<Item = &'a Position>) -> (Batch, TransposedBags) {
    let mut batch = Batch::default();
    positions.for_each(|position| batch.push(position));
    let inputs = TransposedBags::of(&batch.inputs, INPUTS);
    (batch, inputs)
}
