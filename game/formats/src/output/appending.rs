//! Which files a command may add games to.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::{OutputError, OutputRule, first_bytes, unwritable};
use crate::atomic::try_writing_beside;
use crate::{Entry, Kind, ReadOptions, read};

impl OutputRule {
    /// Checks that games in plain UTF-8 may and can be added to `path`, and writes nothing. `names` is any text of
    /// those games that may not be ASCII, such as the players' names.
    ///
    /// `--force` allows a text file that does not look like PGN. It never allows a file that the games would ruin.
    pub fn check_pgn_append(&self, path: &Path, names: &str) -> Result<(), OutputError> {
        let failed = |cause| unwritable(path, cause);
        let Some(found) = self.existing(path)? else { return try_writing_beside(path).map_err(failed) };
        if !found.is_file() {
            return Err(OutputError::NotAFile { path: path.into() });
        }
        let head = first_bytes(path).map_err(failed)?;
        if let Some(form) = binary_form(&head) {
            return Err(OutputError::NotPlainText { path: path.into(), form });
        }
        if !names.is_ascii() && !is_utf8(path).map_err(failed)? {
            return Err(OutputError::NotPlainText { path: path.into(), form: "text in an older encoding" });
        }
        if !self.force && !is_pgn(path, &String::from_utf8_lossy(&head)) {
            return Err(OutputError::NotPgn { path: path.into() });
        }
        File::options().append(true).open(path).map(drop).map_err(failed)
    }
}

/// What a file that begins with `head` is, unless it is text that ASCII can be added to.
fn binary_form(head: &[u8]) -> Option<&'static str> {
    match head {
        [0x1f, 0x8b, ..] => Some("compressed with gzip"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some("compressed with zstd"),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] | [0xfd, b'7', b'z', ..] | [b'7', b'z', 0xbc, ..] | [b'P', b'K', 3, ..] => {
            Some("a compressed archive")
        }
        [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=255, 0, 1..=255, 0, 1..=255, 0, ..]
        | [0, 1..=255, 0, 1..=255, 0, 1..=255, ..] => Some("UTF-16 text"),
        _ => head.contains(&0).then_some("a binary file"),
    }
}

fn is_utf8(path: &Path) -> std::io::Result<bool> {
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        if std::str::from_utf8(&line?).is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A tag is enough, since the games may be cut short, or of a variant that only their owner has defined.
fn is_pgn(path: &Path, head: &str) -> bool {
    let head = head.trim_start_matches('\u{feff}').trim();
    let is_tag = |line: &str| {
        let name =
            line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once('"')).map(|(name, _)| name.trim());
        name.is_some_and(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
    };
    let begins_with_a_game = || {
        let first = read(path, &ReadOptions::default()).ok().and_then(|mut records| records.next());
        matches!(first, Some(Ok(Entry::Record(record))) if record.kind == Kind::Game)
    };
    // A writer may have been killed within its first tag.
    "[Event ".starts_with(head) || head.split(['\n', '\r']).any(is_tag) || begins_with_a_game()
}
