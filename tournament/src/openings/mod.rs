//! Where games begin: at the end of a random line, or of a line from a book.

mod book;
mod distinct;
mod random;
mod sample;

use flenn_rules::{Catalog, Game, Rules};

pub(crate) use book::Book;
pub use distinct::distinct_openings;
pub use random::{level_opening, random_line, random_start};
pub use sample::sample_positions;

use crate::{MatchError, Plan};

const DEFAULT_RANDOM_PLIES: usize = 8;

/// A match's endless series of openings. Each depends on the seed and its index, and not on the length of the match.
pub(crate) enum Openings {
    Book(Book),
    Random { rules: &'static Rules, plies: usize, seed: u64 },
}

impl Openings {
    /// Without `any_start`, a book's positions must suit an engine that reads no FEN.
    pub fn new(plan: &Plan, catalog: &Catalog, needed: usize, any_start: bool) -> Result<Self, MatchError> {
        let plies = plan.opening_plies.unwrap_or(DEFAULT_RANDOM_PLIES);
        match &plan.book {
            Some(path) => Book::read(path, plan, catalog, needed, any_start).map(Self::Book),
            None => Ok(Self::Random { rules: plan.rules, plies, seed: plan.seed }),
        }
    }

    pub fn get(&self, index: u64) -> Game {
        match *self {
            Self::Book(ref book) => book.get(index).clone(),
            Self::Random { rules, plies, seed } => random::level_opening(rules, plies, &mut stream(seed, index)),
        }
    }

    pub fn book(&self) -> Option<&Book> {
        if let Self::Book(book) = self { Some(book) } else { None }
    }
}

/// Random numbers for one item. The seed is scrambled first, so that nearby seeds share no streams.
fn stream(seed: u64, item: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ item).fork()
}
