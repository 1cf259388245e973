//! The thread that reads commands.

use std::io::{self, BufRead, BufReader, Read};

use crossbeam_channel::Sender;
use flenn_rules::excerpt;

use super::split_word;

pub const MAX_LINE_BYTES: u64 = 1 << 20;

/// A line of input.
pub enum Command {
    Whole(String),
    /// The first word of a line that is too long to be obeyed.
    Overlong(String),
}

impl Command {
    pub fn text(&self) -> &str {
        let (Self::Whole(text) | Self::Overlong(text)) = self;
        text
    }

    /// The word to obey; none in an overlong line.
    pub fn word(&self) -> &str {
        match self {
            Self::Whole(line) => split_word(line).0,
            Self::Overlong(_) => "",
        }
    }
}

/// Sends each line until the input ends. The thread is never joined, since a read cannot be interrupted.
pub fn forward(input: impl Read + Send + 'static, commands: Sender<Command>) -> io::Result<()> {
    let mut input = BufReader::new(input);
    let read_all = move || {
        while let Ok(Some(command)) = next_command(&mut input) {
            if commands.send(command).is_err() {
                return;
            }
        }
    };
    std::thread::Builder::new().name("input".to_owned()).spawn(read_all).map(drop)
}

pub fn next_command(input: &mut impl BufRead) -> io::Result<Option<Command>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
    let text = flenn_formats::decode(&line);
    let text = text.trim_start_matches('\u{feff}').trim();
    if length as u64 <= MAX_LINE_BYTES {
        return Ok((length > 0).then(|| Command::Whole(text.to_owned())));
    }
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(Command::Overlong(excerpt(split_word(text).0))))
}
