//! Splits one row of a table into cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Splits a row at a time, so that a stray quote spoils one row and not the rest of the file.
pub struct Splitter {
    separator: u8,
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

    /// Whether `line` ends inside a quoted cell, given whether it begins inside one.
    pub fn ends_in_quotes(&self, line: &str, mut quoted: bool) -> bool {
        if !line.contains('"') {
            return quoted;
        }
        let mut may_open = !quoted;
        for byte in line.bytes() {
            // A doubled quote closes the cell and opens it again.
            let toggles = byte == b'"' && (quoted || may_open);
            quoted ^= toggles;
            may_open = toggles || byte == self.separator;
        }
        quoted
    }

    /// Whether the first lone quote of `line` stands at the end of a cell.
    pub fn closes_a_cell(&self, line: &str) -> bool {
        let line = line.replace("\"\"", "");
        line.split_once('"').is_some_and(|(_, rest)| rest.bytes().next().is_none_or(|next| next == self.separator))
    }

    /// The cells, unquoted and trimmed.
    pub fn split(&mut self, line: &str) -> Vec<String> {
        self.reader.reset();
        let (mut input, mut cells) = (line.as_bytes(), Vec::new());
        let (mut cell, mut length) = (vec![0; line.len() + 1], 0);
        loop {
            let (outcome, read, written) = self.reader.read_field(input, &mut cell[length..]);
            input = &input[read..];
            length += written;
            match outcome {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    let text = String::from_utf8_lossy(&cell[..std::mem::take(&mut length)]);
                    // The parser leaves the quotes of a cell that begins with a space.
                    cells.push(text.trim().trim_matches('"').trim().to_owned());
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}
