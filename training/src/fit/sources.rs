//! The shards behind a command's DATA: folders, shards, and files that must be imported first.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use flenn::Net;
use flenn_formats::ReadOptions;
use flenn_rules::Rules;

use crate::import;
use crate::shard::{self, Shard};

/// Imported shards last as long as this does.
pub struct Sources {
    pub shards: Vec<PathBuf>,
    scratch: PathBuf,
}

impl Sources {
    /// Imports into a folder named after `out`. That tries the path at once, and a run clears what a killed one left.
    pub fn beside(out: &Path, data: &[PathBuf], options: &ReadOptions) -> anyhow::Result<Self> {
        let scratch = out.with_added_extension("imported");
        flenn_formats::sweep_unfinished_writes(&out.with_file_name("."));
        drop(std::fs::remove_dir_all(&scratch));
        std::fs::create_dir(&scratch).with_context(|| format!("cannot write {}", out.display()))?;
        Self { shards: Vec::new(), scratch }.fill(data, options)
    }

    /// Imports into a temporary folder.
    pub fn of(data: &[PathBuf], options: &ReadOptions) -> anyhow::Result<Self> {
        let scratch = tempfile::tempdir().context("making a temporary folder")?.keep();
        Self { shards: Vec::new(), scratch }.fill(data, options)
    }

    /// The shipped net for the game that the shards begin with, or the chess net if they begin with unlike ones.
    pub fn shipped_net(&self) -> anyhow::Result<Arc<Net>> {
        const SHARDS_ASKED: usize = 16;
        let mut nets = Vec::new();
        for path in self.shards.iter().step_by(self.shards.len().div_ceil(SHARDS_ASKED).max(1)) {
            if let Some(lesson) = Shard::load(path)?.lessons.first() {
                nets.push(Net::builtin_for(Rules::parse(&lesson.heading.spec).with_context(|| shard::named(path))?));
            }
        }
        Ok(nets.pop().filter(|last| nets.iter().all(|net| Arc::ptr_eq(net, last))).unwrap_or_else(Net::builtin))
    }

    fn fill(mut self, data: &[PathBuf], options: &ReadOptions) -> anyhow::Result<Self> {
        let mut files = Vec::new();
        for path in data {
            if path.is_dir() {
                self.shards.extend(shard::list(path)?);
            } else {
                if shard::is_shard(path) { &mut self.shards } else { &mut files }.push(path.clone());
            }
        }
        if !files.is_empty() {
            import::import(&files, options, &self.scratch)?;
            self.shards.extend(shard::list(&self.scratch)?);
        }
        Ok(self)
    }
}

impl Drop for Sources {
    fn drop(&mut self) {
        drop(std::fs::remove_dir_all(&self.scratch));
    }
}
