//! The PGN file of a match. It is all that a resumed match needs, so no second file can disagree with it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flenn_rules::{Color, excerpt};

use crate::game_pgn::{ENGINES_TAG, EVENT, FORFEIT_TAG, MATCH_TAG};
use crate::report::GameSummary;
use crate::writer_lock::keep_other_writers_out;
use crate::{MatchError, Plan};

/// The version of the tags that a resumed match reads. Each match's id begins with it.
const FORMAT_VERSION: u32 = 1;

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    /// The version, the settings' checksum, and where in the file the match began: a file may hold several alike.
    pub match_id: String,
    /// The checksum of each engine.
    pub engines: String,
}

/// The games of any match that a file holds.
#[derive(Default)]
pub(crate) struct History {
    /// In the order of their first games.
    matches: Vec<StoredMatch>,
    /// Where a last game that was left half written begins.
    unfinished_from: Option<u64>,
    length: u64,
}

struct StoredMatch {
    id: String,
    /// Those of its last game. Version 0.1 did not record them.
    engines: Option<String>,
    games: Vec<GameSummary>,
}

/// What a match takes over from the file.
pub(crate) struct Past {
    /// Its own games, if it is resumed.
    pub own_games: Vec<GameSummary>,
    /// The length of each earlier match between the same engines with the same settings.
    pub earlier_matches: Vec<u64>,
}

impl History {
    /// A file that is missing has no games. One that cannot be read is reported when it is opened for writing.
    pub fn of(path: &Path) -> Self {
        path.is_file()
            .then(|| File::open(path).and_then(|file| Self::read(&file)))
            .and_then(Result::ok)
            .unwrap_or_default()
    }

    /// The number of games in the file, which bounds how many openings earlier matches have used.
    pub fn games(&self) -> u64 {
        self.matches.iter().map(StoredMatch::length).sum()
    }

    fn read(file: &File) -> io::Result<Self> {
        let first_line = format!("[Event \"{EVENT}\"]");
        let (mut history, mut tags) = (Self::default(), Tags::default());
        let (mut reader, mut bytes) = (BufReader::new(file), Vec::new());
        while let length @ 1.. = reader.read_until(b'\n', &mut bytes)? {
            let line = String::from_utf8_lossy(bytes.trim_ascii());
            let is_ours = !line.is_empty() && first_line.starts_with(&*line);
            if line.starts_with("[Event ") || is_ours && (history.unfinished_from.is_none() || line == first_line) {
                (tags, history.unfinished_from) = (Tags::default(), is_ours.then_some(history.length));
            } else if line.starts_with('[') {
                tags.read(&line);
            } else if let Some(winner) = final_result(&line) {
                history.add(std::mem::take(&mut tags), winner);
                history.unfinished_from = None;
            }
            history.length += length as u64;
            bytes.clear();
        }
        Ok(history)
    }

    fn add(&mut self, Tags { match_id, engines, number, forfeit }: Tags, winner: Option<Color>) {
        let Some((id, number)) = match_id.zip(number) else { return };
        let index = self.matches.iter().rposition(|stored| stored.id == id).unwrap_or_else(|| {
            self.matches.push(StoredMatch { id, engines: None, games: Vec::new() });
            self.matches.len() - 1
        });
        self.matches[index].engines = engines;
        self.matches[index].games.push(GameSummary { number, winner, forfeit, moves_hash: None });
    }
}

impl StoredMatch {
    fn length(&self) -> u64 {
        self.games.iter().map(|game| game.number.min(u32::MAX.into())).max().unwrap_or_default()
    }
}

impl Journal {
    /// Opens the file for a new match after any games that it holds, or to resume its last match with these settings.
    pub fn open(path: &Path, plan: &Plan, settings: u32, engines: &[u32]) -> Result<(Self, Past), MatchError> {
        let failed = |cause| MatchError::Pgn { path: path.into(), cause };
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        if !keep_other_writers_out(&file) {
            return Err(MatchError::PgnInUse { path: path.into() });
        }
        let engines = engines.iter().map(|checksum| format!("{checksum:08x}")).collect::<Vec<_>>().join(" ");
        let mut journal = Self { path: path.into(), file, match_id: String::new(), engines };
        let History { mut matches, unfinished_from, mut length } = History::read(&journal.file).map_err(failed)?;
        let (prefix, has_matches) = (format!("v{FORMAT_VERSION}-{settings:08x}-"), !matches.is_empty());
        matches.retain(|stored| stored.id.starts_with(&prefix));
        let own = if plan.resume { matches.pop() } else { None };
        match &own {
            None if plan.resume && has_matches => return Err(MatchError::OtherMatch { path: path.into() }),
            Some(own) if !plan.force => journal.refuse_changed_engines(own, plan)?,
            _ => {}
        }
        if let Some(offset) = unfinished_from.filter(|_| plan.resume) {
            journal.file.set_len(offset).map_err(failed)?;
            length = offset;
        }
        matches.retain(|stored| stored.engines.as_ref().is_none_or(|engines| *engines == journal.engines));
        journal.match_id = own.as_ref().map_or_else(|| format!("{prefix}{length}"), |own| own.id.clone());
        let earlier_matches = matches.iter().map(StoredMatch::length).collect();
        Ok((journal, Past { own_games: own.map_or(Vec::new(), |own| own.games), earlier_matches }))
    }

    fn refuse_changed_engines(&self, stored: &StoredMatch, plan: &Plan) -> Result<(), MatchError> {
        let then_and_now = stored.engines.iter().flat_map(|engines| engines.split(' ')).zip(self.engines.split(' '));
        match then_and_now.zip(&plan.entrants).find(|((then, now), _)| then != now) {
            Some((_, entrant)) => {
                Err(MatchError::EngineChanged { command: excerpt(&entrant.command), path: self.path.clone() })
            }
            None => Ok(()),
        }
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
    engines: Option<String>,
    number: Option<u64>,
    forfeit: Option<String>,
}

impl Tags {
    fn read(&mut self, line: &str) {
        let tag = line.strip_prefix('[').and_then(|tag| tag.strip_suffix("\"]")?.split_once(" \""));
        match tag {
            Some((MATCH_TAG, value)) => self.match_id = Some(value.to_owned()),
            Some((ENGINES_TAG, value)) => self.engines = Some(value.to_owned()),
            Some(("Round", value)) => self.number = value.parse().ok(),
            Some((FORFEIT_TAG, value)) => self.forfeit = Some(value.replace("\\\"", "\"").replace("\\\\", "\\")),
            _ => {}
        }
    }
}
