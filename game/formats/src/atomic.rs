//! Writes a file so that a crash leaves the old one or the new one.

use std::fs::{self, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

const PREFIX: &str = ".flenn-";
const SUFFIX: &str = ".tmp";

/// Replaces the file at `path` in one step. A file that is there keeps its permissions, and a link is followed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming would replace a pipe or a device such as /dev/stdout.
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> io::Result<()> {
        // Opened as any new file is, so that the umask decides its permissions.
        let create = |temporary: &Path| fs::File::create_new(temporary);
        let mut temporary = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?;
        _ = temporary.as_file().try_lock();
        if let Some(existing) = &existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary.persist(&path)?;
        Ok(())
    };
    // Where locks do not reach from one machine to the next, another's sweep can take the temporary file.
    let was_swept = |outcome: &io::Result<()>| matches!(outcome, Err(error) if error.kind() == ErrorKind::NotFound);
    std::iter::repeat_with(write).take(8).find(|outcome| !was_swept(outcome)).unwrap_or_else(write)?;
    // This makes the rename itself durable, on the systems that can sync a folder.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes what [`write_atomically`] left in `folder` when its process was killed. Writes under way are unharmed.
pub fn sweep_unfinished_writes(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let is_in_use = |file: fs::File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        if is_ours && !fs::File::open(entry.path()).is_ok_and(is_in_use) {
            _ = fs::remove_file(entry.path());
        }
    }
}
