//! Makes training data for flenn, and fits nets to it.
//!
//! Data is kept in [`Shard`]s, which need no libtorch. With the feature `torch`, `run` carries out a command of the
//! `flenn-train` program.
#![cfg_attr(not(feature = "torch"), allow(dead_code))]

#[cfg(feature = "torch")]
mod assess;
#[cfg(feature = "torch")]
mod calibrate;
#[cfg(feature = "torch")]
mod catalogue;
#[cfg(feature = "torch")]
mod command;
#[cfg(feature = "torch")]
mod fit;
#[cfg(feature = "torch")]
mod import;
#[cfg(feature = "torch")]
mod label;
#[cfg(feature = "torch")]
mod learn;
mod lesson;
#[cfg(feature = "torch")]
mod net_file;
#[cfg(feature = "torch")]
mod net_match;
#[cfg(feature = "torch")]
mod progress;
mod quiet;
#[cfg(feature = "torch")]
mod selfplay;
mod shard;
#[cfg(feature = "torch")]
mod teacher;
#[cfg(feature = "torch")]
mod threads;

#[cfg(feature = "torch")]
pub use command::run;
pub use lesson::{Heading, Label, Lesson, SideLine};
pub use shard::{Notes, Shard};
