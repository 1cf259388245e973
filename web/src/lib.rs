//! The board in the browser: a server for its pages, and for the rooms of `flenn-board`.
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
mod live_room;
mod lobby;
mod pages;
mod refused;
mod routes;
mod secrets;
mod server;
mod socket;
mod store;

pub use limits::DEFAULT_MAX_ROOMS;
pub use server::{Config, DEFAULT_PORT, ServeError, Server, default_data_dir};
