//! The stream of a file's records.

use std::io::Cursor;
use std::path::Path;

use crate::error::Fault;
use crate::format::Format;
use crate::lines::Lines;
use crate::open::{Stream, open};
use crate::start::Starts;
use crate::{Annotations, Entry, ReadError, ReadOptions, Skipped};

/// Opens a file of games, puzzles or positions. Its format, compression and encoding are found from its content.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Records, ReadError> {
    read_stream(path.display().to_string(), open(path)?, options)
}

/// [`read`], for text that is in no file. Errors call it `name`.
pub fn read_text(name: &str, text: String, options: &ReadOptions) -> Result<Records, ReadError> {
    read_stream(name.to_owned(), Box::new(Cursor::new(text)), options)
}

fn read_stream(file: String, stream: Stream, options: &ReadOptions) -> Result<Records, ReadError> {
    let mut lines = Lines::new(stream);
    let format = Format::detect(&mut lines, &file, &mut Starts::new(options))?;
    Ok(Records::new(file, lines, format, options, Progress::NothingYet))
}

/// A file's entries, read as they are asked for. An error is the last item, and a file with no record ends in one.
pub struct Records {
    file: String,
    lines: Lines,
    format: Format,
    starts: Starts,
    annotations: Annotations,
    progress: Progress,
}

pub(crate) enum Progress {
    NothingYet,
    OnlySkipped { first: Skipped, skipped: u64 },
    Usable,
    Ended,
}

impl Records {
    pub(crate) fn new(file: String, lines: Lines, format: Format, options: &ReadOptions, progress: Progress) -> Self {
        let (starts, annotations) = (Starts::new(options), Annotations::default());
        Self { file, lines, format, starts, annotations, progress }
    }

    /// The marks and ratings of the last record that was yielded.
    pub fn annotations(&self) -> &Annotations {
        &self.annotations
    }

    fn describe(&self, fault: &Fault) -> Skipped {
        Skipped { file: self.file.clone(), line: fault.line, why: fault.flaw.to_string() }
    }

    fn skip(&mut self, fault: &Fault) -> Skipped {
        let entry = self.describe(fault);
        match &mut self.progress {
            Progress::NothingYet => self.progress = Progress::OnlySkipped { first: entry.clone(), skipped: 1 },
            Progress::OnlySkipped { skipped, .. } => *skipped += 1,
            Progress::Usable | Progress::Ended => {}
        }
        entry
    }

    fn end(&mut self) -> Option<ReadError> {
        match std::mem::replace(&mut self.progress, Progress::Ended) {
            Progress::NothingYet => Some(ReadError::NoRecords { file: self.file.clone() }),
            Progress::OnlySkipped { first, skipped } => Some(ReadError::NothingUsable { first, skipped }),
            Progress::Usable | Progress::Ended => None,
        }
    }
}

impl Iterator for Records {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.progress, Progress::Ended) {
            return None;
        }
        match self.format.next(&mut self.lines, &mut self.starts) {
            Ok(Some(Ok(found))) => {
                self.annotations = found.annotations;
                self.annotations.shortened = found.shortened.map(|fault| self.describe(&fault));
                self.progress = Progress::Usable;
                Some(Ok(Entry::Record(found.record)))
            }
            Ok(Some(Err(fault))) => Some(Ok(Entry::Skipped(self.skip(&fault)))),
            Ok(None) => self.end().map(Err),
            Err(cause) => {
                self.progress = Progress::Ended;
                Some(Err(ReadError::Damaged { file: self.file.clone(), line: self.lines.number(), cause }))
            }
        }
    }
}
