//! Splits a stream into clean lines, whatever their ends and encoding.

use std::io::{self, BufRead, BufReader};

use crate::limits::MAX_LINE_BYTES;
use crate::open::Stream;

/// A cursor over the lines of a stream.
pub struct Lines {
    stream: BufReader<Stream>,
    bytes: Vec<u8>,
    text: String,
    number: u64,
    after_carriage_return: bool,
    overlong: bool,
    held: bool,
}

impl Lines {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream: BufReader::with_capacity(1 << 16, stream),
            bytes: Vec::new(),
            text: String::new(),
            number: 0,
            after_carriage_return: false,
            overlong: false,
            held: false,
        }
    }

    pub fn numbered_from(self, first: u64) -> Self {
        Self { number: first.saturating_sub(1), ..self }
    }

    /// The current line. An overlong one is empty.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn is_overlong(&self) -> bool {
        self.overlong
    }

    /// Makes the next `advance` stay on this line.
    pub fn hold(&mut self) {
        self.held = true;
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.held) {
            return Ok(true);
        }
        // The rest of an overlong line is dropped only now, so that a caller can give up on an endless one.
        while self.overlong {
            self.read_bytes()?;
        }
        self.number += 1;
        let found = self.read_bytes()?;
        self.text.clear();
        if !self.overlong {
            decode(&self.bytes, &mut self.text);
        }
        Ok(found)
    }

    fn read_bytes(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        self.overlong = false;
        loop {
            let buffer = self.stream.fill_buf()?;
            let Some(&first) = buffer.first() else { return Ok(!self.bytes.is_empty()) };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.stream.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            if self.bytes.len() + length > MAX_LINE_BYTES {
                self.overlong = true;
                return Ok(true);
            }
            self.bytes.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.stream.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// Each line is decoded alone, because joined files mix encodings and carry byte-order marks in the middle.
fn decode(bytes: &[u8], text: &mut String) {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let decoded = str::from_utf8(bytes)
        .map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, Into::into);
    // No early exit, so that the test is vectorised.
    if bytes.iter().fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte)) {
        text.push_str(&decoded);
    } else {
        text.extend(decoded.chars().filter_map(plain_form));
    }
}

/// Drops what is invisible, and undoes a word processor's dashes and spaces.
pub fn plain_form(character: char) -> Option<char> {
    match character {
        '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2014}' | '\u{2212}' => Some('-'),
        _ if character != '\t' && character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}
