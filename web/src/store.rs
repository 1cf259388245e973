//! Saved games: a JSON file for each, in one folder.
//!
//! Replacing a file safely means waiting for the disk, which a move should not. So while a game is played, each change
//! is appended to a log beside its file, and the log's last whole line takes precedence over the file.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flenn_board::Room;

use crate::limits::MAX_SAVED_BYTES;

const LONGEST_LOG_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Content(#[from] flenn_board::Damage),
    #[error("it is not a file of at most {MAX_SAVED_BYTES} bytes")]
    Size,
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

/// Once this returns, the room survives a crash of the process.
pub fn save(path: &Path, room: &Room) -> io::Result<()> {
    let bytes = room.to_bytes();
    if bytes.len() as u64 > MAX_SAVED_BYTES {
        return Err(io::Error::other(format!("it has grown past {MAX_SAVED_BYTES} bytes")));
    }
    // A log that stays behind would outrank a newer file, so it is always brought up to date first.
    let wants_log = bytes.len() as u64 <= LONGEST_LOG_BYTES || log_of(path).exists();
    if path.exists() && wants_log && append(&log_of(path), &bytes).is_ok_and(|length| length <= LONGEST_LOG_BYTES) {
        return Ok(());
    }
    replace(path, &bytes)
}

/// Folds the log, if there is one, into the game's file.
pub fn settle(path: &Path, room: &Room) -> io::Result<()> {
    if log_of(path).exists() { replace(path, &room.to_bytes()) } else { Ok(()) }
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
    let settled = Room::from_bytes(&read(path)?)?;
    let log = if log_of(path).exists() { read(&log_of(path))? } else { Vec::new() };
    Ok(log.rsplit(|&byte| byte == b'\n').find_map(|line| Room::from_bytes(line).ok()).unwrap_or(settled))
}

fn read(path: &Path) -> Result<Vec<u8>, Damage> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_SAVED_BYTES {
        return Err(Damage::Size);
    }
    Ok(fs::read(path)?)
}
