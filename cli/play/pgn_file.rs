//! A PGN file that holds the latest copy of the game, beside whatever else it holds.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use flenn_formats::output::OutputRule;

/// Another `flenn play` holds the lock only for one write, so it is worth retrying. A match holds it until it ends.
const LOCK_ATTEMPTS: usize = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(10);
/// The earlier copy is looked for in this much of the file's end, so that a large file does not slow each move.
const SEARCHED_BYTES: u64 = 1 << 20;

pub struct PgnFile {
    pub path: PathBuf,
    rule: OutputRule,
    /// The game as it was last written.
    written: String,
}

impl PgnFile {
    /// Fails now if a game could not be saved later.
    pub fn open(rule: &OutputRule, path: &Path) -> anyhow::Result<Self> {
        let pgn_file = Self { path: path.to_owned(), rule: rule.clone(), written: String::new() };
        pgn_file.lock("")?;
        Ok(pgn_file)
    }

    /// Replaces the earlier copy of the game, or adds the game if there is none.
    pub fn write(&mut self, pgn: String) -> anyhow::Result<()> {
        if pgn != self.written {
            replace_or_append(&mut self.lock(&pgn)?, self.written.as_bytes(), pgn.as_bytes())
                .with_context(|| self.failure())?;
            self.written = pgn;
        }
        Ok(())
    }

    /// The next write adds a game, and leaves this one as it is.
    pub fn start_new_game(&mut self) {
        self.written.clear();
    }

    /// The file is checked and opened anew for each write, since another program may have replaced it.
    fn lock(&self, pgn: &str) -> anyhow::Result<File> {
        self.rule.check_pgn_append(&self.path, pgn)?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path);
        let file = file.with_context(|| self.failure())?;
        // A file system without locks is no reason to refuse.
        let is_busy = |_: &usize| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        let waits = (0..LOCK_ATTEMPTS).take_while(is_busy).inspect(|_| std::thread::sleep(LOCK_PAUSE)).count();
        ensure!(waits < LOCK_ATTEMPTS, "another program is writing to {}", self.path.display());
        Ok(file)
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

/// Edits the file in place, from the game onwards. If the write fails, the old text is put back.
fn replace_or_append(file: &mut File, earlier: &[u8], game: &[u8]) -> io::Result<()> {
    let start = file.metadata()?.len().saturating_sub(SEARCHED_BYTES);
    let mut old = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut old)?;
    let found = (!earlier.is_empty()).then(|| old.windows(earlier.len()).rposition(|text| text == earlier)).flatten();
    let (at, new) = match found {
        Some(at) => (at, [game, &old[at + earlier.len()..]].concat()),
        None if old.is_empty() || old.ends_with(b"\n\n") => (old.len(), game.to_vec()),
        None => (old.len(), [b"\n\n", game].concat()),
    };
    let mut write_tail = |tail: &[u8]| {
        let offset = file.seek(SeekFrom::Start(start + at as u64))?;
        file.write_all(tail)?;
        file.set_len(offset + tail.len() as u64)
    };
    write_tail(&new).inspect_err(|_| _ = write_tail(&old[at..]))
}
