//! Counting the leaves of the move tree.

use crate::families::{Classic, Fairy, Family, Orthodox};
use crate::{Move, MoveGenerator, Position, Stage};

/// The deepest perft that the programs accept. Each level takes room on the stack.
pub const MAX_PERFT_DEPTH: u32 = 64;

impl Position {
    /// The number of ways to play `depth` half-moves. Draws by repetition, move count and material are ignored.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ if self.is_orthodox() => leaves::<Orthodox>(&self.cast(), depth, &mut Vec::new()),
            _ if self.params().is_fairy() => leaves::<Fairy>(&self.cast(), depth, &mut Vec::new()),
            _ => leaves::<Classic>(&self.cast(), depth, &mut Vec::new()),
        }
    }
}

/// `moves` is one stack for all levels.
fn leaves<F: Family>(position: &Position<F>, depth: u32, moves: &mut Vec<Move>) -> u64 {
    if depth == 1 {
        return position.count_moves();
    }
    let (floor, mut count) = (moves.len(), 0);
    MoveGenerator::new(position).for_each(Stage::All, |mv| moves.push(mv));
    for at in floor..moves.len() {
        let mut child = *position;
        child.make(moves[at]);
        count += if depth == 2 { child.count_moves() } else { leaves(&child, depth - 1, moves) };
    }
    moves.truncate(floor);
    count
}
