//! The torch back end: the same net in floating point, over batches, on the CPU or CUDA.
//!
//! `flenn-train` is built on it. It follows the net's shape, so it is not part of the stable interface.
#![doc(hidden)]

mod batch;
mod device;
mod fused;
mod player;
mod priors;
mod weights;

pub use batch::{Batch, MoveBatch};
pub use device::find_device;
pub use fused::Tables;
pub(crate) use player::Player;
pub use priors::{FAMILIES, kin, standing_priors};
pub use weights::{Weights, sum_rows};

pub use crate::net::Part;
