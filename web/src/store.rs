//! Saved games: a JSON file for each, in one folder.
//!
//! Replacing a file safely means waiting for the disk, which a move should not. So while a game is played, each change
//! is appended to a log beside its file, and the log's last whole line takes precedence over the file.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flenn_rules::{Catalog, Move, Position};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_SAVED_BYTES;
use crate::line::{Ending, Line};
use crate::refusal::Refusal;
use crate::room::{Room, RoomSettings};
use crate::setup::start_position;

const VERSION: u64 = 1;
const LONGEST_LOG_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedRoom {
    version: u64,
    spec: String,
    fen: String,
    #[serde(flatten)]
    settings: RoomSettings,
    line: SavedLine,
    main_line: Option<SavedLine>,
}

#[derive(Serialize, Deserialize)]
struct SavedLine {
    moves: Vec<String>,
    /// Each with the index of the move that it follows.
    comments: Vec<(usize, String)>,
    declared: Option<Ending>,
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Game(#[from] Refusal),
    #[error("it is not a file of at most {MAX_SAVED_BYTES} bytes")]
    Size,
    #[error("it has version {0}, and this flenn reads version {VERSION}")]
    Version(u64),
}

impl SavedLine {
    fn of(line: &Line) -> Self {
        let plies = line.plies().iter();
        Self {
            moves: plies.clone().map(|ply| ply.uci.clone()).collect(),
            comments: plies.enumerate().filter_map(|(index, ply)| Some((index, ply.comment.clone()?))).collect(),
            declared: line.declared.clone(),
        }
    }

    fn replay(self, start: Position) -> Result<Line, Refusal> {
        let mut line = Line::new(start);
        for (index, text) in self.moves.iter().enumerate() {
            let comment = self.comments.iter().find(|(after, _)| *after == index).map(|(_, text)| text.clone());
            let position = line.game().position();
            let is_null = *text == position.uci(Move::NULL) && position.allows_null_move();
            line.push(if is_null { Move::NULL } else { position.parse_move(text)? }, comment)?;
        }
        line.declared = self.declared;
        Ok(line)
    }
}

pub fn path_of(folder: &Path, id: &str) -> PathBuf {
    folder.join(format!("{id}.json"))
}

/// Makes `folder` if it is missing, checks that it takes new files, and keeps other servers out of it until the
/// returned handle is closed. `None` means that another server has it.
pub fn lock(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    tempfile::tempfile_in(folder)?;
    // Only Unix can lock the folder itself.
    let handle = if cfg!(unix) { File::open(folder) } else { File::create(folder.join(".flenn-lock")) }?;
    // A file system without locks is no reason to refuse.
    Ok((!matches!(handle.try_lock(), Err(TryLockError::WouldBlock))).then_some(handle))
}

/// The ids of the games in `folder`.
pub fn list(folder: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    let mut ids: Vec<_> = names.iter().filter_map(|name| Some(name.to_str()?.strip_suffix(".json")?.into())).collect();
    ids.sort();
    Ok(ids)
}

fn log_of(path: &Path) -> PathBuf {
    path.with_extension("log")
}

fn encode(room: &Room) -> io::Result<Vec<u8>> {
    let start = room.line.game().start();
    Ok(serde_json::to_vec(&SavedRoom {
        version: VERSION,
        spec: start.rules().spec().to_owned(),
        fen: start.to_string(),
        settings: room.settings.clone(),
        line: SavedLine::of(&room.line),
        main_line: room.main_line.as_ref().map(SavedLine::of),
    })?)
}

/// Once this returns, the room survives a crash of the process.
pub fn save(path: &Path, room: &Room) -> io::Result<()> {
    let bytes = encode(room)?;
    if path.exists() && append(&log_of(path), &bytes).is_ok_and(|length| length <= LONGEST_LOG_BYTES) {
        return Ok(());
    }
    replace(path, &bytes)
}

/// Folds the log, if there is one, into the game's file.
pub fn settle(path: &Path, room: &Room) -> io::Result<()> {
    if log_of(path).exists() { replace(path, &encode(room)?) } else { Ok(()) }
}

pub fn remove(path: &Path) -> io::Result<()> {
    remove_if_there(path).and_then(|()| remove_if_there(&log_of(path)))
}

/// Returns the log's new length. The line break comes first, to end any line that a crash cut short.
fn append(log: &Path, bytes: &[u8]) -> io::Result<u64> {
    let mut file = fs::OpenOptions::new().create(true).append(true).open(log)?;
    file.write_all(&[b"\n", bytes].concat())?;
    Ok(file.metadata()?.len())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    flenn_formats::write_atomically(path, bytes)?;
    remove_if_there(&log_of(path))
}

fn remove_if_there(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}

pub fn load(path: &Path) -> Result<Room, Damage> {
    let settled = decode(&read(path)?)?;
    let log = if log_of(path).exists() { read(&log_of(path))? } else { Vec::new() };
    Ok(log.rsplit(|&byte| byte == b'\n').find_map(|line| decode(line).ok()).unwrap_or(settled))
}

fn read(path: &Path) -> Result<Vec<u8>, Damage> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_SAVED_BYTES {
        return Err(Damage::Size);
    }
    Ok(fs::read(path)?)
}

fn decode(bytes: &[u8]) -> Result<Room, Damage> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Versioned { version } = serde_json::from_slice(bytes)?;
    if version != VERSION {
        return Err(Damage::Version(version));
    }
    let saved: SavedRoom = serde_json::from_slice(bytes)?;
    let start = start_position(&Catalog::default(), &saved.spec, Some(&saved.fen))?;
    let main_line = saved.main_line.map(|line| line.replay(start)).transpose()?;
    Ok(Room { settings: saved.settings, line: saved.line.replay(start)?, main_line })
}
