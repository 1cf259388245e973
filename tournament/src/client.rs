//! Drives any UCI or XBoard engine as a child process.
//!
//! ```no_run
//! use flenn_rules::{Game, Rules};
//! use flenn_tournament::client::{Client, Go};
//!
//! let mut engine = Client::start("stockfish", &[("Hash".into(), "16".into())])?;
//! let game = Game::new(Rules::chess().start());
//! let answer = engine.search(&game, &Go::Depth(8))?;
//! println!("{} plays {}", engine.name(), game.position().san(answer.best));
//! # Ok::<(), flenn_tournament::client::ClientError>(())
//! ```

mod answer;
mod dialect;
mod engine_options;
mod error;
mod go;
mod kill_guard;
#[cfg_attr(unix, path = "client/polled_pipes.rs")]
#[cfg_attr(not(unix), path = "client/threaded_pipes.rs")]
mod pipes;
mod process;
#[cfg(all(test, unix))]
mod tests;
mod xboard;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use flenn_rules::{Color, Game, Rules, excerpt};

use answer::Progress;
pub use answer::{Answer, Line};
use dialect::Dialect;
use engine_options::EngineOptions;
pub use error::ClientError;
pub use go::Go;
use process::{Process, Wait};
pub use xboard::XBoardClient;

/// How long an engine may take before it counts as hung.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// For `uciok` and `readyok`, or the features and `pong`.
    pub ready: Duration,
    /// For a search to a depth or a node count.
    pub search: Duration,
    /// For a timed search, beyond the time that it was given.
    pub overrun: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { ready: Duration::from_secs(30), search: Duration::from_secs(300), overrun: Duration::from_secs(5) }
    }
}

impl Timeouts {
    fn for_search(&self, go: &Go, mover: Color) -> Duration {
        go.time_for(mover).map_or(self.search, |time| time.saturating_add(self.overrun))
    }
}

/// A running UCI engine. It ends, with any process that it started, when this is dropped or the program dies.
///
/// After a crash, a hang or a flood the engine is gone and every call fails: start another.
pub struct Client {
    process: Process,
    timeouts: Timeouts,
    name: String,
    engine_options: EngineOptions,
    /// The engine's name for a game that it does not know by ours, if the options gave one.
    pub(crate) variant: Option<String>,
    dialect: Option<Dialect>,
}

impl Client {
    /// Starts `command`, split into words as a shell would, and sets `options`, which the engine must offer.
    /// `OwnBook` and `Ponder` are off unless they are among them.
    pub fn start(command: &str, options: &[(String, String)]) -> Result<Self, ClientError> {
        Self::start_with(command, options, Timeouts::default())
    }

    /// [`Client::start`], with other timeouts than the default.
    pub fn start_with(command: &str, options: &[(String, String)], timeouts: Timeouts) -> Result<Self, ClientError> {
        let process = Process::spawn(command)?;
        let (variants, options): (Vec<_>, Vec<_>) =
            options.iter().partition(|(name, _)| name.eq_ignore_ascii_case("UCI_Variant"));
        let variant = variants.last().map(|(_, value)| value.clone());
        let mut client = Self {
            process,
            timeouts,
            name: excerpt(command),
            engine_options: EngineOptions::default(),
            variant,
            dialect: None,
        };
        client.greet()?;
        let mut commands: String = ["OwnBook", "Ponder"]
            .iter()
            .filter_map(|name| client.engine_options.setoption(name, "false").ok())
            .collect();
        for (name, value) in &options {
            commands += &client.engine_options.setoption(name, value)?;
        }
        client.send_and_sync(commands)?;
        // A variants file adds to the games that the engine lists.
        if options.iter().any(|(name, _)| name.eq_ignore_ascii_case("VariantPath")) {
            client.greet()?;
        }
        if let Some(variant) = &client.variant {
            client.send_and_sync(client.engine_options.setoption("UCI_Variant", variant)?)?;
        }
        Ok(client)
    }

    /// The name that the engine gives itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells the engine which game to play. A search does so by itself when its position has other rules.
    pub fn set_rules(&mut self, rules: &'static Rules) -> Result<(), ClientError> {
        self.dialect_for(rules).map(drop)
    }

    /// Makes the engine forget earlier searches, and waits until it has.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.send_and_sync("ucinewgame\n".to_owned())
    }

    /// Searches the current position of `game`. The engine sees every move, so it knows of repetitions.
    pub fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError> {
        self.search_and_listen(game, go, |_| ())
    }

    /// [`Client::search`], and the last line of play that it gave for each `multipv`, the best first.
    pub fn analyse(&mut self, game: &Game, go: &Go) -> Result<(Answer, Vec<Line>), ClientError> {
        let mut lines = BTreeMap::new();
        let answer = self.search_and_listen(game, go, |text| lines.extend(Line::read(game.position(), text)))?;
        Ok((answer, lines.into_values().collect()))
    }

    fn search_and_listen(&mut self, game: &Game, go: &Go, mut listen: impl FnMut(&str)) -> Result<Answer, ClientError> {
        let (start, line, now) = (game.start(), game.moves(), game.position());
        if now.legal_moves().is_empty() {
            return Err(ClientError::NoLegalMove { fen: now.to_string() });
        }
        let mut commands = self.dialect_for(start.rules())?.position_command(start, line);
        let _ = writeln!(commands, "\n{go}");
        let limit = self.timeouts.for_search(go, now.turn());
        let mut progress = Progress::default();
        let asked = Instant::now();
        let text = self.process.ask(&commands, Wait { awaited: "bestmove", limit }, |line| {
            listen(line);
            progress.read(line)
        })?;
        progress.into_answer(now, &text, flenn_formats::Coordinates::Uci, asked.elapsed())
    }

    fn dialect_for(&mut self, rules: &'static Rules) -> Result<Dialect, ClientError> {
        if let Some(dialect) = self.dialect.filter(|dialect| std::ptr::eq(dialect.rules, rules)) {
            return Ok(dialect);
        }
        let (dialect, commands) = Dialect::choose(rules, &self.engine_options, self.variant.as_deref())?;
        self.dialect = None;
        self.send_and_sync(commands)?;
        Ok(*self.dialect.insert(dialect))
    }

    fn greet(&mut self) -> Result<(), ClientError> {
        self.process.ask("uci\n", Wait { awaited: "uciok", limit: self.timeouts.ready }, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = excerpt(name.trim());
            }
            self.engine_options.read(line);
            (line == "uciok").then_some(())
        })
    }

    fn send_and_sync(&mut self, commands: String) -> Result<(), ClientError> {
        let mut complaint = None;
        self.process.ask(
            &(commands + "isready\n"),
            Wait { awaited: "readyok", limit: self.timeouts.ready },
            |line| {
                if let Some(text) = line.strip_prefix("info string error") {
                    complaint.get_or_insert_with(|| excerpt(text.trim_start_matches([':', ' '])));
                }
                (line == "readyok").then_some(())
            },
        )?;
        complaint.map_or(Ok(()), |complaint| Err(ClientError::Refused { complaint }))
    }
}
