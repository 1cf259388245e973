//! PGN, EPD and puzzle files, as people save them.
//!
//! [`read`] streams the games, puzzles and positions of any such file; [`write_pgn`] writes a game of any variant so
//! that it reads back whole.
//!
//! ```
//! use flenn_formats::{Entry, ReadOptions, read, write_atomically, write_pgn};
//! use flenn_rules::{Game, Rules};
//!
//! let mut game = Game::new(Rules::parse("knightmate")?.start());
//! game.play_text("Kf3")?;
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.pgn");
//! write_atomically(&path, write_pgn(&[("White", "Ada".into())], &game, &[], None).as_bytes())?;
//!
//! for entry in read(&path, &ReadOptions::default())? {
//!     match entry? {
//!         Entry::Record(record) => assert_eq!(record.game.moves(), game.moves()),
//!         Entry::Skipped(skipped) => eprintln!("{skipped}"),
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotations;
mod atomic;
mod coordinates;
mod epd;
mod error;
mod format;
mod ini;
mod jsonl;
mod limits;
mod lines;
mod listing;
mod move_text;
mod open;
mod options;
pub mod output;
mod pgn;
mod pieces;
mod polyglot;
mod puzzle;
mod record;
mod records;
mod settings;
mod start;
mod table;
mod text;
mod values;
mod variants_file;

pub use annotations::{Annotations, Aside, Judgement, MarkedMove};
pub use atomic::{sweep_unfinished_writes, write_atomically};
pub use coordinates::Coordinates;
pub use error::ReadError;
pub use ini::read as read_ini_variants;
pub use listing::{parts_json, variants_json};
pub use move_text::{Word, parse_move};
pub use options::{FirstMove, ReadOptions, ScoreOptions, ScoreUnit, ScoreView, UnknownChoice};
pub use pgn::{Spelling, write_annotated_pgn, write_pgn, write_pgn_for};
pub use pieces::{Piece, Pieces, read_in_pieces};
pub use polyglot::{BookError, PolyglotBook};
pub use record::{Entry, Eval, GameResult, Kind, Record, Skipped};
pub use records::{Records, read, read_text};
pub use settings::read_settings;
pub use text::decode;
pub use variants_file::{VariantsError, read_variants, read_variants_text};
