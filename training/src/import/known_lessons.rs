//! What a folder of shards already holds, so that nothing is stored twice.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use rayon::prelude::*;

use crate::lesson::Lesson;
use crate::shard::{self, Shard};

/// A lesson's hash, and the hash of the lesson with its labels.
#[derive(Clone, Copy)]
pub struct Keys {
    bare: u64,
    labelled: u64,
}

impl Keys {
    pub fn of(lesson: &Lesson) -> Self {
        let mut hasher = DefaultHasher::new();
        (&lesson.heading, &lesson.moves).hash(&mut hasher);
        let bare = hasher.finish();
        lesson.labels.hash(&mut hasher);
        Self { bare, labelled: hasher.finish() }
    }
}

/// Each stored lesson matches at most one record of a file. So two identical short games are both stored, and a file
/// that has grown adds only its new games.
#[derive(Default)]
pub struct KnownLessons {
    /// Sorted.
    keys: Vec<u64>,
    /// At the first of each run of equal keys, how many of them the current file has matched.
    matched: Vec<u32>,
    added: Vec<u64>,
}

impl KnownLessons {
    pub fn of(folder: &Path) -> anyhow::Result<Self> {
        let keys_of = |path: &Path| -> anyhow::Result<Vec<u64>> {
            let shard = Shard::kept(path)?.unwrap_or_default();
            // A teacher's labels have replaced those of the file, and outrank them.
            let is_relabelled = shard.teacher.is_some() || shard.notes.labelling.is_some();
            let keys = shard.lessons.iter().map(Keys::of);
            Ok(keys.map(|keys| if is_relabelled { keys.bare } else { keys.labelled }).collect())
        };
        let paths = if folder.is_dir() { shard::list_any(folder)? } else { Vec::new() };
        let added = paths.par_iter().map(|path| keys_of(path)).collect::<anyhow::Result<Vec<_>>>()?.concat();
        Ok(Self { added, ..Self::default() })
    }

    /// Must come before each file.
    pub fn begin_file(&mut self) {
        self.keys.append(&mut self.added);
        // This sort is quick on the part that is sorted already.
        self.keys.sort();
        self.matched = vec![0; self.keys.len()];
    }

    /// Whether the lesson is new. If so, it counts as stored from the next file on.
    pub fn admit(&mut self, keys: Keys) -> bool {
        let is_new = !self.take(keys.labelled) && !self.take(keys.bare);
        self.added.extend(is_new.then_some(keys.labelled));
        is_new
    }

    fn take(&mut self, key: u64) -> bool {
        let first = self.keys.partition_point(|&other| other < key);
        let Some(matched) = self.matched.get_mut(first) else { return false };
        let is_left = self.keys.get(first + *matched as usize) == Some(&key);
        *matched += u32::from(is_left);
        is_left
    }
}
