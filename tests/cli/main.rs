//! The `flenn` program, run as people and GUIs run it.

mod commands;
mod uci;
mod variants;

const FLENN: &str = env!("CARGO_BIN_EXE_flenn");
