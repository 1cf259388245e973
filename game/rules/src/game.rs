//! A position with its past.

use crate::fairy::extras::Flag;
use crate::{Color, Move, MoveError, Outcome, Position, Reason};

/// A start position and the legal moves played from it.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    earlier: Vec<u64>,
}

impl Game {
    /// A game about to be played from `start`.
    pub fn new(start: Position) -> Self {
        Self { start, position: start, moves: Vec::new(), earlier: Vec::new() }
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position that it was played in.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Move)> {
        self.start.along(self.moves.iter().copied())
    }

    /// The hashes of the earlier positions that could still come again, oldest first.
    pub fn repeatable(&self) -> &[u64] {
        let drops = self.position.rules.params.has_drops();
        let reach = if drops { usize::MAX } else { self.position.quiet_half_moves.into() };
        &self.earlier[self.earlier.len().saturating_sub(reach)..]
    }

    /// Plays `mv`, which must be legal. A draw that could be claimed does not stop the game.
    pub fn play(&mut self, mv: Move) {
        self.earlier.push(self.position.hash);
        self.moves.push(mv);
        self.position = self.position.play(mv);
    }

    /// The game as it stood after its first `plies` half-moves.
    #[must_use]
    pub fn truncated(&self, plies: usize) -> Self {
        let mut game = Self::new(self.start);
        self.moves.iter().take(plies).for_each(|&mv| game.play(mv));
        game
    }

    /// Plays a move given in coordinates or SAN.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = self.position.parse_move(text)?;
        self.play(mv);
        Ok(mv)
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or_else(|| self.outcome_of_repetition())
    }

    /// Whether `mv` would lose at once by a perpetual chase.
    pub fn loses_by_chasing(&self, mv: Move) -> bool {
        let has_the_rule = self.position.params().extras().has(Flag::PerpetualChaseLoses);
        has_the_rule && self.repeatable().contains(&self.position.play(mv).hash) && {
            let mut game = self.clone();
            game.play(mv);
            game.outcome_of_repetition() == Some(Outcome::win(!self.position.turn, Reason::PerpetualChase))
        }
    }

    fn outcome_of_repetition(&self) -> Option<Outcome> {
        let mut visits = (1..).zip(self.repeatable().iter().rev()).filter(|&(_, &hash)| hash == self.position.hash);
        let (half_moves, _) = visits.nth(self.position.repetitions_to_end()?.checked_sub(2)?)?;
        let outcome = self.position.outcome_of_repetition(half_moves);
        if outcome.reason == Reason::PerpetualCheck || !self.position.params().extras().has(Flag::PerpetualChaseLoses) {
            return Some(outcome);
        }
        let cycles = &self.moves[self.moves.len() - half_moves..];
        Some(match [Color::White, Color::Black].map(|color| self.position.chases_throughout(color, cycles)) {
            [false, false] | [true, true] => outcome,
            [_, black] => Outcome::win(Color::from_white(black), Reason::PerpetualChase),
        })
    }
}

impl Position {
    /// Each move of a legal `line` with the position that it is played in.
    pub fn along<L: IntoIterator<Item = Move>>(&self, line: L) -> impl Iterator<Item = (Position, Move)> + use<L> {
        line.into_iter().scan(*self, |position, mv| Some((std::mem::replace(position, position.play(mv)), mv)))
    }
}
