//! The standings while a match runs.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use flenn_tournament::{Forfeit, Report};

/// Standard error: a table redrawn in place on a terminal, and a line now and then in a log.
#[derive(Default)]
pub struct Progress {
    last_shown: Option<Instant>,
    table_lines: usize,
}

impl Progress {
    pub fn show(&mut self, report: &Report, forfeit: Option<&Forfeit>) {
        if let Some(forfeit) = forfeit {
            self.note(&forfeit.to_string());
        }
        if std::io::stderr().is_terminal() {
            self.draw_table(&report.to_string());
        } else if self.last_shown.is_none_or(|then| then.elapsed() >= Duration::from_secs(10)) {
            self.last_shown = Some(Instant::now());
            self.note(&report.headline());
        }
    }

    pub fn note(&mut self, line: &str) {
        self.erase_table();
        to_stderr(&format!("{line}\n"));
    }

    fn draw_table(&mut self, table: &str) {
        self.erase_table();
        // Wrapping is off meanwhile, so that each line takes one row.
        to_stderr(&format!("\x1b[?7l{table}\x1b[?7h\n"));
        self.table_lines = table.lines().count();
    }

    pub fn erase_table(&mut self) {
        if let lines @ 1.. = std::mem::take(&mut self.table_lines) {
            to_stderr(&format!("\x1b[{lines}A\x1b[J"));
        }
    }
}

/// A match goes on though nobody reads its progress.
fn to_stderr(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}
