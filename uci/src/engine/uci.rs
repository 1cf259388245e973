//! The Universal Chess Interface.

mod go;
mod output;
mod position;

use std::fmt::Display;
use std::io;

use flenn::Net;
use flenn_rules::{Game, Rules, excerpt};
use flenn_search::Report;

use super::core::{Core, NAME, on_one_line};
use super::input::{Command, MAX_LINE_BYTES};
use super::job::Job;
use super::xboard::XBoard;
use super::{Next, Protocol, split_word};

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";
const NEEDS_AN_IDLE_ENGINE: [&str; 6] = ["go", "setoption", "ucinewgame", "quit", "xboard", "protover"];
const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

pub struct Uci {
    /// `None` after a `position` command that was refused.
    game: Option<Game>,
    /// The net that the GUI was last told of; the chess net is assumed at first, and not announced.
    announced_net: String,
}

impl Protocol for Uci {
    fn preview(&mut self, core: &mut Core, command: &mut Command) -> io::Result<bool> {
        if let Command::Whole(line) = command
            && let Some((unknown, rest)) = after_unknown_words(line)
        {
            complain(core, format!("unknown command '{}'", excerpt(unknown)))?;
            *line = rest.to_owned();
        }
        match command.word() {
            "isready" if core.job.is_some() && core.waiting.next_word().is_none() => {
                return core.print("readyok").map(|()| true);
            }
            "stop" | "quit" => core.job.iter().for_each(Job::stop),
            _ => {}
        }
        Ok(false)
    }

    fn comment_prefix(&self) -> &'static str {
        "info string"
    }

    fn show(&mut self, core: &mut Core, report: Report) -> io::Result<()> {
        let Some(job) = &core.job else { return Ok(()) };
        core.print(output::info(&job.root, &report, core.options.shows_chances))
    }

    fn catch_up(&mut self, core: &mut Core) -> io::Result<Next> {
        loop {
            if let Some(answer) = core.take_answer() {
                core.print(output::answer(answer))?;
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

impl Uci {
    pub fn new(core: &Core) -> Self {
        Self {
            game: Some(Game::new(core.options.rules().start())),
            announced_net: Net::describe_builtin_for(Rules::chess()),
        }
    }

    fn obey(&mut self, core: &mut Core, line: &str) -> io::Result<()> {
        let (word, rest) = split_word(line);
        match word {
            "uci" => {
                let options: String = core.options.declarations().iter().map(output::option).collect();
                core.print(format!("id name {NAME}\nid author the flenn developers\n{options}uciok"))?;
            }
            "isready" => core.print("readyok")?,
            "setoption" => self.set_option(core, rest)?,
            "ucinewgame" => core.forget(),
            "position" => {
                self.game = None;
                match position::read(rest, core.options.rules()) {
                    Ok(game) => self.game = Some(game),
                    Err(cause) => complain(core, cause)?,
                }
            }
            "go" => self.go(core, rest)?,
            "stop" => core.job.iter().for_each(Job::stop),
            "ponderhit" => core.job.iter().for_each(Job::ponder_hit),
            "d" => match &self.game {
                Some(game) => core.print(format!("Fen: {}", game.position()))?,
                None => core.print("no position")?,
            },
            "" | "debug" | "register" => {}
            _ => complain(core, format!("unknown command '{}'", excerpt(word)))?,
        }
        Ok(())
    }

    fn set_option(&mut self, core: &mut Core, text: &str) -> io::Result<()> {
        let Some((name, value)) = name_and_value(text) else {
            return complain(core, "setoption needs 'name NAME [value VALUE]'");
        };
        let earlier = core.options.rules();
        let remarks = match core.set_option(&name, value) {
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
            return core.print("bestmove 0000");
        };
        let (request, faults) = go::read(text, game.position());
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
