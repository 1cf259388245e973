//! An exact search for a win in very few moves, which keeps the forest from praising a move that allows one.

use flenn_rules::{Color, Move, Position};

/// The moves that one question may make. Only games with hundreds of moves in a position run out.
const MOST_MOVES: u32 = 10_000;

/// The first move of a forced win for the side to move: any in two moves, or one in three that begins with a check.
pub fn short_win(position: &Position) -> Option<Move> {
    let (winner, mut budget) = (position.turn(), MOST_MOVES);
    let moves = position.legal_moves();
    (0..3).find_map(|more| {
        moves.iter().copied().find(|&mv| {
            let after = position.play(mv);
            (more < 2 || after.in_check()) && wins(&after, winner, more, &mut budget)
        })
    })
}

/// Whether `winner` has won, or wins with so many more moves of its own.
fn wins(position: &Position, winner: Color, more: u32, budget: &mut u32) -> bool {
    *budget = budget.saturating_sub(1);
    let may_be_over = position.in_check() || position.verdict().is_some() || position.params().stalemate_decides();
    if let Some(outcome) = may_be_over.then(|| position.outcome()).flatten() {
        return outcome.winner == Some(winner);
    }
    if more == 0 || *budget == 0 {
        return false;
    }
    let (moves, is_winners) = (position.legal_moves(), position.turn() == winner);
    let mut is_won = |mv: &Move| wins(&position.play(*mv), winner, more - u32::from(is_winners), budget);
    if is_winners { moves.iter().any(&mut is_won) } else { !moves.is_empty() && moves.iter().all(&mut is_won) }
}
