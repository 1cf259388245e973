//! The folder beside the net that holds an unfinished run: its journal, its nets and its recent games.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::plan::WINDOW;
use crate::net_match::Pairs;
use crate::shard;
use crate::threads::{Interval, SaveTimer};

const FORMAT_VERSION: u32 = 1;
const JOURNAL: &str = "journal.json";
/// An empty file, which also marks the folder as a run's.
const LOCK: &str = "lock";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Round {
    pub games: u64,
    pub positions: usize,
    pub nodes: u64,
    /// The run's clock when the games had been played.
    pub played_at: f64,
    pub pairs: Pairs,
    pub promoted: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    /// All that must be the same for a run to go on from here.
    settings: String,
    pub seconds: f64,
    pub rounds: Vec<Round>,
    /// A round whose games have been played, and whose candidate has not been judged.
    pub open: Option<Round>,
    /// What the last round took after its games.
    pub judging_seconds: Option<f64>,
    /// The closing match against the starting net.
    pub closing: Pairs,
    /// Whether the file of `--out` is this run's work.
    #[serde(default)]
    pub has_published: bool,
    /// Where the net that it replaced is kept.
    #[serde(default)]
    pub previous: Option<String>,
}

impl Journal {
    /// The round that made the best net, counted from 1; the starting net is 0.
    pub fn best(&self) -> usize {
        self.rounds.iter().rposition(|round| round.promoted).map_or(0, |index| index + 1)
    }
}

/// The journal is kept as text, so that the checksum does not depend on how numbers are printed.
#[derive(Serialize, Deserialize)]
struct Envelope {
    version: u32,
    crc32: u32,
    journal: String,
}

pub struct RunFolder {
    folder: PathBuf,
    pub journal: Journal,
    pub is_new: bool,
    /// The run's clock when this process began, and that moment.
    began: (f64, Instant),
    save_timer: SaveTimer,
    lock: File,
}

impl RunFolder {
    pub fn open(net: &Path, settings: String, interval: Interval, force: bool) -> anyhow::Result<Self> {
        let folder = net.with_added_extension("learn");
        let is_ours = folder.join(LOCK).metadata().is_ok_and(|lock| lock.is_file() && lock.len() == 0);
        let is_empty = fs::read_dir(&folder).map_or(!folder.exists(), |mut entries| entries.next().is_none());
        ensure!(
            is_ours || is_empty || force && folder.is_dir(),
            "{} exists and is not the folder of a run of learn: move it, or name another --out",
            folder.display()
        );
        let lock = (if folder.is_dir() { Ok(()) } else { fs::create_dir(&folder) })
            .and_then(|()| File::options().create(true).append(true).open(folder.join(LOCK)))
            .with_context(|| format!("cannot write {}", net.display()))?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!("another run is learning {}", net.display());
        }
        flenn_formats::sweep_unfinished_writes(&folder);
        flenn_formats::sweep_unfinished_writes(&folder.join(".."));
        let path = folder.join(JOURNAL);
        let advice = || format!("{} (delete {} to start afresh)", path.display(), folder.display());
        let kept = path.exists().then(|| read(&path, &settings).with_context(advice)).transpose()?;
        let is_new = kept.is_none();
        let journal = kept.unwrap_or(Journal { settings, ..Journal::default() });
        Ok(Self {
            began: (journal.seconds, Instant::now()),
            folder,
            journal,
            is_new,
            save_timer: interval.start(),
            lock,
        })
    }

    /// The seconds that the run has taken, over all its processes.
    pub fn clock(&self) -> f64 {
        self.began.0 + self.began.1.elapsed().as_secs_f64()
    }

    pub fn net(&self, round: usize) -> PathBuf {
        self.folder.join(format!("net-{round}.safetensors"))
    }

    pub fn games(&self, round: usize) -> PathBuf {
        self.folder.join(format!("games-{round}"))
    }

    pub fn save(&mut self) -> anyhow::Result<()> {
        self.journal.seconds = self.clock();
        let journal = serde_json::to_string(&self.journal)?;
        let envelope = Envelope { version: FORMAT_VERSION, crc32: crc32fast::hash(journal.as_bytes()), journal };
        write(&self.folder.join(JOURNAL), &serde_json::to_vec(&envelope)?)
    }

    pub fn save_if_due(&mut self) -> anyhow::Result<()> {
        if self.save_timer.is_due() { self.save() } else { Ok(()) }
    }

    /// Deletes the nets and games that no later round needs.
    pub fn prune(&self) {
        let done = self.journal.rounds.len();
        (1..=done).filter(|&round| round != self.journal.best()).for_each(|round| _ = fs::remove_file(self.net(round)));
        (1..=(done + 1).saturating_sub(WINDOW)).for_each(|round| remove_games(&self.games(round)));
    }

    /// The journal goes first, so that whatever a kill leaves is taken for no run at all. Any file that a user has put
    /// into the folder stays there.
    pub fn remove(self) -> anyhow::Result<()> {
        let journal = self.folder.join(JOURNAL);
        fs::remove_file(&journal).with_context(|| format!("removing {}", journal.display()))?;
        self.clear();
        let is_mark = self.lock.metadata().is_ok_and(|lock| lock.len() == 0);
        drop(self.lock);
        if is_mark && fs::read_dir(&self.folder).is_ok_and(|entries| entries.count() == 1) {
            _ = fs::remove_file(self.folder.join(LOCK)).and_then(|()| fs::remove_dir(&self.folder));
        }
        Ok(())
    }

    /// Deletes the nets and games of a run whose journal is gone.
    pub fn clear(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let rest = |prefix| Some(name.strip_prefix(prefix)?.trim_start_matches(|c: char| c.is_ascii_digit()));
            if matches!(rest("net-"), Some(".safetensors" | ".safetensors.checkpoint")) {
                _ = fs::remove_file(entry.path());
            } else if rest("games-") == Some("") {
                remove_games(&entry.path());
            }
        }
    }
}

fn remove_games(folder: &Path) {
    flenn_formats::sweep_unfinished_writes(folder);
    let is_selfplay =
        |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("selfplay-"));
    shard::list_any(folder).into_iter().flatten().filter(is_selfplay).for_each(|path| _ = fs::remove_file(path));
    _ = fs::remove_dir(folder);
}

pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    flenn_formats::write_atomically(path, bytes).with_context(|| format!("writing {}", path.display()))
}

fn read(path: &Path, settings: &str) -> anyhow::Result<Journal> {
    let Envelope { version, crc32, journal } = serde_json::from_slice(&fs::read(path)?).context("damaged")?;
    ensure!(version == FORMAT_VERSION, "format version {version}, but this release reads version {FORMAT_VERSION}");
    ensure!(crc32 == crc32fast::hash(journal.as_bytes()), "damaged: its checksum does not match");
    let journal: Journal = serde_json::from_str(&journal).context("damaged")?;
    ensure!(journal.settings == settings, "it holds an unfinished run with another variant, seed, recipe or setting");
    Ok(journal)
}
