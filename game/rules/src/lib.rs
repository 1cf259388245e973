//! The rules of every game that flenn plays.
//!
//! A spec such as `chess+double-move` compiles into [`Rules`]. A [`Position`] belongs to its rules and is always
//! playable; a [`Game`] adds the history that repetition needs.
//!
//! ```
//! use flenn_rules::{Game, Rules};
//!
//! let mut game = Game::new(Rules::parse("chess+double-move")?.start());
//! game.play_text("e4")?;
//! assert!(game.position().to_string().ends_with("w KQkq - 0 1 half=1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admit;
mod arguments;
mod board;
mod castling;
mod catalog;
mod chess960;
mod disputes;
mod distance;
mod ending;
mod exchange;
mod fairy;
mod families;
mod fen;
mod game;
mod geometry;
mod layout;
mod material;
mod move_set;
mod movegen;
mod moves;
mod notation;
mod params;
mod perft;
mod piece;
mod play;
mod position;
mod preset;
mod presets;
mod rules;
mod safety;
mod showcase;
mod sink;
mod spec;
mod sudden_wins;
#[cfg(feature = "testing")]
pub mod testing;
mod zobrist;

pub use arguments::squares_argument;
pub use board::{Bitboard, File, Rank, Size, Square, Word};
pub use catalog::{Catalog, Refusal, Variant};
pub use ending::{Outcome, Reason};
pub use exchange::exchange_value;
pub use fairy::army::{MAX_KINDS, PieceType};
pub use fairy::betza::{Gait, Step, is_movement, movement, piece_names};
#[doc(hidden)]
pub use fairy::likeness::MODEL_PIECES;
pub use families::{Classic, Fairy, Family, ForFamily, General, Orthodox, Set};
pub use fen::FenError;
pub use game::Game;
pub use geometry::Params;
pub use layout::{LAYOUTS, Layout};
pub use move_set::MoveSet;
pub use movegen::{MoveGenerator, Stage};
pub use moves::{Move, MoveKind};
pub use notation::MoveError;
pub use params::RuleParams;
pub use perft::MAX_PERFT_DEPTH;
pub use piece::Kind;
pub use position::Position;
pub use preset::{Category, Example, Preset};
pub use presets::PRESETS;
pub use rules::Rules;
pub use shakmaty::{Color, Piece, Role};
pub use spec::SpecError;

/// The lower-case English name of a role.
pub const fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

/// Users' text as an error message quotes it: on one line, and cut short.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}
