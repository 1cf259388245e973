//! flenn as a UCI and XBoard engine.

pub mod engine;
