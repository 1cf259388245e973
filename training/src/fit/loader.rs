//! Threads that take lessons from the supply and prepare batches ahead of the training, in bounded memory.
//!
//! The positions of one game are too alike to share a batch. So each thread keeps many lessons open, and a visit to one
//! takes only a few of its positions, until each has been taken once.

use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Scope;

use anyhow::{Context, ensure};
use fastrand::Rng;
use flenn::Evaluator;
use flenn_rules::Position;

use super::data::share_of;
use super::hindsight;
use super::job::Plan;
use super::samples::{Chunk, MoveSample, ScoreSample};
use super::supply::Lessons;
use crate::lesson::Lesson;

/// A thread draws each batch from this many batches' worth of positions.
const POOL_BATCHES: usize = 4;
/// The most positions and side lines in the lessons that are open, over all threads, unless the recipe says.
const OPEN_ROWS: u32 = 3_000_000;
/// An open lesson takes the memory of this many rows besides its own.
const ROWS_A_LESSON: usize = 40;
/// With this many positions for each thread, the threads deal the lessons among them, so that none is used twice in a
/// pass. With fewer, a thread might get none.
const ROWS_A_SHARE: usize = 100_000;
const ROWS_A_VISIT: usize = 24;
/// Puzzles are taken this many times, since the games' positions far outnumber theirs.
const PUZZLE_WEIGHT: usize = 3;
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
        let open_rows = plan.recipe.shuffle.unwrap_or(OPEN_ROWS) as usize;
        let counts = &plan.data.counts;
        let is_plenty = [(plan.score_batch, counts.scores), (plan.move_batch, counts.moves)]
            .iter()
            .all(|&(batch, count)| batch == 0 || count >= ROWS_A_SHARE * threads);
        let shares = if is_plenty && !plan.supply.is_streamed() { threads } else { 1 };
        let queues = (0..threads as u64).map(|thread| {
            let (sender, queue) = sync_channel(2);
            let mut rng = seeds.fork();
            let mut source = Source {
                plan,
                thread: thread as usize,
                shares,
                parent: plan.parent.clone().map(Evaluator::new),
                lessons: plan.supply.pass(thread as usize, rng.u64(..), false),
                open: Vec::new(),
                room: (plan.rows_worth_opening(first_step).min(open_rows) / threads).max(1).cast_signed(),
                rng,
                scores: Pool::new(plan.score_batch),
                moves: Pool::new(plan.move_batch),
            };
            let steps = plan.loaded_steps(first_step).skip(thread as usize).step_by(threads);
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

struct OpenLesson {
    lesson: Lesson,
    start: Position,
    visits_left: usize,
}

struct Source<'a> {
    plan: &'a Plan<'a>,
    thread: usize,
    /// Into how many shares the lessons are dealt. The thread takes one of them.
    shares: usize,
    parent: Option<Evaluator>,
    lessons: Lessons<'a>,
    open: Vec<OpenLesson>,
    /// For how many more rows.
    room: isize,
    rng: Rng,
    scores: Pool<ScoreSample>,
    moves: Pool<MoveSample>,
}

impl Source<'_> {
    fn step(&mut self, step: u64) -> anyhow::Result<Vec<Chunk>> {
        let Plan { recipe, chunk, data, .. } = self.plan;
        let (mut vain_visits, most_in_vain) = (0, 1000 * (data.counts.games + data.counts.scores + 100));
        while self.scores.is_low() || self.moves.is_low() {
            let before = self.scores.samples.len() + self.moves.samples.len();
            self.open_lessons()?;
            self.visit(step as f64 / recipe.steps as f64);
            vain_visits =
                if self.scores.samples.len() + self.moves.samples.len() > before { 0 } else { vain_visits + 1 };
            ensure!(vain_visits < most_in_vain, "nothing to learn from: none of the scored positions is quiet");
        }
        let (mut chunks, parent) = (Vec::new(), &mut self.parent);
        let scores = self.scores.draw(&mut self.rng);
        chunks.extend(scores.chunks(*chunk).map(|samples| Chunk::of_scores(samples, recipe, parent.as_mut())));
        chunks.extend(self.moves.draw(&mut self.rng).chunks(*chunk).map(Chunk::of_moves));
        Ok(chunks)
    }

    fn open_lessons(&mut self) -> anyhow::Result<()> {
        let Plan { recipe, supply, .. } = self.plan;
        while self.room > 0 {
            let Some(mut lesson) = self.lessons.next()? else {
                self.lessons = supply.pass(self.thread, self.rng.u64(..), false);
                continue;
            };
            if self.shares > 1 && share_of(&lesson, self.shares) != self.thread {
                continue;
            }
            if recipe.hindsight > 0.0 {
                hindsight::revise(&mut lesson, recipe.hindsight)?;
            }
            let passes = (1 + usize::from(recipe.repeats)) * if lesson.heading.puzzle { PUZZLE_WEIGHT } else { 1 };
            let (start, visits_left) = (lesson.start()?, passes * lesson.rows().div_ceil(ROWS_A_VISIT));
            self.room -= (lesson.rows() + ROWS_A_LESSON).cast_signed();
            self.open.push(OpenLesson { lesson, start, visits_left });
        }
        Ok(())
    }

    /// Offers some positions of one lesson to whichever pools are low.
    fn visit(&mut self, progress: f64) {
        let Self { plan: Plan { recipe, .. }, rng, scores, moves, open, .. } = self;
        let chosen = rng.usize(..open.len());
        let OpenLesson { lesson, start, visits_left } = &mut open[chosen];
        let is_due = !recipe.curriculum || is_due(lesson, progress) || rng.u8(..ONE_EARLY_IN) == 0;
        let (wants_scores, wants_moves) = (scores.is_low(), moves.is_low() && is_due);
        *visits_left -= 1;
        let stride = lesson.rows().div_ceil(ROWS_A_VISIT);
        let (mut position, phase) = (*start, *visits_left % stride);
        let mut lines = lesson.side_lines.iter().skip(phase).step_by(stride).filter(|_| wants_scores).peekable();
        for ply in 0..lesson.labels.len() {
            if ply % stride == phase {
                scores.samples.extend(wants_scores.then(|| ScoreSample::of(lesson, ply, &position, recipe)).flatten());
                moves.samples.extend(wants_moves.then(|| MoveSample::of(lesson, ply, &position, recipe)).flatten());
            }
            while let Some(line) = lines.next_if(|line| usize::from(line.ply) == ply) {
                scores.samples.extend(ScoreSample::of_line(line, &position, recipe));
            }
            position = lesson.moves.get(ply).map_or(position, |&mv| position.play(mv));
        }
        if *visits_left == 0 {
            self.room += (open.swap_remove(chosen).lesson.rows() + ROWS_A_LESSON).cast_signed();
        }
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
