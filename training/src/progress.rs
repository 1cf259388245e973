//! Progress on standard error, when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Counts `units` up to `total`, or without end.
pub fn bar(total: Option<u64>, units: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), format!("{{bar:30}} {{pos}}/{{len}} {units}, {{eta}} left {{msg}}")),
        None => (ProgressBar::no_length(), format!("{{pos}} {units} {{msg}}")),
    };
    styled(bar, &template)
}

/// Shows the share of `total` that is done.
pub fn percent(total: u64) -> ProgressBar {
    styled(ProgressBar::new(total), "{bar:30} {percent}%, {eta} left")
}

/// Shows its message alone.
pub fn status() -> ProgressBar {
    styled(ProgressBar::no_length(), "{msg}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_finish(ProgressFinish::AndClear).with_style(style)
}
