//! Cuts a file between its records, so that threads can share the reading.

use std::io::{self, Cursor};

use crate::format::{Format, Rows};
use crate::limits::MAX_LINE_BYTES;
use crate::lines::Lines;
use crate::pgn::Boundaries;
use crate::records::Progress;
use crate::start::Starts;
use crate::{ReadError, ReadOptions, Records};

/// A row counts for at most this much of a piece's size, so that wordy formats give pieces of as many positions.
const ROW_BYTES: usize = 64;

/// Opens a file as [`read`](crate::read) does, and yields it in pieces of about `bytes` of text. Cutting is much
/// quicker than reading.
pub fn read_in_pieces(path: &std::path::Path, options: &ReadOptions, bytes: usize) -> Result<Pieces, ReadError> {
    let file = path.display().to_string();
    let mut lines = Lines::new(crate::open::open(path)?);
    let mut starts = Starts::new(options);
    let format = Format::detect(&mut lines, &file, &mut starts)?;
    Ok(Pieces { file, lines, format, starts, bytes: bytes.max(1), ended: false })
}

/// A file's pieces, which are the same each time. An error is the last item.
pub struct Pieces {
    file: String,
    lines: Lines,
    format: Format,
    starts: Starts,
    bytes: usize,
    ended: bool,
}

/// Whole records of a file, not yet read.
pub struct Piece {
    file: String,
    first_line: u64,
    text: String,
    format: Format,
}

impl Piece {
    /// Its entries. Unlike a file, a piece may have nothing usable.
    pub fn records(self, options: &ReadOptions) -> Records {
        let lines = Lines::new(Box::new(Cursor::new(self.text))).numbered_from(self.first_line);
        Records::new(self.file, lines, self.format, options, Progress::Usable)
    }
}

impl Pieces {
    fn fill(&mut self, piece: &mut Piece) -> io::Result<()> {
        let (mut size, mut boundaries) = (0, Boundaries::default());
        // Past this, text that shows no boundary is cut anyway, to keep memory bounded.
        let most = self.bytes.saturating_mul(8).max(8 * MAX_LINE_BYTES);
        while self.lines.advance()? {
            let is_full = match self.format {
                Format::Pgn(_) => boundaries.is_before(&mut self.lines, size >= self.bytes, size >= most / 2),
                Format::Rows(_) => size >= self.bytes,
            };
            if is_full || piece.text.len() >= most {
                self.lines.hold();
                return Ok(());
            }
            if piece.text.is_empty() {
                piece.first_line = self.lines.number();
            }
            let line = self.lines.text();
            size += if matches!(self.format, Format::Pgn(_)) { line.len() } else { line.len().min(ROW_BYTES) } + 1;
            if self.lines.is_overlong() {
                piece.text.push_str(&" ".repeat(MAX_LINE_BYTES + 1));
            } else if let Format::Rows(Rows::Table(table)) = &mut self.format {
                // A header changes how rows are read, so those after it begin a new piece.
                let Some(row) = table.next_row(&mut self.lines, &mut self.starts)? else { return Ok(()) };
                piece.text.push_str(&row);
            } else {
                piece.text.push_str(line);
            }
            piece.text.push('\n');
        }
        self.ended = true;
        Ok(())
    }
}

impl Iterator for Pieces {
    type Item = Result<Piece, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let mut piece =
            Piece { file: self.file.clone(), first_line: 0, text: String::new(), format: self.format.clone() };
        if let Err(cause) = self.fill(&mut piece) {
            self.ended = true;
            return Some(Err(ReadError::Damaged { file: piece.file, line: self.lines.number(), cause }));
        }
        Some(Ok(piece))
    }
}
