//! Terms, motifs and searched lines, as sentences and pictures.
//!
//! [`explain`] searches a position and says why its move is best; [`reasons`] does the same for a line that is already
//! searched. A [`Review`] comments a game, and a [`Catalogue`] describes a net's gates and discoveries.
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

mod analyst;
mod balance;
mod board;
mod case;
mod catalogue;
mod contrast;
mod diagram;
mod endings;
mod explanation;
mod forest;
mod future;
mod key_pieces;
mod picture;
mod pieces;
mod reading;
mod reason;
mod review;
mod short_mate;
mod story;
mod strategy;
mod terms;
mod threats;
mod variants;
mod why;
mod words;

pub use balance::Balance;
pub use catalogue::{Catalogue, Entry, MotifMatch, ResultsCheck, Sample};
pub use explanation::{Alternative, Explanation, Reasons, RuleCount, explain, reasons};
pub use forest::Branch;
pub use future::{Future, Link, futures};
pub use key_pieces::KeyPiece;
pub use picture::{game_picture, picture};
pub use pieces::PIECES;
pub use reading::{Fact, Reading, ReadingError, Term, piece_values, read};
pub use reason::Reason;
pub use review::{BySide, Errors, Habit, Habits, Note, Review, TurningPoint};
pub use terms::{Group, Share, groups, largest_terms};
pub use threats::threat;
pub use why::Why;
