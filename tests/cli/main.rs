//! The `flenn` program, run as people and GUIs run it.

mod bots;
mod commands;
mod fairy;
mod files;
mod gui;
mod help;
mod quirks;
mod uci;
mod variants;
mod xboard;

const FLENN: &str = env!("CARGO_BIN_EXE_flenn");
