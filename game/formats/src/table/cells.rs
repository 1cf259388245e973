//! Splits one row of a table into cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Splits a row at a time, so that a stray quote spoils one row and not the rest of the file.
pub struct Splitter {
    pub separator: u8,
    reader: Box<csv_core::Reader>,
}

/// The parser's own `clone` leaves out most of its tables.
impl Clone for Splitter {
    fn clone(&self) -> Self {
        Self::new(self.separator)
    }
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self { separator, reader: Box::new(ReaderBuilder::new().delimiter(separator).build()) }
    }

    /// The cells, unquoted and trimmed.
    pub fn split(&mut self, row: &str) -> Vec<String> {
        self.parse(row).0
    }

    /// Whether `row` ends inside a quoted cell.
    pub fn is_unfinished(&mut self, row: &str) -> bool {
        row.contains('"') && !self.parse(row).1
    }

    /// The cells, and whether a line end after them ends the row.
    fn parse(&mut self, row: &str) -> (Vec<String>, bool) {
        self.reader.reset();
        let line = format!("{row}\n");
        let (mut input, mut cells) = (line.as_bytes(), Vec::new());
        let mut cell = vec![0; line.len()];
        loop {
            let (outcome, read, length) = self.reader.read_field(input, &mut cell);
            input = &input[read..];
            // The parser leaves the quotes of a cell that begins with a space.
            cells.push(String::from_utf8_lossy(&cell[..length]).trim().trim_matches('"').trim().to_owned());
            match outcome {
                ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::Field { record_end: true } => return (cells, true),
                _ => return (cells, false),
            }
        }
    }
}
