//! The PGN file of a match. It is all that a resumed match needs, so no second file can disagree with it.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flenn_rules::Color;

use crate::MatchError;
use crate::report::Tally;
use crate::scoresheet::{EVENT, FORFEIT_TAG, MATCH_TAG};

/// Of the tags that a resumed match reads. It leads each match's id.
const FORMAT_VERSION: u32 = 1;

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    /// The version, the settings' checksum, and where in the file the match began: a file may hold several alike.
    pub match_id: String,
}

impl Journal {
    /// Opens the file for a new match, after any games that it holds.
    pub fn begin(path: &Path, settings: u32) -> Result<Self, MatchError> {
        let failed = |cause| MatchError::Pgn { path: path.into(), cause };
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(MatchError::PgnNotAFile { path: path.into() });
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(MatchError::PgnInUse { path: path.into() });
        }
        let match_id = format!("{}{}", id_prefix(settings), file.metadata().map_err(failed)?.len());
        Ok(Self { path: path.into(), file, match_id })
    }

    /// Opens the file, and returns the games of its last match with these settings.
    pub fn resume(path: &Path, settings: u32) -> Result<(Self, Vec<Tally>), MatchError> {
        let mut journal = Self::begin(path, settings)?;
        let games = journal.recover().map_err(|cause| journal.failed(cause))?;
        let prefix = id_prefix(settings);
        match games.iter().rfind(|(match_id, _)| match_id.starts_with(&prefix)) {
            Some((match_id, _)) => journal.match_id.clone_from(match_id),
            None if games.is_empty() => {}
            None => return Err(MatchError::OtherMatch { path: path.into() }),
        }
        let own = games.into_iter().filter(|(match_id, _)| *match_id == journal.match_id);
        let tallies = own.map(|(_, tally)| tally).collect();
        Ok((journal, tallies))
    }

    /// Adds one game, whole or not at all.
    pub fn append(&mut self, pgn: &str) -> Result<(), MatchError> {
        let (length, separator) = self.seek_end().map_err(|cause| self.failed(cause))?;
        self.file.write_all(format!("{separator}{pgn}").as_bytes()).map_err(|cause| {
            let _ = self.file.set_len(length);
            self.failed(cause)
        })
    }

    /// Returns the file's length, and what must come first for a game to start after a blank line.
    fn seek_end(&mut self) -> io::Result<(u64, &'static str)> {
        let mut last = *b"\n\n";
        let length = self.file.seek(SeekFrom::End(0))?;
        if length >= 2 {
            self.file.seek_relative(-2)?;
            self.file.read_exact(&mut last)?;
        }
        Ok((length, if last == *b"\n\n" { "" } else { "\n\n" }))
    }

    /// Reads each whole game of any match, and cuts off a last one that was left half written.
    fn recover(&mut self) -> io::Result<Vec<(String, Tally)>> {
        let first_line = format!("[Event \"{EVENT}\"]");
        let (mut games, mut tags, mut unfinished_from) = (Vec::new(), Tags::default(), None);
        let (mut reader, mut bytes, mut offset) = (BufReader::new(&self.file), Vec::new(), 0);
        while let length @ 1.. = reader.read_until(b'\n', &mut bytes)? {
            let line = String::from_utf8_lossy(bytes.trim_ascii());
            let is_ours = !line.is_empty() && first_line.starts_with(&*line);
            if line.starts_with("[Event ") || is_ours && (unfinished_from.is_none() || line == first_line) {
                (tags, unfinished_from) = (Tags::default(), is_ours.then_some(offset));
            } else if line.starts_with('[') {
                tags.read(&line);
            } else if let Some(winner) = final_result(&line) {
                games.extend(std::mem::take(&mut tags).into_game(winner));
                unfinished_from = None;
            }
            offset += length as u64;
            bytes.clear();
        }
        unfinished_from.map_or(Ok(()), |offset| self.file.set_len(offset))?;
        Ok(games)
    }

    fn failed(&self, cause: io::Error) -> MatchError {
        MatchError::Pgn { path: self.path.clone(), cause }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Closing is not enough while another thread's child, just forked, shares the handle.
        let _ = self.file.unlock();
    }
}

fn id_prefix(settings: u32) -> String {
    format!("v{FORMAT_VERSION}-{settings:08x}-")
}

/// The winner, if `line` ends a game.
fn final_result(line: &str) -> Option<Option<Color>> {
    match line.rsplit(' ').next()? {
        "1-0" => Some(Some(Color::White)),
        "0-1" => Some(Some(Color::Black)),
        "1/2-1/2" => Some(None),
        _ => None,
    }
}

#[derive(Default)]
struct Tags {
    match_id: Option<String>,
    number: Option<u64>,
    forfeit: Option<String>,
}

impl Tags {
    fn read(&mut self, line: &str) {
        let tag = line.strip_prefix('[').and_then(|tag| tag.strip_suffix("\"]")?.split_once(" \""));
        match tag {
            Some((MATCH_TAG, value)) => self.match_id = Some(value.to_owned()),
            Some(("Round", value)) => self.number = value.parse().ok(),
            Some((FORFEIT_TAG, value)) => self.forfeit = Some(value.replace("\\\"", "\"").replace("\\\\", "\\")),
            _ => {}
        }
    }

    fn into_game(self, winner: Option<Color>) -> Option<(String, Tally)> {
        Some((self.match_id?, Tally { number: self.number?, winner, forfeit: self.forfeit }))
    }
}
