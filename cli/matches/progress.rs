//! The standings while a match runs.

use std::io::Write;
use std::time::{Duration, Instant};

use flenn_tournament::{Forfeit, Report};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TIME_BETWEEN_LOG_LINES: Duration = Duration::from_secs(10);

/// Standard error: a table redrawn in place on a terminal, and a line now and then in a log.
pub struct Progress {
    table: ProgressBar,
    last_logged: Option<Instant>,
}

impl Progress {
    pub fn new() -> anyhow::Result<Self> {
        let table = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
        Ok(Self { table: table.with_finish(ProgressFinish::AndClear), last_logged: None })
    }

    pub fn show(&mut self, report: &Report, forfeit: Option<&Forfeit>) {
        if let Some(forfeit) = forfeit {
            self.note(&forfeit.to_string());
        }
        if !self.table.is_hidden() {
            self.table.set_message(report.to_string());
        } else if self.last_logged.is_none_or(|then| then.elapsed() >= TIME_BETWEEN_LOG_LINES) {
            self.last_logged = Some(Instant::now());
            self.note(&report.headline());
        }
    }

    /// A failed write is ignored, so that the match goes on if standard error is closed.
    pub fn note(&self, line: &str) {
        self.table.suspend(|| _ = writeln!(std::io::stderr(), "{line}"));
    }
}
