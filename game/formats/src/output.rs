//! The files that commands write, and which of them a command may replace.
//!
//! A command may replace an empty file, or one that it recognises as its own output from any run. Any other file
//! needs `--force`, and a file of games or positions that the command is reading is never replaced.
//!
//! ```
//! use flenn_formats::output::{FileKind, OutputRule, beginning};
//!
//! const REPORT: FileKind = FileKind { name: "a report", matches: |path| beginning(path).starts_with("# Report") };
//! # let folder = tempfile::tempdir()?;
//! let (report, notes) = (folder.path().join("report.md"), folder.path().join("notes.md"));
//! std::fs::write(&notes, "# My notes")?;
//!
//! let rule = OutputRule::default();
//! rule.claim(&report, REPORT)?.write(b"# Report 1")?;
//! rule.claim(&report, REPORT)?.write(b"# Report 2")?;
//! assert!(rule.claim(&notes, REPORT).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appending;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::atomic::{replace_and_keep_open, try_writing_beside};

const BEGINNING_BYTES: u64 = 64 << 10;

/// Why a command will not, or cannot, write a file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum OutputError {
    #[error("{} is the input of this command, so it cannot also be its output: name another file", path.display())]
    IsInput { path: PathBuf },
    #[error("{} exists and is not {kind}: name another file, or add --force to replace it", path.display())]
    OtherKind { path: PathBuf, kind: &'static str },
    #[error("{} is read-only: name another file, or add --force to replace it", path.display())]
    ReadOnly { path: PathBuf },
    #[error("{} is a folder: name a file", path.display())]
    Folder { path: PathBuf },
    #[error("{} is not a regular file, so games cannot be kept in it", path.display())]
    NotAFile { path: PathBuf },
    #[error("{} is not a PGN file: name another file, or add --force to add games to it", path.display())]
    NotPgn { path: PathBuf },
    #[error("{} is {form}, and adding games in plain UTF-8 would ruin it: name another file", path.display())]
    NotPlainText { path: PathBuf, form: &'static str },
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

/// A kind of file that a command writes.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// What an error calls it, such as "a flenn net".
    pub name: &'static str,
    /// Whether the regular file at this path is of the kind.
    pub matches: fn(&Path) -> bool,
}

/// What one run of a command may write. The default has no `--force` and no inputs.
#[derive(Clone, Debug, Default)]
pub struct OutputRule {
    force: bool,
    inputs: Vec<PathBuf>,
}

impl OutputRule {
    /// `inputs` are the files of games or positions that the command reads.
    pub fn new(force: bool, inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { force, inputs: inputs.into_iter().map(Into::into).collect() }
    }

    /// Checks that a file of `kind` may and can be written at `path`, and writes nothing. Call it before any long work.
    pub fn claim(&self, path: &Path, kind: FileKind) -> Result<Output, OutputError> {
        let output = Output { rule: self.clone(), path: path.to_owned(), kind };
        output.check()?;
        try_writing_beside(path).map_err(|cause| unwritable(path, cause))?;
        Ok(output)
    }

    /// What is at `path`, if anything. A folder or an input is an error, whatever link leads to it.
    fn existing(&self, path: &Path) -> Result<Option<fs::Metadata>, OutputError> {
        let found = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            found => found.map_err(|cause| unwritable(path, cause))?,
        };
        if found.is_dir() {
            return Err(OutputError::Folder { path: path.into() });
        }
        if found.is_file() && self.inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(OutputError::IsInput { path: path.into() });
        }
        Ok(Some(found))
    }
}

/// A path that a command may write to.
pub struct Output {
    rule: OutputRule,
    path: PathBuf,
    kind: FileKind,
}

impl Output {
    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file in one step. It applies the rule again, since a file may have been put there in the meantime.
    pub fn write(&self, bytes: &[u8]) -> Result<(), OutputError> {
        self.begin(bytes).map(drop)
    }

    /// As [`Output::write`], and returns the file, open at its end, so that more can be added.
    pub fn begin(&self, bytes: &[u8]) -> Result<File, OutputError> {
        self.check()?;
        replace_and_keep_open(&self.path, bytes).map_err(|cause| unwritable(&self.path, cause))
    }

    fn check(&self) -> Result<(), OutputError> {
        let Self { rule, path, kind } = self;
        match rule.existing(path)? {
            // Writing to an empty file, a pipe or a device loses nothing.
            Some(found) if found.is_file() && found.len() > 0 && !rule.force => {
                if !(kind.matches)(path) {
                    Err(OutputError::OtherKind { path: path.clone(), kind: kind.name })
                } else if found.permissions().readonly() {
                    Err(OutputError::ReadOnly { path: path.clone() })
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }
}

/// The first 64 KiB of a file, in which a [`FileKind`] can look for its mark. It is empty if the file cannot be read.
pub fn beginning(path: &Path) -> String {
    String::from_utf8_lossy(&first_bytes(path).unwrap_or_default()).into_owned()
}

fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(BEGINNING_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().map(|found| (found.dev(), found.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    identity(first).is_some_and(|first| Some(first) == identity(second))
}

fn unwritable(path: &Path, cause: io::Error) -> OutputError {
    OutputError::Unwritable { path: path.into(), cause }
}
