//! The detectors, against worked cases and random games.

mod motifs;
mod properties;
mod themes;

use flenn_rules::{Position, Rules};

/// The rows of a table of cases, split at `|`, each with the position that its first two cells give.
fn cases(table: &'static str) -> impl Iterator<Item = (&'static str, Position, Vec<&'static str>)> {
    table.lines().filter(|row| !row.is_empty() && !row.starts_with('#')).map(|row| {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let position = Rules::parse(cells[0]).unwrap().position(cells[1]);
        (row, position.unwrap_or_else(|error| panic!("{row}: {error}")), cells[2..].to_vec())
    })
}
