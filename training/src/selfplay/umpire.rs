//! Ends a game whose result is plain from its scores.

use flenn_formats::GameResult;
use flenn_rules::{Color, Position};

/// A game that lasts longer is stored without a result.
pub const MAX_PLIES: usize = 400;
const WON_CP: i32 = 900;
const DRAWN_CP: i32 = 8;
const DRAWN_PLIES: u32 = 12;
const EARLIEST_DRAW: u32 = 30;

/// When scores may end a game. In one that the engine does not know, they may be far out or have the wrong sign.
#[derive(Clone, Copy)]
pub enum Trust {
    Never,
    InChess,
    Always,
}

impl Trust {
    pub fn covers(self, start: &Position) -> bool {
        match self {
            Self::Never => false,
            Self::InChess => start.is_orthodox(),
            Self::Always => true,
        }
    }
}

pub struct Umpire {
    /// How many scores in a row must name the same winner.
    patience: u32,
    plies: u32,
    leader: Option<Color>,
    won_plies: u32,
    drawn_plies: u32,
}

impl Umpire {
    pub fn new(patience: u32) -> Self {
        Self { patience, plies: 0, leader: None, won_plies: 0, drawn_plies: 0 }
    }

    /// Takes the next score, which is for `mover`.
    pub fn hear(&mut self, mover: Color, score: Option<i32>) -> Option<GameResult> {
        let leader = score.filter(|cp| cp.abs() >= WON_CP).map(|cp| mover ^ (cp < 0));
        self.won_plies = if leader == self.leader { self.won_plies + 1 } else { 1 };
        self.drawn_plies = if score.is_some_and(|cp| cp.abs() <= DRAWN_CP) { self.drawn_plies + 1 } else { 0 };
        (self.leader, self.plies) = (leader, self.plies + 1);
        let is_won = leader.is_some() && self.won_plies >= self.patience;
        let is_drawn = self.drawn_plies >= DRAWN_PLIES && self.plies >= EARLIEST_DRAW;
        (is_won || is_drawn).then(|| GameResult::from_winner(leader))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply and the result that end a game, given the scores that White and Black keep giving.
    fn ending(scores: [Option<i32>; 2]) -> Option<(usize, GameResult)> {
        let mut umpire = Umpire::new(4);
        (0..100).find_map(|ply| Some((ply + 1, umpire.hear(Color::from_white(ply % 2 == 0), scores[ply % 2])?)))
    }

    #[test]
    fn both_sides_must_agree() {
        assert_eq!(ending([Some(-950), Some(950)]), Some((4, GameResult::BlackWins)));
        assert_eq!(ending([Some(3), Some(-3)]), Some((30, GameResult::Draw)));
        assert_eq!([ending([Some(950); 2]), ending([None; 2]), ending([Some(0), Some(50)])], [None; 3]);
    }
}
