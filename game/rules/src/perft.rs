//! Counting the leaves of the move tree.

use crate::families::{Family, General, Orthodox};
use crate::{Move, MoveGenerator, MoveList, Position, Stage};

/// The deepest perft that the programs accept. Each level takes room on the stack.
pub const MAX_PERFT_DEPTH: u32 = 64;

impl Position {
    /// The number of ways to play `depth` half-moves. Draws by repetition, move count and material are ignored.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ if self.is_orthodox() => leaves::<Orthodox>(self, depth),
            _ => leaves::<General>(self, depth),
        }
    }
}

fn leaves<F: Family>(position: &Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.count_moves::<F>();
    }
    let mut moves = MoveList::new();
    MoveGenerator::<F>::new(position).for_each(Stage::All, |mv| moves.push(mv));
    let below = |next: &Position| if depth == 2 { next.count_moves::<F>() } else { leaves::<F>(next, depth - 1) };
    let below_move = |&mv: &Move| {
        let mut child = *position;
        child.make::<F>(mv);
        below(&child)
    };
    moves.iter().map(below_move).sum()
}
