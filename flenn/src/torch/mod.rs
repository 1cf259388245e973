//! The torch back end: the same net in floating point, over batches, on the CPU or CUDA.
//!
//! `flenn-train` is built on it. It follows the net's shape, so it is not part of the stable interface.
#![doc(hidden)]

mod bags;
mod batch;
mod device;
mod player;
mod priors;
mod reading;
mod ring;
mod weights;

pub use batch::{Batch, MoveBatch};
pub use device::{find_device, keep_freed_memory};
pub(crate) use player::Player;
pub use priors::{FAMILIES, Kin, MATERIAL_PRIORS, standing_priors, untaught};
pub use reading::{concepts, survey, with_names};
pub use ring::Rings;
pub use weights::{Scores, Weights};

pub use crate::ablation::Layer;
pub use crate::desirability::ODDS_CP;
pub use crate::forest::cues::{CUES, Cue, Cues, foresee};
pub use crate::forest::feasibility::{MIDDLE_RATING, RATING_STEP};
pub use crate::net::Part;
pub use crate::outlook::CLEARLY;
