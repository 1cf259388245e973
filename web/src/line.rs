//! A game's moves, with what the move list shows of them.

use flenn_rules::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_PLIES;
use crate::refusal::Refusal;
use crate::seat::Side;

#[derive(Clone, Debug, Serialize)]
pub struct Ply {
    pub uci: String,
    pub san: String,
    pub color: Side,
    pub number: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub reason: String,
}

impl Ending {
    pub fn new(winner: Option<Color>, reason: impl ToString) -> Self {
        Self { winner: winner.map(Side::from), reason: reason.to_string() }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    game: Game,
    plies: Vec<Ply>,
    /// An end that the board does not show, such as a resignation.
    pub declared: Option<Ending>,
}

impl Line {
    pub fn new(start: Position) -> Self {
        Self { game: Game::new(start), plies: Vec::new(), declared: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.game.outcome().map(|end| Ending::new(end.winner, end.reason)).or_else(|| self.declared.clone())
    }

    /// Plays a legal move.
    pub fn push(&mut self, mv: Move, comment: Option<String>) -> Result<(), Refusal> {
        if self.plies.len() == MAX_PLIES {
            return Err(Refusal::LongGame);
        }
        let position = self.game.position();
        let (uci, san, number) = (position.uci(mv), position.san(mv), position.move_number());
        self.plies.push(Ply { uci, san, color: position.turn().into(), number, comment });
        self.game.play(mv);
        Ok(())
    }

    /// Judges a player's move, and plays it.
    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        if self.ending().is_some() {
            return Err(Refusal::GameOver);
        }
        self.push(self.game.position().parse_move(text)?, None)
    }

    /// The game as it stood after `plies` half-moves.
    pub fn game_at(&self, plies: usize) -> Result<Game, Refusal> {
        (plies <= self.plies.len())
            .then(|| self.game.truncated(plies))
            .ok_or(Refusal::NotNow("the game is not that long"))
    }

    /// The first `plies` half-moves, to be played on from.
    pub fn cut(&self, plies: usize) -> Result<Self, Refusal> {
        Ok(Self { game: self.game_at(plies)?, plies: self.plies[..plies].to_vec(), declared: None })
    }
}
