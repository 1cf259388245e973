//! Drives an engine that speaks version 2 of the XBoard protocol.
//!
//! The engine is put in force mode before it is told of any move, and thinks only on `go`. So it is asked for moves
//! as a UCI engine is, though it keeps the game itself.

mod features;
mod message;
mod setup;
#[cfg(all(test, unix))]
mod tests;
mod time_control;

use std::time::{Duration, Instant};

use flenn_rules::{Color, Game, Move, Position, Rules, excerpt};

use super::answer::Progress;
use super::process::{Process, Wait};
use super::{Answer, ClientError, Go, Timeouts};
use features::Features;
use message::Message;
use setup::Setup;
use time_control::SentTimeControl;

/// The protocol's wait for more features, from an engine that does not say when it is done.
const FEATURE_PAUSE: Duration = Duration::from_secs(2);

/// A running XBoard engine. It ends as a [`Client`](super::Client) does.
pub struct XBoardClient {
    process: Process,
    timeouts: Timeouts,
    command: String,
    options: Vec<(String, String)>,
    name: String,
    features: Features,
    /// The engine's name for the game, if the options gave one.
    pub(crate) variant: Option<String>,
    pings: u64,
    engine_game: Option<EngineGame>,
}

/// The game as the engine holds it.
struct EngineGame {
    start: Position,
    moves: Vec<Move>,
    time_control: SentTimeControl,
}

impl EngineGame {
    fn leads_to(&self, game: &Game) -> bool {
        let start = game.start();
        std::ptr::eq(self.start.rules(), start.rules())
            && self.start.hash() == start.hash()
            && game.moves().starts_with(&self.moves)
    }
}

impl XBoardClient {
    /// Starts `command`, split into words as a shell would, and sets `options`, which the engine must offer.
    /// `Hash`, `Threads` and `SyzygyPath` stand for the commands `memory`, `cores` and `egtpath`; `variant` gives the
    /// engine's name for the game.
    pub fn start(command: &str, options: &[(String, String)], timeouts: Timeouts) -> Result<Self, ClientError> {
        let (process, features) = (Process::spawn(command)?, Features::default());
        let mut client = Self {
            process,
            timeouts,
            command: command.to_owned(),
            options: options.to_vec(),
            name: excerpt(command),
            features,
            variant: None,
            pings: 0,
            engine_game: None,
        };
        let mut commands = client.greet("xboard\nprotover 2\n")?;
        for (name, value) in options {
            if name.eq_ignore_ascii_case("variant") {
                client.variant = Some(value.clone());
            } else {
                commands += &client.features.option_command(name, value)?;
            }
        }
        let mut complaint = None;
        client.send_and_sync(&commands, |line| {
            complaint = complaint.take().or_else(|| line.strip_prefix("tellusererror ").map(excerpt));
        })?;
        if let Some(complaint) = complaint {
            return Err(ClientError::Refused { complaint });
        }
        // A variants file adds to the games that the engine lists.
        if options.iter().any(|(name, _)| name.eq_ignore_ascii_case("VariantPath")) {
            let replies = client.greet("protover 2\n")?;
            client.send_and_sync(&replies, |_| ())?;
        }
        Ok(client)
    }

    /// The name that the engine gives itself.
    pub fn name(&self) -> &str {
        self.features.name.as_deref().unwrap_or(&self.name)
    }

    /// Fails unless the engine plays this game within this kind of limit.
    pub fn check(&mut self, rules: &'static Rules, go: &Go) -> Result<(), ClientError> {
        SentTimeControl::check(go, &self.features)?;
        self.engine_game = None;
        self.set_up(&rules.start()).map(drop)
    }

    /// Whether it reads a FEN. If not, a game can start only where [`XBoardClient::fits_edit`] allows.
    pub fn has_setboard(&self) -> bool {
        self.features.setboard
    }

    /// Whether a game can start here without `setboard`. The older `edit` gives only the pieces and the turn.
    pub fn fits_edit(position: &Position) -> bool {
        setup::is_usual_start(position) || setup::pieces_tell_all(position)
    }

    /// Whether it can play another game. Without `ping`, late output from one game could be mistaken for the next
    /// game's.
    pub fn is_reusable(&self) -> bool {
        self.features.reuse && self.features.ping
    }

    /// Has the next search begin a game. Waits until the engine has said all that it will about the last.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.engine_game = None;
        self.send_and_sync("force\n", |_| ())
    }

    /// Tells the engine who won. `reason` is plain text.
    pub fn end_game(&mut self, winner: Option<Color>, reason: &str) -> Result<(), ClientError> {
        self.engine_game = None;
        let reason = excerpt(reason).replace(['{', '}'], "");
        self.process.tell(&format!("force\nresult {} {{{reason}}}\n", message::score(winner)), self.wait("pong"))
    }

    /// Searches the current position of `game`. What the engine says in place of a move, or said after its last one,
    /// is an error: [`ClientError::Resigned`], [`ClientError::Claimed`] or [`ClientError::Rejected`]. An engine that
    /// refuses a move is first started afresh, and sent the whole game.
    pub fn search(&mut self, game: &Game, go: &Go) -> Result<Answer, ClientError> {
        SentTimeControl::check(go, &self.features)?;
        let (mut engine_game, told) = match self.catch_up(game, go) {
            // Fairy-Stockfish wants Chess960 castling as in UCI, and after a very short search may lose its own move.
            Err(ClientError::Rejected { reply, .. }) => {
                let castles_onto_rook = self.features.castles_onto_rook || reply.contains("O-O");
                *self = Self::start(&self.command, &self.options, self.timeouts)?;
                self.features.castles_onto_rook = castles_onto_rook;
                self.catch_up(game, go)?
            }
            caught_up => caught_up?,
        };
        let answer = self.await_move(game.position(), go, &told)?;
        engine_game.moves = game.moves().iter().copied().chain([answer.best]).collect();
        self.engine_game = Some(engine_game);
        Ok(answer)
    }

    /// Sends the limit and the moves that the engine has not seen, and returns their texts.
    fn catch_up(&mut self, game: &Game, go: &Go) -> Result<(EngineGame, Vec<String>), ClientError> {
        let mut engine_game = match self.engine_game.take().filter(|engine_game| engine_game.leads_to(game)) {
            Some(engine_game) => engine_game,
            None => self.set_up(game.start())?,
        };
        let unseen = game.replay().skip(engine_game.moves.len());
        let told: Vec<String> = unseen.map(|(position, mv)| self.features.move_text(&position, mv)).collect();
        let mut commands = String::from("force\n");
        commands.extend(told.iter().map(|text| self.features.move_command(text)));
        commands += &engine_game.time_control.commands(go, game, &self.features, self.timeouts.search);
        let (now, mut objection) = (game.position(), None);
        self.send_and_sync(&commands, |line| {
            objection = objection.take().or_else(|| Message::read(line, &told)?.objection(now));
        })?;
        objection.map_or(Ok((engine_game, told)), Err)
    }

    fn await_move(&mut self, now: &Position, go: &Go, told: &[String]) -> Result<Answer, ClientError> {
        let wait = Wait { awaited: "move", limit: self.timeouts.for_search(go, now.turn()) };
        let (mut progress, asked) = (Progress::default(), Instant::now());
        let text = self.process.ask("go\n", wait, |line| match Message::read(line, told)? {
            Message::Move(text) => Some(Ok(text.to_owned())),
            Message::Thinking { depth, score, nodes } => {
                progress = Progress { score: Some(score), depth, nodes };
                None
            }
            other => other.objection(now).map(Err),
        })??;
        progress.into_answer(now, &text, flenn_formats::Coordinates::of_xboard(now.rules()), asked.elapsed())
    }

    fn set_up(&mut self, start: &Position) -> Result<EngineGame, ClientError> {
        let commands = Setup::new(start.rules(), &self.features, self.variant.as_deref())?.commands(start)?;
        // This has a timeout of its own, since an engine may be slow to handle `new`.
        let mut refusal = None;
        self.send_and_sync(&commands, |line| {
            refusal = refusal.take().or_else(|| message::refuses_setup(line).then(|| excerpt(line)));
        })?;
        match refusal {
            Some(complaint) => Err(ClientError::Refused { complaint }),
            None => Ok(EngineGame { start: *start, moves: Vec::new(), time_control: SentTimeControl::default() }),
        }
    }

    /// Reads the features, and returns the replies to them.
    fn greet(&mut self, greeting: &str) -> Result<String, ClientError> {
        let (wait, mut replies) = (self.wait("feature"), String::new());
        let features = &mut self.features;
        features.done = None;
        self.process.ask(greeting, wait, |line| features.read(line, &mut replies).then_some(()))?;
        // Replies go out as features come in, since an engine may wait for one.
        let deadline = Instant::now().checked_add(wait.limit);
        while features.done != Some(true) {
            let (sent, is_busy) = (std::mem::take(&mut replies), features.done == Some(false));
            let on_line = |line: &str| features.read(line, &mut replies).then_some(());
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Err(ClientError::Hung { awaited: "feature done=1", limit: wait.limit });
            } else if is_busy {
                self.process.ask(&sent, Wait { awaited: "feature done=1", ..wait }, on_line)?;
            } else if self.process.ask_optional(&sent, Wait { limit: FEATURE_PAUSE, ..wait }, on_line)?.is_none() {
                break;
            }
        }
        Ok(replies)
    }

    /// Sends `commands`, and passes each line of output to `on_line` until the engine answers a `ping`. An engine
    /// without `ping` is not waited for.
    fn send_and_sync(&mut self, commands: &str, mut on_line: impl FnMut(&str)) -> Result<(), ClientError> {
        let wait = self.wait("pong");
        if !self.features.ping {
            return self.process.tell(commands, wait);
        }
        self.pings += 1;
        let pong = format!("pong {}", self.pings);
        self.process.ask(&format!("{commands}ping {}\n", self.pings), wait, |line| {
            on_line(line);
            line.ends_with(&pong).then_some(())
        })
    }

    fn wait(&self, awaited: &'static str) -> Wait {
        Wait { awaited, limit: self.timeouts.ready }
    }
}
