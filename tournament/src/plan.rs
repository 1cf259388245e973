//! The settings of a match and of its engines.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::client::Timeouts;
use flenn_formats::Spelling;
use flenn_rules::Rules;

use crate::{Adjudication, InProcess, SettingError, Sprt, TimeControl};

/// The settings of a match.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The game to play.
    pub rules: &'static Rules,
    /// Its name in a variants file, which is tried on the engines that are given such a file.
    pub name_in_file: Option<String>,
    /// Two or more.
    pub entrants: Vec<Entrant>,
    /// The games between each two engines that meet.
    pub games: u32,
    /// The first engine meets every other, and those do not meet. Otherwise all meet all.
    pub gauntlet: bool,
    /// A PGN or EPD file of openings. Without one they are random.
    pub book: Option<PathBuf>,
    /// The half-moves of a random opening, or the most to take from a book's line.
    pub opening_plies: Option<usize>,
    /// Chooses the openings and their order.
    pub seed: u64,
    /// When a game is stopped early.
    pub adjudication: Adjudication,
    /// Ends a match of two engines as soon as it has a verdict on the first.
    pub sprt: Option<Sprt>,
    /// Games played at once.
    pub concurrency: NonZeroUsize,
    /// How far an engine may overrun its clock without losing.
    pub margin: Duration,
    /// When an engine counts as hung.
    pub timeouts: Timeouts,
    /// The file that games are appended to.
    pub pgn: Option<PathBuf>,
    /// Count the games of this match that `pgn` already holds, and play only the rest.
    pub resume: bool,
    /// Add games to a `pgn` that does not look like one, and resume though an engine has changed.
    pub force: bool,
    /// Whose names for the variants `pgn` uses.
    pub spelling: Spelling,
}

impl Plan {
    /// A round robin of 100 games a pairing from random openings, one game at a time, each played to its end.
    pub fn new(rules: &'static Rules, entrants: Vec<Entrant>) -> Self {
        Self {
            rules,
            name_in_file: None,
            entrants,
            games: 100,
            gauntlet: false,
            book: None,
            opening_plies: None,
            seed: 0,
            adjudication: Adjudication::default(),
            sprt: None,
            concurrency: NonZeroUsize::MIN,
            margin: Duration::ZERO,
            timeouts: Timeouts::default(),
            pgn: None,
            resume: false,
            force: false,
            spelling: Spelling::default(),
        }
    }
}

/// An engine in a match.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its command line.
    pub command: String,
    /// Makes an engine inside this process, which plays in place of the command.
    pub in_process: Option<InProcess>,
    /// Its name in the results, if not the one that it gives itself.
    pub name: Option<String>,
    /// What it speaks.
    pub protocol: Protocol,
    /// Names and values.
    pub options: Vec<(String, String)>,
    /// How much it may think.
    pub limit: Limit,
}

impl Entrant {
    /// A UCI engine with its default options.
    pub fn new(command: impl Into<String>, limit: Limit) -> Self {
        Self {
            command: command.into(),
            in_process: None,
            name: None,
            protocol: Protocol::Uci,
            options: Vec::new(),
            limit,
        }
    }
}

/// How much an engine may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// A clock for the game.
    Clock(TimeControl),
    /// Nodes a move.
    Nodes(u64),
    /// Depth a move.
    Depth(u32),
    /// Time a move.
    MoveTime(Duration),
}

/// The language of an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Chess Interface.
    Uci,
    /// The XBoard protocol, version 2.
    XBoard,
}

impl FromStr for Protocol {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        match &*text.to_ascii_lowercase() {
            "uci" => Ok(Self::Uci),
            "xboard" | "cecp" | "winboard" => Ok(Self::XBoard),
            _ => Err(SettingError::Protocol),
        }
    }
}
