//! What captures win, found by playing legal moves, so that pins, explosions, hits and pockets all count.

use std::cmp::Reverse;

use flenn_rules::{Bitboard, Color, Move, Position, Role, Square, Stage, exchange_value};

use crate::queries::PieceQueries;

/// Boards crowded with queens have more orders of capture than can be tried.
const MOST_POSITIONS: u32 = 200_000;
const MOST_PLIES: u32 = 24;

/// The material of `color` less its opponent's, in centipawns. A hurt piece counts half, and a pocketed one in full.
pub fn balance(position: &Position, color: Color) -> i32 {
    let worth = |color: Color| -> i32 {
        // A royal king has no material value, but a royal queen keeps a queen's.
        let pieces = position.side(color) & !(position.royals(color) & position.role(Role::King));
        let on_board =
            |at: Square| position.value_of(position.kind_on(at)) / if position.hurt().contains(at) { 2 } else { 1 };
        let held =
            position.held_kinds(color).map(|kind| i32::from(position.held(color, kind)) * position.value_of(kind));
        pieces.into_iter().map(on_board).chain(held).sum()
    };
    worth(color) - worth(!color)
}

/// What the side to move wins by capturing on `square`, cheapest piece first, with either side free to stop.
pub fn exchange(position: &Position, square: Square) -> i32 {
    let mut cheapest: Option<Move> = None;
    // En passant lands on an empty square.
    position.for_each_move(Stage::Noisy, Bitboard::FULL, (!position.occupied()).with(square), |mv| {
        let is_cheaper = cheapest.is_none_or(|other| position.value(mv.from()) < position.value(other.from()));
        if is_cheaper && position.victim_square(mv) == Some(square) {
            cheapest = Some(mv);
        }
    });
    let Some(mv) = cheapest else { return 0 };
    let (us, after) = (position.turn(), position.play(mv));
    let sequel = exchange(&after, mv.to());
    (balance(&after, us) - balance(position, us) + if after.turn() == us { sequel } else { -sequel }).max(0)
}

/// Whether the mover's piece on `square` has a move that does not lose it for less.
pub fn has_safe_move(position: &Position, square: Square) -> bool {
    escapes(position, square, balance(position, position.turn()), true)
}

fn escapes(position: &Position, square: Square, to_keep: i32, may_move_again: bool) -> bool {
    let (us, mut found) = (position.turn(), false);
    position.for_each_move(Stage::All, square.into(), !position.side(us), |mv| {
        found = found || {
            let after = position.play(mv);
            // A hit leaves the attacker where it was.
            let landing = if after.side(us).contains(square) { square } else { mv.to() };
            let loss = after.with_turn(!us).map_or(0, |reply| exchange(&reply, landing));
            balance(&after, us) - loss >= to_keep
                || may_move_again && after.turn() == us && escapes(&after, landing, to_keep, false)
        };
    });
    found
}

/// Whether `owner`, at once if it is to move and otherwise after every legal reply, comes out of the captures that
/// follow ahead of where it stands now. Winning the game on the way counts; a game that is already over does not.
pub fn wins_material(position: &Position, owner: Color) -> bool {
    let mut search = CaptureSearch { owner, to_beat: balance(position, owner), positions_left: MOST_POSITIONS };
    !position.legal_moves().is_empty() && search.after_every_reply(position, 2)
}

struct CaptureSearch {
    owner: Color,
    to_beat: i32,
    positions_left: u32,
}

impl CaptureSearch {
    /// A turn of more than `most` half-moves has too many replies to try, so nothing is claimed.
    fn after_every_reply(&mut self, position: &Position, most: u32) -> bool {
        let replies = position.legal_moves();
        if position.turn() == self.owner || replies.is_empty() {
            return self.ends_ahead(position, 0);
        }
        most > 0 && replies.iter().all(|&mv| self.after_every_reply(&position.play(mv), most - 1))
    }

    fn ends_ahead(&mut self, position: &Position, ply: u32) -> bool {
        let is_ahead = balance(position, self.owner) > self.to_beat;
        let mut moves = position.legal_moves();
        if moves.is_empty() && !position.rules().params().material_is_a_burden() {
            return position.outcome_without_moves().winner.map_or(is_ahead, |winner| winner == self.owner);
        }
        if moves.is_empty() || ply == MOST_PLIES || self.positions_left == 0 {
            return is_ahead;
        }
        self.positions_left -= 1;
        let wanted = position.turn() == self.owner;
        if !position.in_check() && !position.must_capture() {
            if is_ahead == wanted {
                return wanted;
            }
            moves.retain(|mv| position.victim(*mv).is_some());
        }
        moves.sort_by_key(|&mv| (Reverse(position.victim(mv).map(exchange_value)), position.value(mv.from())));
        moves.iter().any(|&mv| self.ends_ahead(&position.play(mv), ply + 1) == wanted) == wanted
    }
}
