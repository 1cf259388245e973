//! How squares and colours are serialised: `"e4"`, `"white"`.

use std::fmt::Display;

use flenn_rules::Bitboard;
use serde::Serializer;

pub fn one<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn each<S: Serializer>(squares: &Bitboard, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(squares.into_iter().map(|square| square.to_string()))
}
