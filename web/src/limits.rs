//! What bounds the server's memory and time. docs/board.md states each.

use std::ops::RangeInclusive;
use std::time::Duration;

use flenn_search::{MAX_ELO, MIN_ELO};

/// The most games that a server keeps, unless it is told otherwise.
pub const DEFAULT_MAX_ROOMS: usize = 10_000;
pub const MAX_SOCKETS: usize = 1000;
pub const MAX_BODY_BYTES: usize = 256 << 10;
pub const MAX_MESSAGE_BYTES: usize = 4 << 10;
pub const MAX_SAVED_BYTES: u64 = 4 << 20;
pub const MAX_NAME_CHARS: usize = 40;
pub const MAX_PLIES: usize = 2000;
pub const STRENGTHS: RangeInclusive<u32> = MIN_ELO..=MAX_ELO;

pub const MOVE_TIME: Duration = Duration::from_secs(1);
pub const REASONS_TIME: Duration = Duration::from_secs(1);
pub const MAX_ENGINES: usize = 4;

pub const PING_EVERY: Duration = Duration::from_secs(20);
/// For a new socket's first message, and for each message to leave.
pub const SOCKET_TIMEOUT: Duration = Duration::from_secs(15);
