//! Threads that read shards and prepare batches ahead of the training, in bounded memory.

use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Scope;

use anyhow::Context;
use fastrand::Rng;

use super::data::{Data, is_held_out};
use super::recipe::Recipe;
use super::samples::{MoveSample, ScoreSample, Step};
use crate::shard::{self, Shard};

/// A thread draws each batch from this many batches' worth of positions.
const POOL_BATCHES: usize = 12;
/// One visit to a shard takes one position in this many, so that a pool holds many games.
const STRIDE: usize = 3;

pub struct Loader {
    queues: Vec<Receiver<anyhow::Result<Step>>>,
    turn: usize,
}

impl Loader {
    /// The threads end when the loader is dropped.
    pub fn start<'s>(scope: &'s Scope<'s, '_>, data: &'s Data, recipe: &'s Recipe, threads: usize, seed: u64) -> Self {
        let queues = (0..threads).map(|thread| {
            let (sender, queue) = sync_channel(2);
            let mut source = Source {
                recipe,
                visits: Box::new(visits(data, seed).skip(thread).step_by(threads)),
                rng: Rng::with_seed(seed ^ (thread as u64) << 48).fork(),
                scores: Pool::new(recipe.batch, data.census.scores),
                moves: Pool::new(recipe.move_batch, data.census.moves),
            };
            scope.spawn(move || while sender.send(source.step()).is_ok() {});
            queue
        });
        Self { queues: queues.collect(), turn: 0 }
    }

    /// Takes from the threads in turn, so a run can be repeated.
    pub fn next(&mut self) -> anyhow::Result<Step> {
        self.turn = (self.turn + 1) % self.queues.len();
        self.queues[self.turn].recv().context("a loading thread stopped")?
    }
}

/// Every shard with every offset of the stride, shuffled anew for each pass.
fn visits(data: &Data, seed: u64) -> impl Iterator<Item = (&Path, usize)> + Send {
    let mut rng = Rng::with_seed(seed);
    let pass = move || {
        let mut pass: Vec<_> = data.shards.iter().flat_map(|path| (0..STRIDE).map(move |at| (&**path, at))).collect();
        rng.shuffle(&mut pass);
        pass
    };
    std::iter::repeat_with(pass).flatten()
}

struct Pool<T> {
    samples: Vec<T>,
    batch: usize,
}

impl<T> Pool<T> {
    fn new(batch: usize, in_data: usize) -> Self {
        Self { samples: Vec::new(), batch: batch.min(in_data) }
    }

    fn is_low(&self) -> bool {
        self.samples.len() < self.batch * POOL_BATCHES
    }

    fn draw(&mut self, rng: &mut Rng) -> Vec<T> {
        (0..self.batch).map(|_| self.samples.swap_remove(rng.usize(..self.samples.len()))).collect()
    }
}

struct Source<'a> {
    recipe: &'a Recipe,
    visits: Box<dyn Iterator<Item = (&'a Path, usize)> + Send + 'a>,
    rng: Rng,
    scores: Pool<ScoreSample>,
    moves: Pool<MoveSample>,
}

impl Source<'_> {
    fn step(&mut self) -> anyhow::Result<Step> {
        while self.scores.is_low() || self.moves.is_low() {
            let (path, offset) = self.visits.next().context("no shards")?;
            self.visit(&Shard::load(path)?, offset).with_context(|| shard::named(path))?;
        }
        Ok(Step::new(self.scores.draw(&mut self.rng), self.moves.draw(&mut self.rng)))
    }

    /// Tops up whichever pools are low.
    fn visit(&mut self, shard: &Shard, offset: usize) -> anyhow::Result<()> {
        let (wants_scores, wants_moves) = (self.scores.is_low(), self.moves.is_low());
        for (number, lesson) in shard.lessons.iter().enumerate().filter(|(_, lesson)| !is_held_out(lesson)) {
            lesson.replay(|ply, position| {
                let is_taken = (number + ply) % STRIDE == offset;
                if is_taken && wants_scores {
                    self.scores.samples.extend(ScoreSample::of(lesson, ply, position, self.recipe.result_share));
                }
                if is_taken && wants_moves {
                    self.moves.samples.extend(MoveSample::of(lesson, ply, position));
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
