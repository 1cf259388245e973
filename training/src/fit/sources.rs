//! The shards behind a command's DATA: folders, shards, and files that must be imported first.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use flenn::Net;
use flenn_formats::ReadOptions;
use flenn_rules::Rules;
use tempfile::TempDir;

use crate::import;
use crate::shard::{self, Shard};
use crate::threads::Threads;

const SCRATCH_PREFIX: &str = ".flenn-import-";
/// The file that marks a folder as ours, and is locked while that is in use.
const SCRATCH_LOCK: &str = "flenn-import.lock";

/// Imported shards last as long as this does.
pub struct Sources {
    pub shards: Vec<PathBuf>,
    _scratch: Option<(File, TempDir)>,
}

impl Sources {
    /// Imports into a temporary folder inside `parent`, and clears away any that a killed run left there.
    pub fn open(data: &[PathBuf], options: &ReadOptions, parent: &Path) -> anyhow::Result<Self> {
        let (mut shards, files): (Vec<_>, Vec<_>) = files_of(data)?.into_iter().partition(|path| shard::is_shard(path));
        sweep_scratch_folders(parent);
        if files.is_empty() {
            return Ok(Self { shards, _scratch: None });
        }
        let make = || -> std::io::Result<_> {
            let folder = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(parent)?;
            // It takes its name only once it is locked, so that no other run sweeps the folder away.
            let lock = tempfile::NamedTempFile::new_in(&folder)?;
            _ = lock.as_file().try_lock();
            Ok((lock.persist(folder.path().join(SCRATCH_LOCK))?, folder))
        };
        let (lock, folder) = make().with_context(|| format!("making a temporary folder in {}", parent.display()))?;
        import::import(&files, options, folder.path(), Threads::default())?;
        shards.extend(shard::list(folder.path())?);
        Ok(Self { shards, _scratch: Some((lock, folder)) })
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
}

/// The files behind a command's DATA: a folder stands for its shards.
pub fn files_of(data: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let files = data.iter().map(|path| if path.is_dir() { shard::list(path) } else { Ok(vec![path.clone()]) });
    Ok(files.collect::<anyhow::Result<Vec<_>>>()?.concat())
}

fn sweep_scratch_folders(parent: &Path) {
    for entry in std::fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_abandoned = || File::open(entry.path().join(SCRATCH_LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(SCRATCH_PREFIX) && is_abandoned() {
            _ = std::fs::remove_dir_all(entry.path());
        }
    }
}
