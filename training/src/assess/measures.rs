//! What a net gets right about a sample of data, as it plays: in integers, and without a search.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use flenn::ODDS_CP;
use flenn::{Evaluator, Net};
use flenn_rules::{Move, Position};
use rayon::prelude::*;
use serde::Serialize;

use crate::fit::{Recipe, ScoreSample, Shuffle, is_rated_puzzle};
use crate::lesson::Lesson;

/// Positions taken from one game.
const EACH: usize = 8;
/// Reading a score term by term is slow.
const MOST_READINGS: usize = 1000;

#[derive(Clone, Copy, Serialize)]
pub struct Mean {
    value: f64,
    cases: usize,
}

impl Mean {
    fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let (sum, cases) = values.into_iter().fold((0.0, 0), |(sum, cases), value| (sum + value, cases + 1));
        (cases > 0).then(|| Self { value: sum / cases as f64, cases })
    }
}

/// docs/fitting.md defines each. One that the data has no labels for is left out.
#[derive(Default, Serialize)]
pub struct Measures {
    #[serde(flatten)]
    means: BTreeMap<&'static str, Mean>,
    /// Always empty, since facts are exact.
    motif_auc: BTreeMap<&'static str, Mean>,
}

struct Bench<'a> {
    net: &'a Arc<Net>,
    shards: &'a [PathBuf],
    count: usize,
    wants: &'a (dyn Fn(&Lesson) -> bool + Sync),
    measures: Measures,
}

struct Puzzle {
    start: Position,
    solution: Vec<Move>,
    rating: Option<u16>,
}

impl Measures {
    pub fn take(
        net: &Arc<Net>,
        shards: &[PathBuf],
        count: usize,
        wants: &(dyn Fn(&Lesson) -> bool + Sync),
    ) -> anyhow::Result<Self> {
        let mut bench = Bench { net, shards, count, wants, measures: Self::default() };
        bench.scores()?;
        bench.moves()?;
        bench.puzzles()?;
        bench.readings()?;
        Ok(bench.measures)
    }

    pub fn rows(&self) -> Vec<(String, String)> {
        let shown = |Mean { value, cases }: &Mean| match *value {
            ..0.1 => format!("{value:.5} ({cases})"),
            ..10.0 => format!("{value:.3} ({cases})"),
            _ => format!("{value:.0} ({cases})"),
        };
        self.means.iter().map(|(name, mean)| (name.replace('_', " "), shown(mean))).collect()
    }
}

impl Bench<'_> {
    /// What `see` makes of a sample of the lessons that pass `keep`.
    fn map_samples<S: Sync, T: Send>(
        &self,
        keep: impl Fn(&Lesson) -> bool,
        make: impl FnMut(&Lesson, usize, &Position) -> Option<S>,
        see: impl Fn(&mut Evaluator, usize, &S) -> T + Sync + Send,
    ) -> anyhow::Result<Vec<T>> {
        let samples = Shuffle::new(self.shards, 0).draw(self.count, EACH, |at| keep(at) && (self.wants)(at), make)?;
        let (net, numbered) = (self.net, samples.par_iter().enumerate().with_min_len(64));
        Ok(numbered.map_init(|| Evaluator::new(Arc::clone(net)), |net, (at, sample)| see(net, at, sample)).collect())
    }

    fn note(&mut self, name: &'static str, values: impl IntoIterator<Item = impl Into<f64>>) {
        self.measures.means.extend(Mean::of(values.into_iter().map(Into::into)).map(|mean| (name, mean)));
    }

    fn scores(&mut self) -> anyhow::Result<()> {
        let recipe = Recipe::default();
        let error = |evaluator: &mut Evaluator, _, sample: &ScoreSample| {
            let expected = 1.0 / (1.0 + (-evaluator.score(&sample.position) as f32 / ODDS_CP).exp());
            (expected - sample.targets(&recipe, None)[0]).powi(2)
        };
        let errors =
            self.map_samples(|_| true, |lesson, ply, position| ScoreSample::of(lesson, ply, position, &recipe), error)?;
        self.note("score_error", errors);
        Ok(())
    }

    fn moves(&mut self) -> anyhow::Result<()> {
        let matches = self.map_samples(
            |lesson| !lesson.heading.puzzle,
            |lesson, ply, position| Some((*position, lesson.labels[ply].best?)),
            |evaluator, _, &(position, best)| first_choices(evaluator, &position).map(|choice| choice == Some(best)),
        )?;
        self.note("move_match", matches.iter().map(|found| found[0]));
        self.note("move_match_at_a_glance", matches.iter().map(|found| found[1]));
        Ok(())
    }

    fn puzzles(&mut self) -> anyhow::Result<()> {
        let puzzle = |lesson: &Lesson, ply, start: &Position| {
            let rating = lesson.heading.rating.filter(|_| is_rated_puzzle(lesson));
            (ply == 0 && !lesson.moves.is_empty()).then(|| Puzzle {
                start: *start,
                solution: lesson.moves.clone(),
                rating,
            })
        };
        let solve = |evaluator: &mut Evaluator, _, Puzzle { start, solution, rating }: &Puzzle| {
            let is_mate = solution.iter().fold(*start, |position, &mv| position.play(mv)).outcome().is_some();
            let ratings = rating.and_then(|rating| Some([rating.into(), evaluator.puzzle_rating(start, solution)?]));
            (first_choices(evaluator, start).map(|choice| choice == Some(solution[0])), is_mate, ratings)
        };
        let solved = self.map_samples(|lesson| lesson.heading.puzzle, puzzle, solve)?;
        let not_mates = || solved.iter().filter(|(_, is_mate, _)| !is_mate);
        self.note("puzzle_match", solved.iter().map(|(found, ..)| found[0]));
        self.note("non_mate_puzzle_match", not_mates().map(|(found, ..)| found[0]));
        self.note("non_mate_puzzle_match_at_a_glance", not_mates().map(|(found, ..)| found[1]));
        let ratings = || solved.iter().filter_map(|&(.., ratings)| ratings);
        let middle = Mean::of(ratings().map(|[real, _]| real)).map_or(0.0, |mean| mean.value);
        self.note("rating_error", ratings().map(|[real, predicted]| (real - predicted).abs()));
        self.note("rating_error_of_the_mean", ratings().map(|[real, _]| (real - middle).abs()));
        Ok(())
    }

    fn readings(&mut self) -> anyhow::Result<()> {
        let read = |evaluator: &mut Evaluator, number: usize, position: &Position| {
            (number < MOST_READINGS).then(|| share_of_five(evaluator, position)).flatten()
        };
        let shares = self.map_samples(|_| true, |_, _, position| Some(*position), read)?;
        self.note("share_of_five_labels", shares.into_iter().flatten());
        Ok(())
    }
}

/// The first choice of the forest, and of the policy.
fn first_choices(evaluator: &mut Evaluator, position: &Position) -> [Option<Move>; 2] {
    [evaluator.possibilities(position), evaluator.policy(position)].map(|moves| moves.first().map(|&(mv, _)| mv))
}

/// With material set aside: the five largest facts' share of the sizes of all.
fn share_of_five(evaluator: &mut Evaluator, position: &Position) -> Option<f64> {
    let facts = flenn_explain::read(evaluator, position, &[]).ok()?.facts;
    let sizes: Vec<f64> = facts.iter().filter(|fact| fact.topic != "material").map(|fact| fact.cp.abs()).collect();
    Some(sizes.iter().take(5).sum::<f64>() / sizes.iter().sum::<f64>()).filter(|share| share.is_finite())
}
