//! Printing results and errors.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use serde_json::Value;

use crate::args::Common;

impl Common {
    /// Prints the JSON value or the text for a person, whichever was asked for.
    pub fn print(&self, json: Value, text: impl FnOnce() -> String) -> anyhow::Result<()> {
        let shown = if self.json { json.to_string() } else { text() };
        match writeln!(std::io::stdout(), "{}", shown.trim_end()) {
            // The reader, `head` perhaps, has seen enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }
}

/// Reports a failure as one line on standard error, with status 2.
pub fn exit_status(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let message = match error.downcast_ref::<clap::Error>() {
        Some(help) if !help.use_stderr() => help.exit(),
        Some(usage) => usage
            .to_string()
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"))
            .collect::<Vec<_>>()
            .join(" "),
        None => format!("error: {error:#}"),
    };
    eprintln!("{}", message.split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::from(2)
}
