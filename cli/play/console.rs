//! Where a game is shown and typed.

use std::io::{self, BufRead, IsTerminal, Read, Write};

/// Longer than any path.
const MAX_LINE_BYTES: u64 = 8192;

pub struct Console {
    out: Box<dyn Write>,
    pub has_colour: bool,
}

impl Console {
    /// With `json` it writes to standard error, so that standard output holds only the JSON.
    pub fn new(json: bool, plain: bool) -> Self {
        let (out, is_terminal): (Box<dyn Write>, _) = if json {
            (Box::new(io::stderr()), io::stderr().is_terminal())
        } else {
            (Box::new(io::stdout()), io::stdout().is_terminal())
        };
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        // The old console of Windows sets neither, and would print the colour codes.
        let is_able = variable("TERM").or_else(|| variable("WT_SESSION")).is_some_and(|name| name != "dumb");
        Self { out, has_colour: is_terminal && is_able && !plain && variable("NO_COLOR").is_none() }
    }

    pub fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    /// The next line, or `None` at the end of input.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.out, "{prompt}> ")?;
        self.out.flush()?;
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            return Err(io::Error::other(format!("a line of input is longer than {MAX_LINE_BYTES} bytes")));
        }
        let line = flenn_formats::decode(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        // Only a terminal echoes what was typed and ends the line.
        if length == 0 || !input.is_terminal() {
            self.say(&flenn_rules::excerpt(&line))?;
        }
        Ok((length > 0).then_some(line))
    }
}
