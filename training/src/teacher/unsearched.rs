//! A net that teaches without a search: it scores the moves that its policy likes best, and one more at random.

use std::time::Duration;

use flenn::{Evaluator, MAX_SCORE};
use flenn_formats::Eval;
use flenn_rules::{Game, Move, Position};
use flenn_tournament::client::{Answer, ClientError, Go, Line};

use super::Analyst;

pub struct Unsearched(pub Evaluator);

/// Roughly what the mover's best capture wins.
fn best_gain(position: &Position) -> i32 {
    const GAINS: [i32; 4] = [0, 100, 300, 500];
    let mut best = 0;
    if !position.rules().params().material_is_a_burden() {
        position.for_each_noisy_move(|mv| {
            best += GAINS[best + 1..].iter().take_while(|&&gain| position.exchange_gains(mv, gain)).count();
        });
    }
    if position.sudden_win().is_some() { MAX_SCORE } else { GAINS[best] }
}

impl Analyst for Unsearched {
    fn name(&self) -> String {
        format!("net {} without a search", self.0.net().identity())
    }

    fn new_game(&mut self) -> Result<(), ClientError> {
        Ok(())
    }

    fn analyse(&mut self, game: &Game, _: &Go, lines: usize) -> Result<(Answer, Vec<Line>), ClientError> {
        let position = game.position();
        let mut moves: Vec<(Move, i32)> = position.legal_moves().iter().map(|&mv| (mv, 0)).collect();
        self.0.rate_at(position, 0, &mut moves);
        moves.sort_by_key(|&(_, logit)| -logit);
        if let Some(others) = moves.len().checked_sub(lines).filter(|&others| others > 0) {
            moves.swap(lines - 1, lines + position.hash() as usize % others);
        }
        let likeliest = moves.first().map_or(0, |&(_, logit)| logit);
        let mut score = |(mv, logit): (Move, i32)| {
            let after = position.play(mv);
            let sign = if after.turn() == position.turn() { 1 } else { -1 };
            let cp = match after.verdict() {
                Some(end) => {
                    end.winner.map_or(0, |winner| if winner == position.turn() { MAX_SCORE } else { -MAX_SCORE })
                }
                None => sign * self.0.score(&after),
            };
            // The policy stands in for the tactics that a search would find: a logit counts as 32 centipawns.
            (cp + sign * best_gain(&after) + (logit - likeliest) / 32, Line { score: Eval::Cp(cp), moves: vec![mv] })
        };
        let mut lines: Vec<(i32, Line)> = moves.into_iter().take(lines).map(&mut score).collect();
        lines.sort_by_key(|&(merit, _)| -merit);
        let (merit, best) = lines.first().ok_or_else(|| ClientError::NoLegalMove { fen: position.to_string() })?;
        let answer =
            Answer { best: best.moves[0], score: Some(Eval::Cp(*merit)), depth: 1, nodes: 0, elapsed: Duration::ZERO };
        Ok((answer, lines.into_iter().map(|(_, line)| line).collect()))
    }
}
