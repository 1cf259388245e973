//! FLENN, a fuzzy-logic network that scores a position as a sum of named terms.
//!
//! | layer | module | holds |
//! |---|---|---|
//! | 1 | `squares` | what stands on each square, and who controls it |
//! | 2 | `facts` | exact statements about the board, each with a topic |
//! | 3 | `patterns` | sums of the facts of one topic, and logic gates over pairs of them |
//! | 4 | `forest` | how far each move, reply and combination is worth following |
//! | 5 | `desirability`, `endings`, `risks` | the weighted sum, what is known of chess endings, and the risks |
//!
//! ```
//! use flenn::Evaluator;
//! use flenn_rules::Rules;
//!
//! let a_queen_up = Rules::chess().position("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")?;
//! assert!(Evaluator::default().score(&a_queen_up) > 300);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod batch;
mod desirability;
mod endings;
mod evaluator;
mod facts;
mod file;
mod forest;
mod huge_pages;
mod incremental;
mod lanes;
mod net;
mod older;
mod part;
mod patterns;
mod risks;
mod shipped;
mod shipped_files;
mod squares;
#[cfg(test)]
mod tests;
#[cfg(feature = "torch")]
pub mod torch;

pub use backend::{Backend, BackendError, Device};
pub use desirability::{MAX_SCORE, ODDS_CP};
pub use endings::{BishopAndKnight, KnownEnding};
pub use evaluator::Evaluator;
pub use file::NetError;
pub use forest::LOGIT_UNIT;
pub use net::{Net, SearchTables};
pub use risks::Risks;

/// The parts of the layers, for the code that explains a net and the code that trains one. They follow the net's
/// shape, so they are no stable interface.
pub mod layers {
    pub use crate::batch::{Batch, Entry};
    pub use crate::desirability::{PIECE, STAGES, material_difference, material_sign, material_weight, stage};
    pub use crate::facts::{FACTS, Fact, Holding, Kind, Topic};
    pub use crate::forest::cues::{CUES, Cue, Cues, WORDS, analyse_moves, rival, set_possibilities};
    pub use crate::forest::feasibility::{MIDDLE_RATING, RATING_STEP, chance_of_finding};
    pub use crate::forest::growth::{Branch, material_lead};
    pub use crate::forest::policy::{PLANS, TRAIT_ROWS, TRAITS};
    pub use crate::forest::sigmoid;
    pub use crate::huge_pages::{HugeBox, ask_for_huge_pages};
    pub use crate::lanes::{Block, LANES, with_wide_vectors};
    pub use crate::older::OlderNet;
    pub use crate::part::Part;
    pub use crate::patterns::{CHESS_PAIRS, Evidence, FIRST_XOR, GROUPS, Gates, PAIRS, WIDTH, Wiring, floor};
    pub use crate::risks::CLEAR_ERROR_CP;
    pub use crate::squares::{main_king, seen_role, white_control};
}
