//! flenn as a UCI and XBoard engine.

pub mod engine;
pub mod genfens;
