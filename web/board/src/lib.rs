//! The games behind the board's pages. It alone knows the rules; the pages only draw what it says.
//!
//! It has no network, files or clock of its own, so the same [`Room`] can serve from a server or inside a browser.
//!
//! ```
//! use flenn_board::{Key, NewGame, Request};
//!
//! let (host, wish) = (Key::of("a secret"), r#"{"mode": "analysis", "pgn": "1. e4 e5 (1... c5) *"}"#);
//! let wish: NewGame = serde_json::from_str(wish)?;
//! let mut room = wish.into_room(&Default::default(), host.clone(), "2026-01-01T12:00:00Z".into(), 0)?;
//! if let Request::Action(action) = Request::read(r#"{"type": "move", "move": "Nf3"}"#)? {
//!     room.act(Some(&host), action, &[])?;
//! }
//! assert!(room.pgn().contains("1. e4 e5 (1... c5) 2. Nf3"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod analysis;
mod army;
mod clock;
mod limits;
mod new_game;
mod pgn;
mod questions;
mod record;
mod refusal;
mod room;
mod saved;
mod seat;
pub mod setup;
mod shelf;
mod state;
mod tree;
mod view;

pub use actions::Action;
pub use analysis::{Analysis, EngineTurn};
pub use new_game::NewGame;
pub use questions::{Answer, Question, Request};
pub use refusal::Refusal;
pub use room::Room;
pub use saved::Damage;
pub use seat::{Key, hex};
