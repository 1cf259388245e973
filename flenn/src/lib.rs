//! FLENN, a fuzzy-logic network that scores a position as a sum of named terms.
//!
//! | layer | module | holds |
//! |---|---|---|
//! | 1 | `squares` | who stands on and who controls each square |
//! | 2 | `relations`, `variant_facts` | attacks, defences, pins and activity, typed by the pieces, and what a variant makes of them |
//! | 3 | `motifs` | learned patterns, and logic gates over pairs of them |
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

mod ablation;
mod backend;
mod desirability;
mod endings;
mod evaluator;
mod file;
mod forest;
mod incremental;
mod inputs;
mod lanes;
mod motifs;
mod net;
mod relations;
mod risks;
mod shipped;
mod shipped_files;
mod squares;
mod standing;
#[cfg(test)]
mod tests;
#[cfg(feature = "torch")]
pub mod torch;
mod variant_facts;

pub use backend::{Backend, BackendError, Device};
pub use desirability::{MAX_SCORE, ODDS_CP};
pub use endings::{BishopAndKnight, KnownEnding};
pub use evaluator::Evaluator;
pub use file::NetError;
pub use forest::LOGIT_UNIT;
pub use net::Net;
pub use risks::Risks;

/// The parts of the layers, for the code that explains a net and the code that trains one. They follow the net's
/// shape, so they are no stable interface.
pub mod layers {
    pub use crate::ablation::Layer;
    pub use crate::desirability::{CENTIPAWN, STANDING_CENTIPAWN, material_difference, material_sign, stage};
    pub use crate::forest::cues::{CUES, Cue, Cues, WORDS, analyse_moves, rival, set_possibilities};
    pub use crate::forest::feasibility::{MIDDLE_RATING, RATING_STEP, chance_of_finding};
    pub use crate::forest::growth::{Branch, material_lead};
    pub use crate::forest::policy::TRAIT_ROWS;
    pub use crate::forest::sigmoid;
    pub use crate::inputs::{INPUTS, Input};
    pub use crate::lanes::with_widest_vectors;
    pub use crate::motifs::{Gate, Logic, NODES, PATTERNS, Real, TRUE, WIDTH};
    pub use crate::net::{Part, motif_code};
    pub use crate::relations::{Facts, Mark, officer, pawn};
    pub use crate::risks::CLEAR_ERROR_CP;
    pub use crate::squares::{Attackers, FULL_CONTROL, seen_role, white_control};
    pub use crate::standing::Standing;
    pub use crate::variant_facts::VariantFact;
}
