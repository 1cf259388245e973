//! UCI and the XBoard protocol, as an engine and as a client of other engines.

pub mod client;
pub mod engine;
pub mod genfens;
