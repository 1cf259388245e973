//! The folder beside the net that holds an unfinished run: its journal, its nets and its recent games.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use flenn_tournament::Pentanomial;
use serde::{Deserialize, Serialize};

use super::plan::WINDOW;
use crate::crew::{Interval, Reminder};

const FORMAT_VERSION: u32 = 1;
const JOURNAL: &str = "journal.json";

/// Pairs of games, counted by the challenger's half-points.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The Elo difference, and half the width of its 95% interval.
    pub fn elo(self) -> Option<(f64, f64)> {
        Pentanomial(self.0).elo().zip(Pentanomial(self.0).error())
    }
}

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

pub struct Workshop {
    folder: PathBuf,
    pub journal: Journal,
    pub is_new: bool,
    /// The run's clock when this process began, and that moment.
    began: (f64, Instant),
    reminder: Reminder,
    lock: File,
}

impl Workshop {
    pub fn open(net: &Path, settings: String, interval: Interval) -> anyhow::Result<Self> {
        let folder = net.with_added_extension("learn");
        let lock = (if folder.is_dir() { Ok(()) } else { fs::create_dir(&folder) })
            .and_then(|()| File::create(folder.join("lock")))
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
        Ok(Self { began: (journal.seconds, Instant::now()), folder, journal, is_new, reminder: interval.start(), lock })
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
        if self.reminder.is_due() { self.save() } else { Ok(()) }
    }

    /// Deletes the nets and games that no later round needs.
    pub fn prune(&self) {
        let done = self.journal.rounds.len();
        (1..=done).filter(|&round| round != self.journal.best()).for_each(|round| _ = fs::remove_file(self.net(round)));
        (1..=(done + 1).saturating_sub(WINDOW)).for_each(|round| _ = fs::remove_dir_all(self.games(round)));
    }

    /// The journal goes first, so that whatever a kill leaves is taken for no run at all.
    pub fn remove(self) -> anyhow::Result<()> {
        let journal = fs::remove_file(self.folder.join(JOURNAL));
        drop(self.lock);
        journal
            .and_then(|()| fs::remove_dir_all(&self.folder))
            .with_context(|| format!("removing {}", self.folder.display()))
    }

    /// Deletes the nets and games of a run whose journal is gone.
    pub fn clear(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if ["net-", "games-"].iter().any(|prefix| entry.file_name().to_string_lossy().starts_with(prefix)) {
                _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
        }
    }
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
