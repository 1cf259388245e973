//! The main loop: the engine moves when it is its turn, and otherwise the player is asked for a move or a command.

use std::io;
use std::path::Path;

use flenn_formats::GameResult;
use flenn_formats::output::OutputRule;
use flenn_rules::{Color, Position};
use flenn_search::{Engine, Limits};

use super::command::{Command, HELP, list_moves, read_move};
use super::console::Console;
use super::diagram::{self, side_name};
use super::pgn_file::PgnFile;
use super::record::Record;

pub struct Opponent {
    pub engine: Engine,
    pub limits: Limits,
    pub hint_limits: Limits,
}

pub struct Session {
    record: Record,
    opponent: Opponent,
    console: Console,
    rule: OutputRule,
    /// The file of `--pgn`, which is written after every move.
    autosave: Option<PgnFile>,
    /// The file of the last `save`.
    saved_to: Option<PgnFile>,
    /// The side at the bottom of the board.
    bottom: Color,
}

/// What a command leaves to be shown.
enum Shown {
    Board,
    Text(String),
}

impl Session {
    pub fn new(
        record: Record,
        opponent: Opponent,
        console: Console,
        rule: OutputRule,
        autosave: Option<PgnFile>,
    ) -> Self {
        let bottom = !record.engine_side.unwrap_or(Color::Black);
        Self { record, opponent, console, rule, autosave, saved_to: None, bottom }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Goes on until `quit` or the end of input.
    pub fn run(&mut self) -> io::Result<()> {
        self.introduce()?;
        let mut shown = Shown::Board;
        loop {
            match shown {
                Shown::Board => {
                    self.autosave()?;
                    self.let_engine_move()?;
                    self.show_board()?;
                }
                Shown::Text(text) => self.console.say(&text)?,
            }
            let Some(line) = self.console.ask(&self.prompt())? else { return Ok(()) };
            shown = match Command::read(&line) {
                Command::Quit => return Ok(()),
                command => self.execute(&command).unwrap_or_else(Shown::Text),
            };
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        let rules = self.position().rules();
        let sides = self.record.engine_side.map_or("both sides", |engine| side_name(!engine));
        self.console.say(&format!("You play {sides} at {}. Type a move, or help.", rules.spec()))?;
        rules.presets().try_for_each(|preset| self.console.say(&format!("  {}: {}", preset.name, preset.summary)))
    }

    /// An error is a message for the player, and means that nothing has changed.
    fn execute(&mut self, command: &Command) -> Result<Shown, String> {
        let position = *self.position();
        match *command {
            Command::Move(_) | Command::Moves(_) | Command::Hint | Command::Go | Command::Resign
                if self.record.ending().is_some() =>
            {
                return Err("The game is over. Type new, undo, save FILE or quit.".to_owned());
            }
            Command::Move(text) => self.record.game.play(read_move(&position, text)?),
            Command::Moves(square) => return list_moves(&position, square).map(Shown::Text),
            Command::Hint => return self.hint().map(Shown::Text),
            Command::Undo => self.record.undo().then_some(()).ok_or("You have no move to take back.")?,
            Command::Go => (self.record.engine_side, self.bottom) = (Some(position.turn()), !position.turn()),
            Command::Resign => self.record.resigned = Some(position.turn()),
            Command::New => {
                self.record.restart();
                self.opponent.engine.clear();
                self.autosave.iter_mut().chain(&mut self.saved_to).for_each(PgnFile::start_new_game);
            }
            Command::Flip => self.bottom = !self.bottom,
            Command::Board | Command::Quit => {}
            Command::Fen => return Ok(Shown::Text(position.to_string())),
            Command::Pgn => return Ok(Shown::Text(self.record.pgn().trim_end().to_owned())),
            Command::Save(path) => {
                return self.save(path).map(Shown::Text).map_err(|error| format!("Not saved: {error:#}"));
            }
            Command::Help => return Ok(Shown::Text(HELP.to_owned())),
        }
        Ok(Shown::Board)
    }

    fn let_engine_move(&mut self) -> io::Result<()> {
        while self.record.ending().is_none()
            && self.record.engine_side == Some(self.position().turn())
            && let Some(mv) = self.opponent.engine.search(&self.record.game, &self.opponent.limits).best()
        {
            let played = format!("flenn plays {} {}", move_number(self.position()), self.position().san(mv));
            self.record.game.play(mv);
            self.autosave()?;
            self.console.say(&played)?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<String, String> {
        let report = self.opponent.engine.search(&self.record.game, &self.opponent.hint_limits);
        let best = report.best().ok_or("There is no move.")?;
        Ok(format!("Hint: {} ({})", self.position().san(best), report.lines[0].score))
    }

    fn save(&mut self, path: &str) -> anyhow::Result<String> {
        anyhow::ensure!(!path.is_empty(), "name a file, as in: save game.pgn");
        let is_it = |file: &&mut PgnFile| file.path == Path::new(path);
        let file = match self.autosave.iter_mut().chain(&mut self.saved_to).find(is_it) {
            Some(file) => file,
            None => self.saved_to.insert(PgnFile::open(&self.rule, Path::new(path))?),
        };
        file.write(self.record.pgn())?;
        Ok(format!("Saved in {path}."))
    }

    /// A full disk does not end the game, which can still be saved elsewhere.
    fn autosave(&mut self) -> io::Result<()> {
        match self.autosave.as_mut().filter(|_| self.record.has_begun()).map(|file| file.write(self.record.pgn())) {
            Some(Err(error)) => self.console.say(&format!("Not saved: {error:#}")),
            _ => Ok(()),
        }
    }

    fn show_board(&mut self) -> io::Result<()> {
        let board = diagram::draw(&self.record.game, self.bottom, self.console.has_colour);
        self.console.say(&format!("\n{board}\n"))?;
        let Some((winner, reason)) = self.record.ending() else { return Ok(()) };
        let verdict = winner.map_or("Draw".to_owned(), |winner| format!("{} wins", side_name(winner)));
        self.console.say(&format!("{verdict}: {reason} ({}).", GameResult::from_winner(winner)))
    }

    fn prompt(&self) -> String {
        if self.record.ending().is_some() {
            return "Game over".to_owned();
        }
        let position = self.position();
        let mut prompt = format!("{} {}", move_number(position), side_name(position.turn()));
        if let moves @ 2.. = position.rules().params().half_moves_per_turn(position.turn()) {
            prompt += &format!(", move {} of {moves}", 1 + u8::from(position.is_mid_turn()));
        }
        if position.in_check() {
            prompt += ", in check";
        }
        prompt
    }

    fn position(&self) -> &Position {
        self.record.game.position()
    }
}

fn move_number(position: &Position) -> String {
    format!("{}{}", position.move_number(), position.turn().fold_wb(".", "..."))
}
