//! The limits that keep memory bounded whatever a file holds. docs/file-formats.md states them.

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// The longest game that the seventy-five-move rule allows has 17,697.
pub const MAX_PLIES: usize = 20_000;
pub const MAX_NESTING: usize = 256;
/// The comments and variations of one game, where they are kept.
pub const MAX_ASIDE_BYTES: usize = 16 << 20;
pub const MAX_TAGS: usize = 256;
pub const MAX_TITLE_LINES: u64 = 10_000;
pub const MAX_VARIANTS: usize = 1000;
pub const MAX_INI_KEYS: usize = 200;
pub const MAX_INI_VALUE_BYTES: usize = 1024;
pub const MAX_SETTINGS_BYTES: u64 = 1 << 20;
pub const MAX_ROW_LINES: usize = 100;
/// How far a comment may run on past a line that looks like the start of a game.
pub const MAX_COMMENT_LINES: usize = 200;
/// The lines of a table that show what its columns and numbers mean.
pub const SAMPLED_ROWS: usize = 10_000;
