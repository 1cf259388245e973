//! flenn as a UCI engine.
//!
//! One loop takes events from the thread that reads commands and from the thread that searches, and alone writes
//! output. So `stop` and `isready` are answered at any moment, and lines never interleave.

mod go;
mod input;
mod job;
mod options;
mod output;
mod position;

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::{Sender, channel};

use flenn_rules::{Catalog, Game, excerpt};
use flenn_search::Engine;

use go::Request;
use job::Job;
use options::Options;

enum Event {
    Command(String),
    /// The input had a line that is too long to be a command.
    Overlong,
    Print(String),
    /// The search thread has nothing more to do.
    Finished,
}

/// Obeys the commands of `input` until `quit` or its end. `catalog` names the variants on offer.
pub fn serve(input: impl Read + Send + 'static, output: impl Write, catalog: Catalog) -> io::Result<()> {
    let (sender, events) = channel();
    input::forward(input, sender.clone())?;
    let options = Options::new(catalog);
    let game = Some(Game::new(options.rules().start()));
    let mut session =
        Session { output, sender, options, game, engine: Some(Engine::default()), job: None, waiting: VecDeque::new() };
    for event in events {
        match event {
            Event::Command(line) => session.receive(line)?,
            Event::Overlong => session.complain(format!("a line is longer than {} bytes", input::MAX_LINE_BYTES))?,
            Event::Print(text) => session.print(&text)?,
            Event::Finished => session.job.iter_mut().for_each(Job::mark_finished),
        }
        if !session.catch_up()? {
            break;
        }
    }
    Ok(())
}

struct Session<W> {
    output: W,
    sender: Sender<Event>,
    options: Options,
    /// `None` after a `position` command that was refused.
    game: Option<Game>,
    /// `None` while a job has it.
    engine: Option<Engine>,
    job: Option<Job>,
    /// Commands that must wait for the job.
    waiting: VecDeque<String>,
}

fn split_command(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(command, rest)| (command, rest.trim_start()))
}

impl<W: Write> Session<W> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(format!("{text}\n").as_bytes()).and_then(|()| self.output.flush())
    }

    fn complain(&mut self, cause: impl std::fmt::Display) -> io::Result<()> {
        self.print(&format!("info string error: {}", cause.to_string().replace(char::is_control, " ")))
    }

    fn receive(&mut self, line: String) -> io::Result<()> {
        match split_command(&line).0 {
            "isready" if self.job.is_some() && self.waiting.is_empty() => return self.print("readyok"),
            "stop" | "quit" => self.job.iter().for_each(Job::stop),
            _ => {}
        }
        self.waiting.push_back(line);
        Ok(())
    }

    /// Does all that need not wait any longer. Returns false after `quit`.
    fn catch_up(&mut self) -> io::Result<bool> {
        loop {
            if let Some(job) = self.job.take_if(|job| job.may_answer()) {
                let (engine, answer) = job.finish();
                self.engine = Some(engine);
                self.print(&answer)?;
            }
            let Some(line) = self.waiting.pop_front() else { return Ok(true) };
            let (command, rest) = split_command(&line);
            if let Some(job) =
                self.job.as_ref().filter(|_| matches!(command, "go" | "setoption" | "ucinewgame" | "quit"))
            {
                let is_told_to_stop = self.waiting.iter().any(|line| matches!(split_command(line).0, "stop" | "quit"));
                if job.is_endless() || is_told_to_stop || command == "quit" {
                    job.stop();
                }
                let is_running = !job.may_answer();
                self.waiting.push_front(line);
                if is_running {
                    return Ok(true);
                }
            } else if command == "quit" {
                return Ok(false);
            } else {
                self.obey(command, rest)?;
            }
        }
    }

    fn obey(&mut self, command: &str, rest: &str) -> io::Result<()> {
        match command {
            "uci" => {
                let name = concat!("id name flenn ", env!("CARGO_PKG_VERSION"));
                self.print(&format!("{name}\nid author the flenn developers\n{}uciok", self.options.declarations()))?;
            }
            "isready" => self.print("readyok")?,
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.engine.iter_mut().for_each(Engine::clear),
            "position" => {
                self.game = None;
                match position::read(rest, self.options.rules()) {
                    Ok(game) => self.game = Some(game),
                    Err(cause) => self.complain(cause)?,
                }
            }
            "go" => self.go(rest)?,
            "stop" => self.job.iter().for_each(Job::stop),
            "ponderhit" => self.job.iter().for_each(Job::ponder_hit),
            "d" => self.print(
                &self.game.as_ref().map_or("no position".to_owned(), |game| format!("Fen: {}", game.position())),
            )?,
            "" | "debug" | "register" => {}
            _ => self.complain(format!("unknown command '{}'", excerpt(command)))?,
        }
        Ok(())
    }

    fn set_option(&mut self, text: &str) -> io::Result<()> {
        let Some(engine) = &mut self.engine else { return Ok(()) };
        let earlier = self.options.rules();
        if let Err(cause) = self.options.set(text, engine) {
            return self.complain(cause);
        }
        if !std::ptr::eq(earlier, self.options.rules()) {
            self.game = Some(Game::new(self.options.rules().start()));
        }
        Ok(())
    }

    fn go(&mut self, text: &str) -> io::Result<()> {
        let Some(game) = self.game.clone() else {
            self.complain("there is no valid position to search")?;
            return self.print("bestmove 0000");
        };
        let (mut request, faults) = Request::read(text, game.position());
        faults.into_iter().try_for_each(|fault| self.complain(fault))?;
        (request.limits.lines, request.limits.overhead) = (self.options.lines, self.options.overhead);
        if let Some(engine) = self.engine.take() {
            self.job = Some(Job::start(engine, game, request, self.sender.clone())?);
        }
        Ok(())
    }
}
