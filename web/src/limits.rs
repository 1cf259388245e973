//! What bounds the server's memory and time. docs/board.md states each.

use std::time::Duration;

/// The most games that a server keeps, unless it is told otherwise.
pub const DEFAULT_MAX_ROOMS: usize = 10_000;
pub const MAX_SOCKETS: usize = 1000;
pub const MAX_BODY_BYTES: usize = 8 << 20;
pub const MAX_MESSAGE_BYTES: usize = 4 << 10;
pub const MAX_SAVED_BYTES: u64 = 64 << 20;

pub const MAX_ENGINES: usize = 4;
pub const MAX_BALANCE_GAMES: usize = 400;
pub const BALANCE_NODES: u64 = 1000;

pub const PING_EVERY: Duration = Duration::from_secs(20);
/// For a new socket's first message, and for each message to leave.
pub const SOCKET_TIMEOUT: Duration = Duration::from_secs(15);
/// A running clock is saved this often, so a crash gives back no more time.
pub const SAVE_CLOCK_EVERY: Duration = Duration::from_secs(2);
