//! The readers and writers, tried through files as a user's would be.

mod annotations;
mod as_saved;
mod atomic;
mod ini;
mod limits;
mod mutation;
mod numbers;
mod output;
mod pgn;
mod pieces;
mod refusals;
mod round_trip;
mod rows;
mod second_reader;
mod support;
mod variants_file;
