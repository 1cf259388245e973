//! What `bestmove`, `eval`, `moves` and `bench` answer. The command line, UCI and Python all answer from here.

pub mod bench;
pub mod bestmove;
pub mod eval;
pub mod moves;
