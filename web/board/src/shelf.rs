//! A room's other games: the rest of a PGN, or those before a rematch. They are kept as PGN, which costs no replay.

use flenn_rules::Catalog;
use serde::{Deserialize, Serialize};

use crate::pgn;
use crate::record::{Record, Tags, tag};
use crate::refusal::Refusal;

/// A game as a list shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Title {
    white: String,
    black: String,
    event: String,
    date: String,
    result: String,
    plies: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shelved {
    pub title: Title,
    pub pgn: String,
}

impl Shelved {
    pub fn of(record: &Record, tags: &Tags) -> Self {
        let pgn = pgn::export(record, tags);
        let [white, black, event, date] =
            ["White", "Black", "Event", "Date"].map(|name| tag(tags, name).unwrap_or_default().to_owned());
        let result = pgn.split_whitespace().next_back().unwrap_or_default().to_owned();
        Self { title: Title { white, black, event, date, result, plies: record.tree.node(record.main_end).ply }, pgn }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shelf {
    games: Vec<Shelved>,
    /// The place among them of the game that is on the board.
    open: usize,
    /// Why each game that was left out could not be read.
    pub unread: Vec<String>,
}

impl Shelf {
    pub fn open(&self) -> usize {
        self.open.min(self.games.len())
    }

    pub fn count(&self) -> usize {
        self.games.len() + 1
    }

    /// Every game, with the `current` one in its place.
    pub fn all<'a>(&'a self, current: &'a Shelved) -> impl Iterator<Item = &'a Shelved> {
        let (before, after) = self.games.split_at(self.open());
        before.iter().chain([current]).chain(after)
    }

    pub fn push(&mut self, game: Shelved) {
        self.games.push(game);
    }

    /// Puts the `current` game away, and makes a place for a new one after all others.
    pub fn put_away(&mut self, current: Shelved) {
        self.games.insert(self.open(), current);
        self.open = self.games.len();
    }

    /// Puts the `current` game away, and takes out another.
    pub fn swap(&mut self, current: Shelved, wanted: usize) -> Result<Record, Refusal> {
        let text = self.all(&current).nth(wanted).ok_or(Refusal::NotNow("there is no such game"))?.pgn.clone();
        let record = pgn::import(text, &Catalog::default(), None)?.next();
        let record = record.unwrap_or_else(|| Err(Refusal::failure("the game is empty")))?;
        self.put_away(current);
        self.games.remove(wanted);
        self.open = wanted;
        Ok(record)
    }
}
