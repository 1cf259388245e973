//! Openings from a PGN or EPD file.

use std::collections::BTreeMap;
use std::path::Path;

use flenn_formats::{Entry, ReadOptions, Record, Skipped};
use flenn_rules::{Catalog, Game, Rules};

use super::stream;
use crate::client::XBoardClient;
use crate::{MatchError, Plan};

pub(crate) struct Book {
    /// Shuffled, all different, and never empty.
    openings: Vec<Game>,
    /// The plan's, with the castling of Chess960 if most of the book is of that kind.
    pub rules: &'static Rules,
    /// Of every usable opening in the file, drawn or not.
    pub checksum: u64,
    /// Says how many entries were skipped, and why the first was.
    pub warning: Option<String>,
}

/// The usable openings of one game, and a random few of them.
#[derive(Default)]
struct Sample {
    /// By a random key that depends on the position alone, so that transpositions count once.
    drawn: BTreeMap<u64, Game>,
    count: u64,
    checksum: u64,
    first_line: Option<u64>,
}

impl Sample {
    fn add(&mut self, opening: Game, line: u64, seed: u64, needed: usize) {
        let hash = opening.position().hash();
        (self.count, self.checksum) = (self.count + 1, self.checksum.wrapping_add(hash));
        self.first_line.get_or_insert(line);
        self.drawn.entry(stream(seed, hash).u64(..)).or_insert(opening);
        if self.drawn.len() > needed.max(1) {
            self.drawn.pop_last();
        }
    }
}

impl Book {
    /// Draws up to `needed` openings. Few more are ever held, so a book may be of any size.
    pub fn read(
        path: &Path,
        plan: &Plan,
        catalog: &Catalog,
        needed: usize,
        any_start: bool,
    ) -> Result<Self, MatchError> {
        let options = ReadOptions { catalog: catalog.clone(), rules: Some(plan.rules), ..ReadOptions::default() };
        let file = path.display().to_string();
        let as_chess960 = plan.rules.with_chess960_castling().filter(|_| !plan.rules.is_chess960());
        let (mut own, mut chess960) = (Sample::default(), Sample::default());
        let (mut first_skipped, mut skipped) = (None, 0);
        for entry in flenn_formats::read(path, &options)? {
            let added = match entry? {
                Entry::Skipped(skipped) => Err(skipped),
                Entry::Record(record) => {
                    let rules = record.game.start().rules();
                    let is_chess960 = as_chess960.is_some_and(|other| is_same_game(rules, other));
                    let opening = if is_chess960 || is_same_game(rules, plan.rules) {
                        opening_of(&record, plan, any_start)
                    } else {
                        Err(other_game(rules, plan.rules))
                    };
                    let draw = if is_chess960 { &mut chess960 } else { &mut own };
                    let added = opening.map(|opening| draw.add(opening, record.line, plan.seed, needed));
                    added.map_err(|why| Skipped { file: file.clone(), line: record.line, why })
                }
            };
            if let Err(entry) = added {
                first_skipped.get_or_insert(entry);
                skipped += 1;
            }
        }
        let mut rules = plan.rules;
        match as_chess960.zip(chess960.first_line) {
            // Some positions of Chess960 look like chess, so they are converted to Chess960 too.
            Some((other, _)) if chess960.count >= own.count => {
                let converted = own.drawn.into_iter().filter_map(|(key, game)| Some((key, replayed(&game, other)?)));
                chess960.drawn.extend(converted);
                own = Sample { checksum: own.checksum.wrapping_add(chess960.checksum), ..chess960 };
                rules = other;
            }
            Some((other, line)) => {
                first_skipped.get_or_insert(Skipped { file, line, why: other_game(other, rules) });
                skipped += chess960.count;
            }
            None => {}
        }
        // The reader refuses a file with no entries, so an empty draw always has a skipped one to show.
        let warning = match first_skipped {
            Some(first) if own.drawn.is_empty() => return Err(MatchError::UnplayableBook(first)),
            first => first.map(|first| format!("{first} ({skipped} of the book's entries skipped)")),
        };
        Ok(Self { openings: own.drawn.into_values().collect(), rules, checksum: own.checksum, warning })
    }

    /// How many openings were drawn.
    pub fn size(&self) -> u64 {
        self.openings.len() as u64
    }

    pub fn get(&self, index: u64) -> &Game {
        &self.openings[(index % self.size()) as usize]
    }
}

/// The record's line, cut to the plan's length, or why it cannot be played on from.
fn opening_of(record: &Record, plan: &Plan, any_start: bool) -> Result<Game, String> {
    if !any_start && !XBoardClient::fits_edit(record.game.start()) {
        return Err("an engine has no setboard, and edit cannot describe this position".to_owned());
    }
    let opening = record.game.truncated(plan.opening_plies.unwrap_or(usize::MAX));
    match opening.outcome() {
        Some(outcome) => Err(format!("the game is already over ({})", outcome.reason)),
        None => Ok(opening),
    }
}

fn replayed(game: &Game, rules: &'static Rules) -> Option<Game> {
    let mut copy = Game::new(rules.position(&game.start().to_string()).ok()?);
    game.moves().iter().for_each(|&mv| copy.play(mv));
    Some(copy)
}

/// All the arrays of Chess960 are one game.
fn is_same_game(first: &'static Rules, second: &'static Rules) -> bool {
    let spec = |rules: &'static Rules| rules.with_chess960_castling().map(Rules::spec);
    first.spec() == second.spec() || first.is_chess960() && second.is_chess960() && spec(first) == spec(second)
}

fn other_game(found: &Rules, wanted: &Rules) -> String {
    format!("the game is {}, not {}", found.spec(), wanted.spec())
}
