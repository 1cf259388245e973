//! Progress on standard error, when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Counts `units` up to `total`, or without end.
pub fn bar(total: Option<u64>, units: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), format!("{{bar:30}} {{pos}}/{{len}} {units}, {{eta}} left {{msg}}")),
        None => (ProgressBar::no_length(), format!("{{pos}} {units} {{msg}}")),
    };
    bar.with_finish(ProgressFinish::AndClear)
        .with_style(ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
