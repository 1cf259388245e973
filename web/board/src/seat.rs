//! Who plays each side, and how they prove it.

use flenn_rules::Color;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::limits::MAX_NAME_CHARS;
use crate::refusal::Refusal;

/// A [`Color`] that can be sent and saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::from_white(side == Side::White)
    }
}

/// The hash of a token. Only hashes are kept and compared, so neither a saved game nor a timing gives a token away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    /// The key that `token` proves.
    pub fn of(token: &str) -> Self {
        Self(hex(&Sha256::digest(token)))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    /// `None` for the engine's seat, and for one that is still open.
    pub key: Option<Key>,
}

impl Seat {
    /// Whether its holder has a page open.
    pub fn is_among(&self, present: &[Option<Key>]) -> bool {
        self.key.is_some() && present.contains(&self.key)
    }
}

/// Bytes in lower-case hexadecimal.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Users' text on one line.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c.is_whitespace()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

pub fn player_name(text: &str) -> Result<String, Refusal> {
    Some(one_line(text)).filter(|name| name.chars().count() <= MAX_NAME_CHARS).ok_or(Refusal::LongName)
}
