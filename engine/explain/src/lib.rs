//! Terms, motifs and searched lines, as sentences and pictures.
//!
//! [`explain`] searches a position and says why its move is best; [`reasons`] does the same for a line that is already
//! searched. [`annotate`] comments a game, and a [`Catalogue`] describes a net's gates and discoveries.
//!
//! ```
//! use flenn_rules::{Game, Rules};
//! use flenn_search::{Engine, Limits, Signals};
//!
//! let game = Game::new(Rules::chess().position("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?);
//! let found = flenn_explain::explain(&mut Engine::default(), &game, &Limits::depth(4), &Signals::default(), None);
//! assert_eq!(found.summary, "Ra8# is a back-rank mate.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod catalogue;
mod diagram;
mod explanation;
mod forest;
mod future;
mod picture;
mod pieces;
mod reading;
mod story;
mod terms;
mod why;
mod words;

pub use annotation::{Note, annotate, annotated_pgn};
pub use catalogue::{Catalogue, Entry, MotifMatch, ResultsCheck, Sample};
pub use explanation::{Explanation, Reasons, RuleCount, explain, reasons};
pub use forest::Branch;
pub use future::{Future, Link, futures};
pub use picture::picture;
pub use pieces::PIECES;
pub use reading::{Fact, Reading, ReadingError, Term, piece_values, read};
pub use terms::{Group, Share, groups, largest_terms};
pub use why::Why;
