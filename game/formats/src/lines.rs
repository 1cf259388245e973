//! Splits a stream into clean lines, whatever their ends and encoding.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};

use encoding_rs::Encoding;

use crate::limits::MAX_LINE_BYTES;
use crate::open::Stream;
use crate::text::{encoding_of, plain_form};

/// The most text that [`Lines::peek`] holds.
const MAX_BYTES_AHEAD: usize = 2 << 20;

#[derive(Default)]
struct Line {
    /// Empty if the line is overlong.
    text: String,
    is_overlong: bool,
}

/// A cursor over the lines of a stream, which can look ahead.
pub struct Lines {
    source: Source,
    current: Line,
    number: u64,
    held: bool,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    /// What stopped a look ahead. It is reported when the cursor gets there.
    error_ahead: Option<io::Error>,
}

impl Lines {
    pub fn new(stream: Stream) -> Self {
        let stream = BufReader::with_capacity(1 << 16, stream);
        Self {
            source: Source { stream, bytes: Vec::new(), after_carriage_return: false, overlong: false, encoding: None },
            current: Line::default(),
            number: 0,
            held: false,
            ahead: VecDeque::new(),
            bytes_ahead: 0,
            error_ahead: None,
        }
    }

    pub fn numbered_from(self, first: u64) -> Self {
        Self { number: first.saturating_sub(1), ..self }
    }

    /// The current line. An overlong one is empty.
    pub fn text(&self) -> &str {
        &self.current.text
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn is_overlong(&self) -> bool {
        self.current.is_overlong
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
        self.number += 1;
        if let Some(line) = self.ahead.pop_front() {
            self.bytes_ahead -= line.text.len();
            self.current = line;
            return Ok(true);
        }
        self.error_ahead.take().map_or_else(|| self.source.read(&mut self.current), Err)
    }

    /// The line `distance` lines on, where 0 is the current one. It sees no further than an overlong line or damage.
    pub fn peek(&mut self, distance: usize) -> Option<&str> {
        while self.ahead.len() < distance {
            let is_blocked = self.source.overlong || self.error_ahead.is_some() || self.bytes_ahead > MAX_BYTES_AHEAD;
            let mut line = Line::default();
            if is_blocked || !self.source.read(&mut line).map_err(|error| self.error_ahead = Some(error)).ok()? {
                return None;
            }
            self.bytes_ahead += line.text.len();
            self.ahead.push_back(line);
        }
        let line = distance.checked_sub(1).map_or(&self.current, |index| &self.ahead[index]);
        (!line.is_overlong).then_some(&line.text)
    }
}

struct Source {
    stream: BufReader<Stream>,
    bytes: Vec<u8>,
    after_carriage_return: bool,
    overlong: bool,
    /// Of the lines that are not UTF-8. Joined files may have lines of both kinds.
    encoding: Option<&'static Encoding>,
}

impl Source {
    fn read(&mut self, line: &mut Line) -> io::Result<bool> {
        // The rest of an overlong line is dropped only now, so that a caller can give up on an endless one.
        while self.overlong {
            self.read_bytes()?;
        }
        let found = self.read_bytes()?;
        line.text.clear();
        line.is_overlong = self.overlong;
        if !self.overlong {
            self.decode(&mut line.text);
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

    fn decode(&mut self, text: &mut String) {
        let Self { bytes, stream, encoding, .. } = self;
        let decoded = str::from_utf8(bytes).map_or_else(
            // One name is too short to tell the encoding by, so the text after it is shown to the detector too.
            |_| {
                encoding
                    .get_or_insert_with(|| encoding_of(&[bytes, &b"\n"[..], stream.buffer()].concat()))
                    .decode(bytes)
                    .0
            },
            Into::into,
        );
        // No early exit, so that the test is vectorised.
        if bytes.iter().fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte)) {
            text.push_str(&decoded);
        } else {
            text.extend(decoded.chars().filter_map(plain_form));
        }
    }
}
