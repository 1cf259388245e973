//! Splits one line of a table into cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Splits a line at a time, so that a stray quote spoils one row and not the rest of the file.
pub struct Splitter(Box<csv_core::Reader>);

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self(Box::new(ReaderBuilder::new().delimiter(separator).build()))
    }

    /// The cells, unquoted and trimmed.
    pub fn split(&mut self, line: &str) -> Vec<String> {
        self.0.reset();
        let (mut input, mut cells) = (line.as_bytes(), Vec::new());
        let (mut cell, mut length) = (vec![0; line.len() + 1], 0);
        loop {
            let (outcome, read, written) = self.0.read_field(input, &mut cell[length..]);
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
