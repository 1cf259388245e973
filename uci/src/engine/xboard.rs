//! The XBoard protocol, version 2. Here the engine keeps the game, and moves unprompted when it is its turn.

mod clock;
mod fairy_setup;
mod features;
mod output;
mod play;
mod setup;
mod variants;

use std::fmt::Display;
use std::io;

use flenn_rules::{Color, Game, Move, MoveError, Position, Rules, excerpt};
use flenn_search::{Report, Score};

use super::core::{Core, on_one_line};
use super::input::Command;
use super::job::Job;
use super::uci::Uci;
use super::{Next, Protocol, split_word};
use clock::TimeControl;

/// Commands that end the engine's turn without a move.
const INTERRUPTS: [&str; 10] =
    ["force", "new", "result", "quit", "undo", "remove", "setboard", "variant", "analyze", "uci"];
/// Commands that are obeyed while the engine thinks on its own time. The rest wait for its move.
const HARMLESS: [&str; 11] = ["?", "post", "nopost", "hard", "easy", "time", "otim", "draw", "lift", "put", "hover"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Moves are checked and recorded, and nothing more.
    Force,
    Playing(Color),
    Analysing,
}

/// What the running job is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Move,
    /// The answer to a move that the opponent has not made yet.
    Ponder(Move),
    Analysis,
}

pub struct XBoard {
    rules: &'static Rules,
    /// `None` after a position or a variant that was refused.
    game: Option<Game>,
    mode: Mode,
    purpose: Purpose,
    time: TimeControl,
    /// The root moves that analysis leaves out.
    excluded: Vec<Move>,
    expected_reply: Option<Move>,
    /// Of the engine's last move in this game.
    last_score: Option<Score>,
    is_draw_offered: bool,
    faces_an_engine: bool,
    posts: bool,
    ponders: bool,
    /// Whether the GUI knows to put `usermove` before a move.
    prefixes_moves: bool,
}

impl Protocol for XBoard {
    fn comment_prefix(&self) -> &'static str {
        "#"
    }

    fn show(&mut self, core: &mut Core, report: Report) -> io::Result<()> {
        let Some(job) = core.job.as_ref().filter(|_| self.posts || self.mode == Mode::Analysing) else { return Ok(()) };
        let guess = match (self.purpose, self.position()) {
            (Purpose::Ponder(guess), Some(position)) => format!("({}) ", output::move_text(position, guess)),
            _ => String::new(),
        };
        core.print(output::thinking(&job.root, &report, &guess))
    }

    fn catch_up(&mut self, core: &mut Core) -> io::Result<Next> {
        loop {
            if let Some(answer) = core.take_answer() {
                self.make_move(core, answer)?;
            }
            let is_thinking = core.job.is_some() && self.purpose == Purpose::Move;
            if is_thinking && core.waiting.has_any(&INTERRUPTS) {
                core.abandon_job();
                continue;
            }
            if is_thinking && core.waiting.has_any(&["?"]) {
                core.job.iter().for_each(Job::stop);
            }
            match core.waiting.next_word() {
                None => return self.use_idle_time(core).map(|()| Next::Listen),
                Some(word) if is_thinking && !HARMLESS.contains(&word) => return Ok(Next::Listen),
                Some(word @ ("quit" | "uci")) => {
                    let next = if word == "uci" { Next::Switch(Box::new(Uci::new(core))) } else { Next::Quit };
                    core.abandon_job();
                    return Ok(next);
                }
                Some(_) => {}
            }
            match core.waiting.pop() {
                Some(Command::Whole(line)) => self.obey(core, &line)?,
                Some(Command::Overlong(word)) => {
                    if word == "setboard" {
                        self.replace_game(core, None);
                    }
                    refuse(core, "line too long", &word)?;
                }
                None => {}
            }
        }
    }
}

fn refuse(core: &mut Core, cause: impl Display, line: &str) -> io::Result<()> {
    core.print(format!("Error ({}): {}", on_one_line(cause), excerpt(line)))
}

impl XBoard {
    pub fn new() -> Self {
        Self {
            rules: Rules::chess(),
            game: Some(Game::new(Rules::chess().start())),
            mode: Mode::Playing(Color::Black),
            purpose: Purpose::Move,
            time: TimeControl::default(),
            excluded: Vec::new(),
            expected_reply: None,
            last_score: None,
            is_draw_offered: false,
            faces_an_engine: false,
            posts: false,
            ponders: false,
            prefixes_moves: false,
        }
    }

    fn position(&self) -> Option<&Position> {
        self.game.as_ref().map(Game::position)
    }

    fn obey(&mut self, core: &mut Core, line: &str) -> io::Result<()> {
        let (word, rest) = split_word(line);
        let turn = self.position().map(Position::turn);
        match (word, turn) {
            ("protover", _) => {
                self.prefixes_moves = true;
                core.print(features::list(&core.options))?;
            }
            ("rejected", _) => self.prefixes_moves &= rest != "usermove",
            ("option" | "memory" | "cores" | "egtpath", _) => features::set(core, line)?,
            ("ping", _) => core.print(format!("pong {}", excerpt(rest)))?,
            ("new", _) => self.new_game(core),
            ("variant", _) => self.choose_variant(core, rest)?,
            ("setboard", _) => self.set_board(core, rest)?,
            ("usermove", _) => self.take_move(core, rest)?,
            ("undo" | "remove", _) => self.take_back(core, if word == "undo" { 1 } else { 2 }),
            ("force" | "result", _) => self.enter(core, Mode::Force),
            ("exit", _) if self.mode == Mode::Analysing => {
                self.excluded.clear();
                self.enter(core, Mode::Force);
            }
            ("analyze", _) => self.enter(core, Mode::Analysing),
            ("go" | "playother", None) => refuse(core, "there is no valid position", line)?,
            ("go", Some(turn)) => {
                self.enter(core, Mode::Playing(turn));
                self.think(core)?;
            }
            ("playother", Some(turn)) => self.enter(core, Mode::Playing(!turn)),
            ("level" | "st" | "sd" | "nps" | "time", _) => {
                if self.time.set(word, rest, self.game.as_ref().map_or(0, |game| game.moves().len())).is_none() {
                    refuse(core, "bad number", line)?;
                }
            }
            ("computer", _) => self.faces_an_engine = true,
            ("post" | "nopost", _) => self.posts = word == "post",
            ("hard" | "easy", _) => {
                self.ponders = word == "hard";
                if !self.ponders && matches!(self.purpose, Purpose::Ponder(_)) {
                    core.abandon_job();
                }
            }
            ("exclude" | "include", _) => self.narrow_analysis(core, word == "exclude", rest)?,
            ("draw", _) => self.consider_draw(core)?,
            ("hint", _) => self.hint(core)?,
            ("bk", _) => core.print(" flenn has no opening book\n")?,
            ("rating", _) => {
                core.options.style.opponent_rating = split_word(rest).1.parse().ok().filter(|&elo| elo > 0)
            }
            ("lift", _) => {
                if let Some(marks) = self.position().and_then(|at| output::highlight(at, rest)) {
                    core.print(marks)?;
                }
            }
            ("" | "xboard" | "accepted" | "random" | "name" | "ics" | "otim", _) => {}
            ("?" | "." | "put" | "hover" | "exit", _) => {}
            _ => self.take_bare_move(core, line)?,
        }
        Ok(())
    }

    fn enter(&mut self, core: &mut Core, mode: Mode) {
        core.abandon_job();
        self.mode = mode;
    }

    fn replace_game(&mut self, core: &mut Core, game: Option<Game>) {
        core.abandon_job();
        (self.game, self.expected_reply, self.last_score, self.is_draw_offered) = (game, None, None, false);
        self.excluded.clear();
    }

    fn new_game(&mut self, core: &mut Core) {
        self.rules = Rules::chess();
        self.replace_game(core, Some(Game::new(self.rules.start())));
        self.time.reset();
        self.faces_an_engine = false;
        core.options.style.opponent_rating = None;
        core.forget();
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing(Color::Black);
        }
    }

    fn choose_variant(&mut self, core: &mut Core, name: &str) -> io::Result<()> {
        match variants::choose(name, &core.options) {
            Ok((rules, description)) => {
                self.rules = rules;
                self.replace_game(core, Some(Game::new(rules.start())));
                description.iter().try_for_each(|line| core.print(line))
            }
            Err(cause) => {
                self.replace_game(core, None);
                refuse(core, cause, &format!("variant {name}"))
            }
        }
    }

    fn set_board(&mut self, core: &mut Core, fen: &str) -> io::Result<()> {
        let position = variants::read_fen(self.rules, fen);
        self.time.restart_count();
        self.replace_game(core, position.as_ref().ok().map(|&position| Game::new(position)));
        position.map_or_else(
            |cause| core.print(format!("tellusererror Illegal position: {}", on_one_line(cause))),
            |_| Ok(()),
        )
    }

    fn take_back(&mut self, core: &mut Core, half_moves: usize) {
        let shortened = self.game.as_ref().map(|game| game.truncated(game.moves().len().saturating_sub(half_moves)));
        self.replace_game(core, shortened);
    }

    fn take_bare_move(&mut self, core: &mut Core, line: &str) -> io::Result<()> {
        match self.position().map(|position| output::read_move(position, line)) {
            None | Some(Err(MoveError::Unreadable { .. })) => refuse(core, "unknown command", line),
            // Cute Chess sends a bare `b2b3` in any variant to make it Black's turn, and forfeits an engine that objects.
            Some(Err(_)) if self.prefixes_moves => refuse(core, "not a legal move", line),
            Some(_) => self.take_move(core, line),
        }
    }

    fn narrow_analysis(&mut self, core: &mut Core, excludes: bool, text: &str) -> io::Result<()> {
        let moves = match self.position() {
            Some(position) if text == "all" => Ok(position.legal_moves()),
            Some(position) => output::read_move(position, text).map(|mv| vec![mv]),
            None => return Ok(()),
        };
        let Ok(moves) = moves else { return refuse(core, "not a legal move", text) };
        self.excluded.retain(|mv| !moves.contains(mv));
        self.excluded.extend(moves.into_iter().filter(|_| excludes));
        if self.mode == Mode::Analysing {
            core.abandon_job();
        }
        Ok(())
    }
}
