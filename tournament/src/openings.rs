//! Where the games of a match begin.

use flenn_rules::{Catalog, Game, Rules};

use crate::book::Book;
use crate::random_opening::random_opening;
use crate::{MatchError, Plan};

const DEFAULT_RANDOM_PLIES: usize = 8;

/// An endless series of openings. Each depends on the seed and its index, and not on the length of the match.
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
            Self::Random { rules, plies, seed } => random_opening(rules, plies, &mut stream(seed, index)),
        }
    }

    pub fn book(&self) -> Option<&Book> {
        if let Self::Book(book) = self { Some(book) } else { None }
    }
}

/// Random numbers for one item. The seed is scrambled first, so that nearby seeds share no streams.
pub(crate) fn stream(seed: u64, item: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ item).fork()
}
