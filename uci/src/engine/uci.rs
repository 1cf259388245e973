//! The Universal Chess Interface, and its dialects.

mod console;
mod dialect;
mod flip;
mod go;
mod output;
mod position;

use std::fmt::Display;
use std::io;

use flenn::Net;
use flenn_rules::{Game, Move, Rules, excerpt};
use flenn_search::Report;

use super::core::{Core, NAME, on_one_line};
use super::input::{Command, MAX_LINE_BYTES};
use super::job::Job;
use super::xboard::XBoard;
use super::{Next, Protocol, split_word};
use dialect::Dialect;

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";
const NEEDS_AN_IDLE_ENGINE: [&str; 10] =
    ["go", "setoption", "ucinewgame", "usinewgame", "usi", "ucci", "quit", "xboard", "protover", "bench"];
const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

pub struct Uci {
    dialect: Dialect,
    /// How long a unit of UCCI's clock is.
    unit_ms: u64,
    /// The moves that UCCI has banned in this position.
    banned: Vec<Move>,
    /// `None` after a `position` command that was refused.
    game: Option<Game>,
    /// The net that the GUI was last told of; the chess net is assumed at first, and not announced.
    announced_net: String,
}

impl Protocol for Uci {
    fn preview(&mut self, core: &mut Core, command: &mut Command) -> io::Result<bool> {
        if let Command::Whole(line) = command
            && self.dialect == Dialect::Uci
            && let Some((unknown, rest)) = after_unknown_words(line)
        {
            complain(core, format!("unknown command '{}'", excerpt(unknown)))?;
            *line = rest.to_owned();
        }
        match command.word() {
            "isready" if core.job.is_some() && core.waiting.next_word().is_none() => {
                return core.print("readyok").map(|()| true);
            }
            "stop" | "quit" | "gameover" => core.job.iter().for_each(Job::stop),
            _ => {}
        }
        Ok(false)
    }

    fn comment_prefix(&self) -> &'static str {
        "info string"
    }

    fn show(&mut self, core: &mut Core, report: Report) -> io::Result<()> {
        let Some(job) = &core.job else { return Ok(()) };
        core.print(output::info(self.dialect, &job.root, &report, core.options.shows_chances))
    }

    fn catch_up(&mut self, core: &mut Core) -> io::Result<Next> {
        loop {
            if let Some(answer) = core.take_answer() {
                core.print(output::answer(self.dialect, answer))?;
            }
            let Some(word) = core.waiting.next_word() else { return Ok(Next::Listen) };
            if let Some(job) = core.job.as_ref().filter(|_| NEEDS_AN_IDLE_ENGINE.contains(&word)) {
                if job.is_endless() || core.waiting.has_any(&["stop", "quit"]) {
                    job.stop();
                }
                if job.may_answer() {
                    continue;
                }
                return Ok(Next::Listen);
            }
            match word {
                "quit" if self.dialect == Dialect::Ucci => return core.print("bye").map(|()| Next::Quit),
                "quit" => return Ok(Next::Quit),
                "xboard" | "protover" => return Ok(Next::Switch(Box::new(XBoard::new()))),
                _ => {}
            }
            match core.waiting.pop() {
                Some(Command::Whole(line)) => self.obey(core, &line)?,
                Some(Command::Overlong(word)) => {
                    // A later `go` must not search the position that this line was meant to replace.
                    self.game.take_if(|_| word == "position");
                    complain(core, format!("a line is longer than {MAX_LINE_BYTES} bytes"))?;
                }
                None => {}
            }
        }
    }
}

/// UCI has an engine skip unknown words, and obey the rest of the line. `None` unless there are both.
fn after_unknown_words(line: &str) -> Option<(&str, &str)> {
    let mut rest = line;
    while !COMMANDS.contains(&split_word(rest).0) {
        rest = Some(split_word(rest).1).filter(|rest| !rest.is_empty())?;
    }
    (rest.len() < line.len()).then(|| (line[..line.len() - rest.len()].trim_end(), rest))
}

fn complain(core: &mut Core, cause: impl Display) -> io::Result<()> {
    core.print(format!("info string error: {}", on_one_line(cause)))
}

fn print_or_complain(core: &mut Core, answer: Result<String, String>) -> io::Result<()> {
    match answer {
        Ok(text) => core.print(text),
        Err(cause) => complain(core, cause),
    }
}

impl Uci {
    pub fn new(core: &Core) -> Self {
        Self {
            dialect: Dialect::Uci,
            unit_ms: 1000,
            banned: Vec::new(),
            game: Some(Game::new(core.options.rules().start())),
            announced_net: Net::describe_builtin_for(Rules::chess()),
        }
    }

    fn obey(&mut self, core: &mut Core, line: &str) -> io::Result<()> {
        let (word, rest) = split_word(line);
        match word {
            _ if let Some(dialect) = Dialect::of_greeting(word) => self.greet(core, dialect, word)?,
            "isready" => core.print("readyok")?,
            "setoption" if self.dialect == Dialect::Ucci => match split_word(rest) {
                ("usemillisec", switch) => self.unit_ms = if ["false", "off"].contains(&switch) { 1000 } else { 1 },
                ("newgame", _) => core.forget(),
                (name, value) => self.set_option(core, &format!("name {name} value {value}"))?,
            },
            "setoption" => self.set_option(core, rest)?,
            "banmoves" if self.dialect == Dialect::Ucci => {
                let read = |text| self.dialect.coordinates().read(self.game.as_ref()?.position(), text).ok();
                self.banned = rest.split_whitespace().filter_map(read).collect();
            }
            "ucinewgame" | "usinewgame" => core.forget(),
            "position" => {
                (self.game, self.banned) = (None, Vec::new());
                match position::read(self.dialect, rest, core.options.rules()) {
                    Ok(game) => self.game = Some(game),
                    Err(cause) => complain(core, cause)?,
                }
            }
            "go" if self.dialect == Dialect::Usi && rest.starts_with("mate") => {
                core.print("checkmate notimplemented")?
            }
            "go" => self.go(core, rest)?,
            "stop" => core.job.iter().for_each(Job::stop),
            "ponderhit" => core.job.iter().for_each(Job::ponder_hit),
            "d" => match &self.game {
                Some(game) => core.print(format!("Fen: {}", game.position()))?,
                None => core.print("no position")?,
            },
            "eval" => {
                let tables = console::eval(&core.options, self.game.as_ref());
                print_or_complain(core, tables)?;
            }
            "bench" => {
                let totals = console::bench(core, rest);
                print_or_complain(core, totals)?;
            }
            "flip" => match console::flip(self.game.as_ref()) {
                Ok(game) => (self.game, self.banned) = (Some(game), Vec::new()),
                Err(cause) => complain(core, cause)?,
            },
            "help" => core.print(console::help())?,
            "" | "debug" | "register" | "gameover" => {}
            _ => complain(core, format!("unknown command '{}'", excerpt(word)))?,
        }
        Ok(())
    }

    fn greet(&mut self, core: &mut Core, dialect: Dialect, greeting: &str) -> io::Result<()> {
        self.dialect = dialect;
        if let Some(game) = dialect.game() {
            self.set_option(core, &format!("name UCI_Variant value {game}"))?;
        }
        core.print(format!(
            "id name {NAME}\nid author the flenn developers\n{}{greeting}ok",
            output::options(dialect, &core.options)
        ))
    }

    fn set_option(&mut self, core: &mut Core, text: &str) -> io::Result<()> {
        let Some((name, value)) = name_and_value(text) else {
            return complain(core, "setoption needs 'name NAME [value VALUE]'");
        };
        let earlier = core.options.rules();
        let remarks = match core.set_option(self.dialect.meant_option(&name, &core.options.declarations()), value) {
            Ok(remarks) => remarks,
            Err(cause) => return complain(core, cause),
        };
        if !std::ptr::eq(earlier, core.options.rules()) {
            self.game = Some(Game::new(core.options.rules().start()));
            // Left to the next search, clearing a large table would keep a `stop` waiting.
            core.forget();
        }
        remarks.iter().try_for_each(|remark| core.print(format!("info string {}", on_one_line(remark))))
    }

    fn go(&mut self, core: &mut Core, text: &str) -> io::Result<()> {
        let Some(game) = self.game.clone() else {
            complain(core, "there is no valid position to search")?;
            return core.print(self.dialect.no_move());
        };
        let (mut request, faults) =
            go::read(&self.dialect.go(text, self.unit_ms), game.position(), self.dialect.coordinates());
        if !self.banned.is_empty() {
            request.limits.moves =
                game.position().legal_moves().into_iter().filter(|mv| !self.banned.contains(mv)).collect();
        }
        faults.into_iter().try_for_each(|fault| complain(core, fault))?;
        if request.perft.is_none() && self.announced_net != core.options.net_in_use() {
            core.options.net_in_use().clone_into(&mut self.announced_net);
            core.print(format!("info string net {}", self.announced_net))?;
        }
        core.start(game, request)
    }
}

/// `text` follows the word `setoption`. The value keeps its inner spaces, since it may be a path.
fn name_and_value(text: &str) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix("name").filter(|rest| rest.starts_with(char::is_whitespace))?.trim_start();
    let mut name = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = split_word(rest);
        if word == "value" {
            break;
        }
        name.push(word);
    }
    Some((name.join(" "), if rest == EMPTY { "" } else { rest }))
}
