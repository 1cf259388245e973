//! The board in the browser. The server alone knows the rules; its pages only draw what it sends.
//!
//! ```
//! use flenn_web::{Config, Server};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut config = Config::new(folder.path());
//! config.port = 0;
//! let server = Server::start(config)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engines;
mod guard;
mod limits;
mod line;
mod live_room;
mod lobby;
mod new_game;
mod pages;
mod pgn;
mod reasons;
mod refusal;
mod room;
mod routes;
mod seat;
mod server;
mod setup;
mod socket;
mod state;
mod store;
mod view;

pub use limits::DEFAULT_MAX_ROOMS;
pub use server::{Config, DEFAULT_PORT, ServeError, Server, default_data_dir};
