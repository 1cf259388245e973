//! The GUI's end of an engine's pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use flenn_rules::{Game, Rules};

/// Only a hung engine takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Gui {
    engine: Child,
    lines: Receiver<String>,
}

impl Gui {
    pub fn start() -> Self {
        let mut engine = Command::new(crate::FLENN).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(engine.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { engine, lines }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.engine.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends commands, and returns all that is said up to the line that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut said = Vec::new();
        while !said.last().is_some_and(|line: &String| line.starts_with(last)) {
            said.push(
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {last} after {commands}: {said:?}")),
            );
        }
        said
    }

    pub fn best_move(&mut self, commands: &str) -> String {
        let said = self.ask(commands, "bestmove");
        assert_eq!(count(&said, "info string error"), 0, "{said:?}");
        said.last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Ends the input, and returns the rest of what is said.
    pub fn hang_up(&mut self) -> Vec<String> {
        drop(self.engine.stdin.take());
        let said = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect();
        assert!(self.engine.wait().unwrap().success());
        said
    }

    pub fn play_a_game(&mut self, spec: &str, go: &str) -> Game {
        let (mut game, mut moves) = (Game::new(Rules::parse(spec).unwrap().start()), String::new());
        while game.outcome().is_none() {
            let mv = self.best_move(&format!("position startpos moves{moves}\n{go}"));
            game.play_text(&mv).unwrap();
            moves += &format!(" {mv}");
        }
        game
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.engine.kill().and_then(|()| self.engine.wait());
    }
}

pub fn count(said: &[String], start: &str) -> usize {
    said.iter().filter(|line| line.starts_with(start)).count()
}
