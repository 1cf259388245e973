//! Where lessons come from: shards as they are, shards that a teacher labels, or a teacher's own games.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fastrand::Rng;

use super::data::is_held_out;
use super::shuffle::Shuffle;
use crate::label::label_lesson;
use crate::lesson::Lesson;
use crate::selfplay::{Adjudicate, Openings, Style};
use crate::teacher::Teacher;

/// A run's data.
#[derive(Default)]
pub struct Supply {
    pub shards: Vec<PathBuf>,
    /// One for each loading thread, or none.
    pub teachers: Vec<Mutex<Teacher>>,
    /// The games that the teachers play if there are no shards.
    pub games: Vec<Openings>,
    /// Whether their scores may end a game that is not chess.
    pub trusts_scores: bool,
}

impl Supply {
    /// Whether lessons are made as they are needed.
    pub fn is_streamed(&self) -> bool {
        !self.teachers.is_empty()
    }

    pub fn teacher(&self, thread: usize) -> Option<MutexGuard<'_, Teacher>> {
        self.teachers.get(thread).map(|teacher| teacher.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// One pass over the shards' held-out lessons or over the others, or else games without end.
    pub fn pass(&self, thread: usize, seed: u64, held_out: bool) -> Lessons<'_> {
        Lessons {
            supply: self,
            thread,
            held_out,
            stored: Shuffle::new(&self.shards, seed),
            rng: Rng::with_seed(seed).fork(),
        }
    }
}

pub struct Lessons<'a> {
    supply: &'a Supply,
    thread: usize,
    held_out: bool,
    stored: Shuffle<'a>,
    rng: Rng,
}

impl Lessons<'_> {
    pub fn next(&mut self) -> anyhow::Result<Option<Lesson>> {
        let mut teacher = self.supply.teacher(self.thread);
        if let (Some(teacher), Some(openings)) = (&mut teacher, self.rng.choice(&self.supply.games)) {
            let adjudicate = if self.supply.trusts_scores { Adjudicate::Always } else { Adjudicate::InChess };
            return Style::plain(openings, adjudicate).play(teacher, &mut self.rng).map(Some);
        }
        let mut found = None;
        while found.is_none() {
            let keep = |mut lesson: Lesson| {
                if is_held_out(&lesson) == self.held_out {
                    teacher.iter_mut().try_for_each(|teacher| label_lesson(&mut lesson, teacher))?;
                    found = Some(lesson);
                }
                Ok(())
            };
            if !self.stored.visit(keep)? {
                break;
            }
        }
        Ok(found)
    }

    /// The next lessons, until they have this many positions and side lines.
    pub fn take(mut self, mut rows: usize) -> anyhow::Result<Vec<Lesson>> {
        let mut lessons = Vec::new();
        while rows > 0
            && let Some(lesson) = self.next()?
        {
            rows = rows.saturating_sub(lesson.rows());
            lessons.push(lesson);
        }
        Ok(lessons)
    }
}
