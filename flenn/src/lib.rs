//! FLENN, a fuzzy-logic network that scores a position as a sum of named terms.
//!
//! | layer | module | holds |
//! |---|---|---|
//! | 1 | `squares` | who stands on and who controls each square |
//! | 2 | `relations`, `omens` | attacks, defences, pins and activity, typed by the pieces, and what a variant makes of them |
//! | 3 | `motifs` | learned patterns, and logic gates over pairs of them |
//! | 4 | `forest` | how far each move, reply and combination is worth following |
//! | 5 | `desirability`, `outlook` | the weighted sum, and its risks |
//!
//! ```
//! use flenn::Evaluator;
//! use flenn_rules::Rules;
//!
//! let a_queen_up = Rules::chess().position("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")?;
//! assert!(Evaluator::default().score(&a_queen_up) > 300);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ablation;
mod backend;
mod concepts;
mod desirability;
mod evaluator;
mod file;
mod forest;
mod incremental;
mod inputs;
mod labels;
mod lanes;
mod motifs;
mod naming;
mod net;
mod omens;
mod outlook;
mod relations;
mod shipped;
mod shipped_files;
mod squares;
mod standing;
mod terms;
#[cfg(test)]
mod tests;
#[cfg(feature = "torch")]
pub mod torch;

pub use backend::{Backend, BackendError, Device};
pub use desirability::MAX_SCORE;
pub use evaluator::Evaluator;
pub use file::NetError;
pub use forest::{Future, LOGIT_UNIT, Link};
pub use net::Net;
pub use outlook::Risks;
pub use terms::{Reading, ReadingError, Term};
