//! Openings from a PGN or EPD file.

use std::collections::BTreeMap;
use std::path::Path;

use crate::client::XBoardClient;
use flenn_formats::{Entry, ReadOptions, Record, Skipped};
use flenn_rules::{Catalog, Game, Rules};

use crate::openings::stream;
use crate::{MatchError, Plan};

pub(crate) struct Book {
    /// Shuffled, all different, and never empty.
    openings: Vec<Game>,
    /// Of every usable opening in the file, drawn or not.
    pub checksum: u64,
    pub warnings: Vec<String>,
}

impl Book {
    /// Draws up to `needed` openings. No more are ever held, so a book may be of any size.
    pub fn read(
        path: &Path,
        plan: &Plan,
        catalog: &Catalog,
        needed: usize,
        any_start: bool,
    ) -> Result<Self, MatchError> {
        let options = ReadOptions { catalog: catalog.clone(), rules: Some(plan.rules), ..ReadOptions::default() };
        let file = path.display().to_string();
        let (mut drawn, mut checksum) = (BTreeMap::new(), 0u64);
        let (mut first_skipped, mut skipped) = (None, 0u64);
        for entry in flenn_formats::read(path, &options)? {
            let opening = match entry? {
                Entry::Record(record) => opening_of(&record, plan, any_start).map_err(|why| Skipped {
                    file: file.clone(),
                    line: record.line,
                    why,
                }),
                Entry::Skipped(skipped) => Err(skipped),
            };
            match opening {
                Ok(opening) => {
                    let hash = opening.position().hash();
                    checksum = checksum.wrapping_add(hash);
                    // The lot depends on the position alone, so transpositions fall together.
                    drawn.entry(stream(plan.seed, hash).u64(..)).or_insert(opening);
                    if drawn.len() > needed.max(1) {
                        drawn.pop_last();
                    }
                }
                Err(entry) => {
                    first_skipped.get_or_insert(entry);
                    skipped += 1;
                }
            }
        }
        // The reader refuses a file with no entries, so an empty draw always has a skipped one to show.
        let mut warnings = match first_skipped {
            Some(first) if drawn.is_empty() => return Err(MatchError::UnplayableBook(first)),
            Some(first) => vec![format!("{first} ({skipped} of the book's entries skipped)")],
            None => Vec::new(),
        };
        if drawn.len() < needed {
            warnings.push(format!("the openings of {file} repeat after {} games of a pairing", 2 * drawn.len()));
        }
        Ok(Self { openings: drawn.into_values().collect(), checksum, warnings })
    }

    pub fn get(&self, index: u64) -> &Game {
        &self.openings[(index % self.openings.len() as u64) as usize]
    }
}

/// The record's line, cut to the plan's length, or why it cannot be played on from.
fn opening_of(record: &Record, plan: &Plan, any_start: bool) -> Result<Game, String> {
    let rules = record.game.start().rules();
    if spec_apart_from_array(rules) != spec_apart_from_array(plan.rules) {
        return Err(format!("the game is {}, not {}", rules.spec(), plan.rules.spec()));
    }
    if !any_start && !XBoardClient::fits_edit(record.game.start()) {
        return Err("an engine has no setboard, and edit cannot describe this position".to_owned());
    }
    let mut opening = Game::new(*record.game.start());
    record.game.moves().iter().take(plan.opening_plies.unwrap_or(usize::MAX)).for_each(|&mv| opening.play(mv));
    match opening.outcome() {
        Some(outcome) => Err(format!("the game is already over ({})", outcome.reason)),
        None => Ok(opening),
    }
}

fn spec_apart_from_array(rules: &'static Rules) -> &'static str {
    rules.is_chess960().then(|| rules.on_chess960_array(0)).flatten().unwrap_or(rules).spec()
}
