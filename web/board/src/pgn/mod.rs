//! PGN in and out, with variations, marks and comments.

mod export;
mod import;

pub use export::export;
pub use import::import;
