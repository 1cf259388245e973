//! Writes a file so that a crash leaves either the old one or the new one.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const PREFIX: &str = ".flenn-";
const RANDOM_CHARACTERS: usize = 6;
const SUFFIX: &str = ".tmp";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces the file at `path` in one step. A file that is there keeps its permissions, and a link is followed.
///
/// It replaces any file. For a path that a user chose, go through [`OutputRule`](crate::output::OutputRule).
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_and_keep_open(path, bytes).map(drop)
}

pub(crate) fn replace_and_keep_open(path: &Path, bytes: &[u8]) -> io::Result<File> {
    if is_special(path) {
        return File::create(path).and_then(|mut file| file.write_all(bytes).map(|()| file));
    }
    let (existing, path) = (fs::metadata(path).ok(), follow_links(path));
    let write = || -> io::Result<File> {
        let mut temporary = temporary_beside(&path)?;
        if let Some(existing) = &existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        Ok(temporary.persist(&path)?)
    };
    // Where locks do not reach from one machine to the next, another machine's sweep can delete the temporary file.
    let was_swept = |outcome: &io::Result<File>| matches!(outcome, Err(error) if error.kind() == ErrorKind::NotFound);
    let file = std::iter::repeat_with(write).take(8).find(|outcome| !was_swept(outcome)).unwrap_or_else(write)?;
    // This makes the rename itself durable, on the systems that can sync a folder.
    _ = File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
    Ok(file)
}

/// Removes what [`write_atomically`] left in `folder` when its process was killed. Writes under way are unharmed.
pub fn sweep_unfinished_writes(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        let is_ours = random.is_some_and(|random| random.len() == RANDOM_CHARACTERS);
        let is_in_use = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        if is_ours && !File::open(entry.path()).is_ok_and(is_in_use) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Fails if [`write_atomically`] could not begin, because the folder is missing or read-only.
pub(crate) fn try_writing_beside(path: &Path) -> io::Result<()> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    if is_special(path) { Ok(()) } else { temporary_beside(&follow_links(path)).map(drop) }
}

/// A pipe, or a device such as /dev/stdout, which a rename would replace with a regular file.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MAX_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// It is locked, so that a sweep leaves it alone.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened as any new file is, so that the umask decides its permissions.
    let create = |temporary: &Path| File::create_new(temporary);
    let mut builder = tempfile::Builder::new();
    let temporary =
        builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).suffix(SUFFIX).make_in(folder_of(path), create)?;
    _ = temporary.as_file().try_lock();
    Ok(temporary)
}
