//! The `[%eval]` commands of one game.

use flenn_rules::{Game, Position};

use crate::error::Ambiguity;
use crate::values::{Score, material_lead, median_size};
use crate::{Eval, ScoreUnit};

/// With level material, few scores in pawns are this large.
const IMPLAUSIBLE_PAWNS: f64 = 10.0;

struct Command {
    /// The number of moves played before it.
    ply: usize,
    /// For White.
    score: Score,
    has_depth: bool,
    has_point: bool,
}

#[derive(Default)]
pub struct Evals(Vec<Command>);

impl Evals {
    /// Takes the score from a comment `ply` moves into the game. The first score of a position stands.
    pub fn read(&mut self, comment: &str, ply: usize) {
        let Some(operand) = comment.split_once("[%eval").and_then(|(_, rest)| rest.split(']').next()) else { return };
        let (text, depth) = operand.split_once(',').map_or((operand, None), |(text, depth)| (text, Some(depth)));
        if let Some(score) = Score::parse(text.trim()).filter(|_| self.0.last().is_none_or(|last| last.ply != ply)) {
            self.0.push(Command { ply, score, has_depth: depth.is_some(), has_point: text.contains('.') });
        }
    }

    /// One score for each position of `game`, for the side to move there. Scores are pawns, except that ChessBase
    /// writes whole centipawns with a depth. `stated` is the user's word on scores that have no decimal point.
    pub fn along(&self, game: &Game, stated: Option<ScoreUnit>) -> Result<Vec<Option<Eval>>, Ambiguity> {
        let mut evals = vec![None; game.moves().len() + 1];
        if self.0.is_empty() {
            return Ok(evals);
        }
        let positions: Vec<Position> = game.replay().map(|(position, _)| position).chain([*game.position()]).collect();
        // Two programs may have written scores into one game.
        for has_depth in [false, true] {
            let commands = || self.0.iter().filter(|each| each.has_depth == has_depth && each.ply < positions.len());
            let level = commands().filter(|each| material_lead(&positions[each.ply]).abs() < 1.0);
            let unit = match stated {
                _ if commands().any(|each| each.has_point) => ScoreUnit::Pawns,
                Some(unit) => unit,
                None if has_depth => ScoreUnit::Centipawns,
                None if median_size(level.filter_map(|each| each.score.number())) < IMPLAUSIBLE_PAWNS => {
                    ScoreUnit::Pawns
                }
                None => return Err(Ambiguity::Unit),
            };
            commands()
                .for_each(|each| evals[each.ply] = Some(each.score.in_unit(unit).seen_by(positions[each.ply].turn())));
        }
        Ok(evals)
    }
}
