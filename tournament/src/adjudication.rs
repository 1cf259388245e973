//! Stopping a game whose result is plain.

use std::str::FromStr;

use flenn_formats::Eval;
use flenn_rules::Color;

use crate::SettingError;

/// When the referee ends a game that the rules have not ended.
#[derive(Clone, Copy, Debug)]
pub struct Adjudication {
    /// Off by default.
    pub draw: Option<DrawRule>,
    /// Off by default.
    pub resign: Option<ResignRule>,
    /// A draw after this many moves by each side. Some games, crazyhouse for one, need never end.
    pub max_moves: u32,
}

impl Default for Adjudication {
    fn default() -> Self {
        Self { draw: None, resign: None, max_moves: 1000 }
    }
}

/// `FROM_MOVE,MOVES,CP`: from that move on, a draw once both engines have scored within CP of zero for MOVES in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    /// The first move number at which it applies.
    pub from_move: u32,
    /// How many scores in a row each engine must give.
    pub moves: u32,
    /// How near to zero they must be.
    pub cp: u32,
}

/// `MOVES,CP`: a win once both engines have put the same side at least CP ahead for MOVES in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResignRule {
    /// How many scores in a row each engine must give.
    pub moves: u32,
    /// How large they must be.
    pub cp: u32,
}

fn numbers<const N: usize>(text: &str) -> Option<[u32; N]> {
    text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl FromStr for DrawRule {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let Some([from_move, moves @ (1..), cp]) = numbers(text) else { return Err(SettingError::DrawRule) };
        Ok(Self { from_move, moves, cp })
    }
}

impl FromStr for ResignRule {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let Some([moves @ (1..), cp @ (1..)]) = numbers(text) else { return Err(SettingError::ResignRule) };
        Ok(Self { moves, cp })
    }
}

/// Follows the scores of one game.
pub struct Adjudicator {
    rules: Adjudication,
    /// Each side's score after each of its turns, from White's view.
    scores: [Vec<Option<i64>>; 2],
}

impl Adjudicator {
    /// For a game that is about to start.
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, scores: Default::default() }
    }

    /// Takes the score with which `mover` ended a turn. Returns the winner, if any, and why, once the game should end.
    pub fn judge(
        &mut self,
        mover: Color,
        score: Option<Eval>,
        move_number: u32,
    ) -> Option<(Option<Color>, &'static str)> {
        self.scores[mover as usize].push(score.map(|score| centipawns(score) * mover.fold_wb(1, -1)));
        let is_winning = |&color: &Color| {
            let sign = color.fold_wb(1, -1);
            self.rules.resign.is_some_and(|rule| self.both_held(rule.moves, |cp| cp * sign >= rule.cp.into()))
        };
        let is_level = |rule: DrawRule| {
            move_number >= rule.from_move && self.both_held(rule.moves, |cp| cp.abs() <= rule.cp.into())
        };
        if let Some(winner) = Color::ALL.into_iter().find(is_winning) {
            Some((Some(winner), "both engines see a win"))
        } else if self.rules.draw.is_some_and(is_level) {
            Some((None, "both engines see a draw"))
        } else {
            let is_too_long = self.scores.iter().all(|turns| turns.len() >= self.rules.max_moves as usize);
            is_too_long.then_some((None, "move limit"))
        }
    }

    fn both_held(&self, turns: u32, opinion: impl Fn(i64) -> bool) -> bool {
        let streak = |scores: &[Option<i64>]| scores.iter().rev().take_while(|cp| cp.is_some_and(&opinion)).count();
        self.scores.iter().all(|scores| streak(scores) >= turns as usize)
    }
}

fn centipawns(score: Eval) -> i64 {
    match score {
        Eval::Cp(cp) => cp.into(),
        Eval::Mate(1..) => i64::MAX,
        Eval::Mate(_) => -i64::MAX,
    }
}
