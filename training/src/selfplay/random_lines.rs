//! Side lines of random moves. Most positions that a search evaluates follow a poor move, which a game seldom shows.

use fastrand::Rng;
use flenn_rules::{Game, Move, Position};

use crate::lesson::{SideLine, stored_score};
use crate::quiet::{is_calm, is_tense};
use crate::teacher::{Advice, Teacher};

const MOST_MOVES: usize = 2;
/// Beyond this score, what follows teaches little.
const DECIDED_CP: i16 = 600;

/// Tries `count` lines from the position at `ply`, and searches the end of each that is quiet.
pub fn search(
    teacher: &mut Teacher,
    (ply, start): (usize, &Position),
    advice: &Advice,
    count: u8,
    rng: &mut Rng,
) -> anyhow::Result<Vec<SideLine>> {
    let is_open = advice.score.is_some_and(|score| stored_score(score).abs() < DECIDED_CP);
    let mut lines = Vec::new();
    for _ in 0..if is_open { count } else { 0 } {
        let Some((moves, end)) = draw(start, advice.best, rng) else { continue };
        let answer = teacher.judge(&Game::new(end))?;
        let score = answer.score.filter(|_| !end.is_noisy(answer.best));
        let line = score.and_then(|score| SideLine::of(ply, start, score, &moves));
        let sign = if end.turn() == start.turn() { 1 } else { -1 };
        lines.extend(line.map(|line| SideLine { score: sign * line.score, ..line }));
    }
    Ok(lines)
}

/// Moves that lose no exchange, of which the first is not `best`, and the position after them if it is quiet.
fn draw(start: &Position, best: Move, rng: &mut Rng) -> Option<(Vec<Move>, Position)> {
    let (mut moves, mut end) = (Vec::new(), *start);
    for _ in 0..rng.usize(1..=MOST_MOVES) {
        let is_fit = |&mv: &Move| (mv != best || !moves.is_empty()) && end.exchange_gains(mv, 0);
        let mv = rng.choice(end.legal_moves().iter().copied().filter(is_fit).collect::<Vec<_>>())?;
        moves.push(mv);
        end = end.play(mv);
        if end.outcome().is_some() {
            return None;
        }
    }
    (is_calm(&end) && !is_tense(&end, false)).then_some((moves, end))
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;
    use flenn_tournament::client::Go;

    use super::*;

    #[test]
    fn each_end_has_the_score_of_its_own_mover() {
        let start = Rules::chess().position("r1bqkbnr/pppp1ppp/8/8/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1").unwrap();
        let mut teacher = Teacher::own(None, Go::Nodes(200));
        let advice = teacher.judge(&Game::new(start)).unwrap();
        let lines = search(&mut teacher, (7, &start), &advice, 30, &mut Rng::with_seed(1)).unwrap();
        let mut movers = Vec::new();
        for line in &lines {
            let (end, score) = line.end(&start).unwrap();
            assert!(line.ply == 7 && line.moves[0] != Some(advice.best));
            assert_eq!(score > 0, end.turn() == start.turn(), "White has a knight more in {end}");
            movers.push(end.turn());
        }
        assert!(movers.contains(&start.turn()) && movers.contains(&!start.turn()));
    }
}
