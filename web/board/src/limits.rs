//! What bounds a room's memory and time. docs/board.md states each.

use std::ops::RangeInclusive;
use std::time::Duration;

use flenn_search::{MAX_ELO, MIN_ELO};

pub const MAX_NAME_CHARS: usize = 40;
pub const MAX_PLIES: usize = 2000;
/// The moves of one game, with those of its variations.
pub const MAX_NODES: usize = 20_000;
pub const MAX_COMMENT_BYTES: usize = 3000;
pub const STRENGTHS: RangeInclusive<u32> = MIN_ELO..=MAX_ELO;

pub const CLOCK_SECONDS: RangeInclusive<u64> = 1..=3 * 60 * 60;
pub const MAX_INCREMENT_SECONDS: u64 = 180;

pub const MOVE_TIME: Duration = Duration::from_secs(1);
pub const REASONS_TIME: Duration = Duration::from_secs(1);
pub const MAX_REASONS_TIME: Duration = Duration::from_secs(8);
pub const MAX_LINES: usize = 3;
/// For each position of a review.
pub const REVIEW_NODES: u64 = 60_000;
