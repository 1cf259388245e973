//! Moves from the engine's own opening book.

use flenn_formats::PolyglotBook;
use flenn_rules::{Game, Move};

use crate::engine::core::on_one_line;
use crate::engine::job::Request;

/// A book move is still searched a little, because GUIs expect a score and a move to ponder on.
const BOOK_DEPTH: u32 = 4;

#[derive(Default)]
pub struct OwnBook {
    pub is_on: bool,
    pub file: Option<PolyglotBook>,
}

impl OwnBook {
    /// If the book has a move for a game that is being played, narrows the search to it.
    pub fn consult(&self, game: &Game, request: &mut Request) {
        let analyses = request.infinite || !request.has_limit() || request.limits.mate.or(request.perft).is_some();
        // A book's lines may form a loop, which would end in a draw by repetition.
        let is_repeated = game.repeatable().contains(&game.position().hash());
        let Some(book) = self.file.as_ref().filter(|_| self.is_on && !analyses && !is_repeated) else { return };
        let mut moves = match book.moves(game) {
            Ok(moves) => moves,
            Err(cause) => return request.remark = Some(format!("error: {}", on_one_line(cause))),
        };
        let limits = &mut request.limits;
        moves.retain(|(mv, _)| limits.moves.is_empty() || limits.moves.contains(mv));
        if let Some(mv) = draw(&moves) {
            (limits.moves, limits.depth) = (vec![mv], Some(limits.depth.unwrap_or(BOOK_DEPTH).min(BOOK_DEPTH)));
            request.remark = Some(format!("book move {}", game.position().uci(mv)));
        }
    }
}

/// Each move is as likely as its weight says, so one of weight zero is never drawn.
fn draw(moves: &[(Move, u16)]) -> Option<Move> {
    let total: u32 = moves.iter().map(|&(_, weight)| u32::from(weight)).sum();
    let (ticket, mut sum) = (fastrand::u32(..total.max(1)), 0);
    moves.iter().find_map(|&(mv, weight)| {
        sum += u32::from(weight);
        (ticket < sum).then_some(mv)
    })
}
