//! Threads that read shards and prepare batches ahead of the training, in bounded memory.

use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Scope;

use anyhow::Context;
use fastrand::Rng;
use flenn::Evaluator;

use super::data::is_held_out;
use super::hindsight;
use super::job::Plan;
use super::samples::{Chunk, MotifSample, MoveSample, ScoreSample};
use super::shuffle::Shuffle;
use crate::lesson::Lesson;

/// A thread draws each batch from this many batches' worth of positions.
const POOL_BATCHES: usize = 12;
/// One visit to a game takes one position in this many, so that a pool holds many games.
const STRIDE: u8 = 3;
/// The curriculum lets through one in this many of the lessons that are not yet due, so that the pools can always be
/// filled.
const ONE_EARLY_IN: u8 = 30;

pub struct Loader {
    queues: Vec<Receiver<anyhow::Result<Vec<Chunk>>>>,
    turn: usize,
}

impl Loader {
    /// The threads end when the loader is dropped.
    pub fn start<'s>(scope: &'s Scope<'s, '_>, plan: &'s Plan, threads: usize, first_step: u64) -> Self {
        let mut seeds = Rng::with_seed(u64::from(plan.recipe.seed) << 32 ^ first_step);
        let queues = (0..threads as u64).map(|thread| {
            let (sender, queue) = sync_channel(2);
            let mut rng = seeds.fork();
            let mut source = Source {
                plan,
                parent: plan.parent.clone().map(Evaluator::new),
                lessons: Shuffle::new(&plan.data.shards, rng.u64(..)),
                rng,
                scores: Pool::new(plan.score_batch),
                moves: Pool::new(plan.move_batch),
                motifs: Pool::new(plan.motif_batch),
            };
            let steps = (first_step + thread..plan.recipe.steps).step_by(threads);
            scope.spawn(move || steps.into_iter().all(|step| sender.send(source.step(step)).is_ok()));
            queue
        });
        Self { queues: queues.collect(), turn: 0 }
    }

    /// Takes from the threads in turn, so a run can be repeated.
    pub fn next(&mut self) -> anyhow::Result<Vec<Chunk>> {
        let queue = &self.queues[self.turn % self.queues.len()];
        self.turn += 1;
        queue.recv().context("a loading thread stopped")?
    }
}

struct Pool<T> {
    samples: Vec<T>,
    batch: usize,
}

impl<T> Pool<T> {
    fn new(batch: usize) -> Self {
        Self { samples: Vec::new(), batch }
    }

    fn is_low(&self) -> bool {
        self.samples.len() < self.batch * POOL_BATCHES
    }

    fn draw(&mut self, rng: &mut Rng) -> Vec<T> {
        (0..self.batch).map(|_| self.samples.swap_remove(rng.usize(..self.samples.len()))).collect()
    }
}

struct Source<'a> {
    plan: &'a Plan,
    parent: Option<Evaluator>,
    lessons: Shuffle<'a>,
    rng: Rng,
    scores: Pool<ScoreSample>,
    moves: Pool<MoveSample>,
    motifs: Pool<MotifSample>,
}

impl Source<'_> {
    fn step(&mut self, step: u64) -> anyhow::Result<Vec<Chunk>> {
        let Plan { recipe, chunk, named, .. } = self.plan;
        while self.scores.is_low() || self.moves.is_low() || self.motifs.is_low() {
            self.top_up(step as f64 / recipe.steps as f64)?;
        }
        let (mut chunks, parent) = (Vec::new(), &mut self.parent);
        let scores = self.scores.draw(&mut self.rng);
        chunks.extend(scores.chunks(*chunk).map(|samples| Chunk::of_scores(samples, recipe, parent.as_mut())));
        chunks.extend(self.moves.draw(&mut self.rng).chunks(*chunk).map(Chunk::of_moves));
        chunks.extend(self.motifs.draw(&mut self.rng).chunks(*chunk).map(|samples| Chunk::of_motifs(samples, named)));
        Ok(chunks)
    }

    /// Offers one lesson to whichever pools are low.
    fn top_up(&mut self, progress: f64) -> anyhow::Result<()> {
        let Self { plan: Plan { recipe, data, .. }, rng, scores, moves, motifs, .. } = self;
        let offer = |mut lesson: Lesson| {
            let is_due = !recipe.curriculum || is_due(&lesson, progress) || rng.u8(..ONE_EARLY_IN) == 0;
            let wants = [scores.is_low(), moves.is_low() && is_due, motifs.is_low()];
            if is_held_out(&lesson) || wants == [false; 3] {
                return Ok(());
            }
            if wants[0] && recipe.hindsight > 0.0 {
                hindsight::revise(&mut lesson, recipe.hindsight)?;
            }
            lesson.replay(|ply, position| {
                // All of a puzzle's positions are taken, since the games' positions far outnumber them.
                if lesson.heading.puzzle || rng.u8(..STRIDE) == 0 {
                    scores.samples.extend(wants[0].then(|| ScoreSample::of(&lesson, ply, position, recipe)).flatten());
                    moves.samples.extend(wants[1].then(|| MoveSample::of(&lesson, ply, position, recipe)).flatten());
                    motifs.samples.extend(wants[2].then(|| MotifSample::of(&lesson, ply, position)));
                }
                Ok(())
            })
        };
        if !self.lessons.visit(offer)? {
            self.lessons = Shuffle::new(&data.shards, self.rng.u64(..));
        }
        Ok(())
    }
}

/// The curriculum: puzzles of a rising rating for the first third of the run, and then whole games as well.
fn is_due(lesson: &Lesson, progress: f64) -> bool {
    const PUZZLES_UNTIL: f64 = 1.0 / 3.0;
    let hardest = 1000.0 + 2000.0 * progress / PUZZLES_UNTIL;
    progress >= PUZZLES_UNTIL || lesson.heading.puzzle && f64::from(lesson.heading.rating.unwrap_or(1500)) <= hardest
}

#[cfg(test)]
mod tests {
    use flenn_rules::{Game, Rules};

    use super::*;

    #[test]
    fn the_curriculum_goes_from_easy_puzzles_to_hard_ones_to_games() {
        let game = Lesson::of_game(&Game::new(Rules::chess().start()), [], None);
        let [easy, hard] = [900, 2500].map(|rating| {
            let mut puzzle = game.clone();
            (puzzle.heading.puzzle, puzzle.heading.rating) = (true, Some(rating));
            puzzle
        });
        let due = |progress| [&easy, &hard, &game].map(|lesson| is_due(lesson, progress));
        assert_eq!([due(0.0), due(0.3), due(0.5)], [[true, false, false], [true, true, false], [true; 3]]);
    }
}
