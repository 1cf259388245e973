//! Writes a file so that a crash leaves the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path` in one step. A file that is there keeps its permissions, and a link is followed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming would replace a pipe or a device such as /dev/stdout.
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file is, so that the umask decides its permissions.
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut temporary = tempfile::Builder::new().prefix(".flenn-").suffix(".tmp").make_in(folder, create)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    // This makes the rename itself durable, on the systems that can sync a folder.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
