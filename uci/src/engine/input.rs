//! The thread that reads commands.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::Sender;

use super::Event;

pub const MAX_LINE_BYTES: u64 = 1 << 20;

/// Sends each line, and `quit` when the input ends. The thread is never joined, since a read cannot be interrupted.
pub fn forward(input: impl Read + Send + 'static, events: Sender<Event>) -> io::Result<()> {
    let mut input = BufReader::new(input);
    let read_all = move || {
        while let Ok(Some(event)) = next_event(&mut input) {
            if events.send(event).is_err() {
                return;
            }
        }
        let _ = events.send(Event::Command("quit".to_owned()));
    };
    std::thread::Builder::new().name("input".to_owned()).spawn(read_all).map(drop)
}

fn next_event(input: &mut impl BufRead) -> io::Result<Option<Event>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
    if length as u64 > MAX_LINE_BYTES {
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        // A later `go` must not search the position that this line was meant to replace.
        let is_position = line.trim_ascii_start().starts_with(b"position");
        return Ok(Some(if is_position { Event::Command("position overlong".to_owned()) } else { Event::Overlong }));
    }
    let text = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| Event::Command(text.trim_start_matches('\u{feff}').trim().to_owned())))
}
