//! The torch back end: the same net in floating point, over batches, on the CPU or CUDA.
//!
//! `flenn-train` is built on it. It follows the net's shape, so it is not part of the stable interface.
#![doc(hidden)]

mod device;
mod inputs;
mod player;
mod weights;

pub use device::{find_device, keep_freed_memory};
pub use inputs::Inputs;
pub(crate) use player::Player;
pub use weights::Weights;
