//! The file of `--out`. Each game is added as soon as it is done, so an interrupted run keeps the games before it.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;

use anyhow::Context;
use flenn_formats::output::{FileKind, Output, OutputRule, beginning};

/// The name and value of the tag that marks a game as this command's output. The value is the format's version.
pub const MARK: (&str, &str) = ("FlennAnnotation", "1");

const ANNOTATED_GAMES: FileKind = FileKind { name: "the output of flenn annotate", matches: is_all_annotated };

pub struct AnnotatedFile {
    output: Output,
    /// `None` until the first game, so that a run which fails before then leaves an earlier file as it was.
    file: Option<File>,
}

impl AnnotatedFile {
    pub fn claim(rule: &OutputRule, path: &Path) -> anyhow::Result<Self> {
        Ok(Self { output: rule.claim(path, ANNOTATED_GAMES)?, file: None })
    }

    /// Adds one game, whole or not at all.
    pub fn add(&mut self, game: &str) -> anyhow::Result<()> {
        let Some(file) = &mut self.file else {
            self.file = Some(self.output.begin(game.as_bytes())?);
            return Ok(());
        };
        let length = file.stream_position();
        file.write_all(game.as_bytes())
            .inspect_err(|_| _ = length.and_then(|length| file.set_len(length)))
            .with_context(|| format!("cannot write {}", self.output.path().display()))
    }
}

/// Every game must be marked, since a user may have added others to the file. Version 0.1 left only its `Annotator` tag.
fn is_all_annotated(path: &Path) -> bool {
    let marks = [format!("[{} \"{}\"]", MARK.0, MARK.1), "[Annotator \"flenn\"]".to_owned()];
    let (true, Ok(file)) = (beginning(path).starts_with("[Event "), File::open(path)) else { return false };
    // The writer ends a game's tags with one blank line, and its moves with another.
    let (mut is_in_tags, mut is_marked, mut has_unmarked_tags) = (true, false, false);
    for line in BufReader::new(file).lines() {
        match line.as_deref() {
            Err(_) => return false,
            Ok("") if has_unmarked_tags => return false,
            Ok("") => (is_in_tags, is_marked) = (!is_in_tags, false),
            Ok(line) if is_in_tags || line.starts_with("[Event ") => {
                is_marked |= marks.iter().any(|mark| mark == line);
                has_unmarked_tags = !is_marked;
            }
            Ok(_) => {}
        }
    }
    !has_unmarked_tags
}
