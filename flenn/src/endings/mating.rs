//! Mating a bare king: the score leads the search towards the mate until it can see one.

use flenn_rules::{Bitboard, Color, Position, Role, Square, exchange_value};

/// Above what a net gives to most endings that are not yet won, so that the last pawn is worth taking.
const WON_CP: i32 = 1000;

/// Whether `strong` can force mate with its pieces alone.
pub(super) fn has_mating_material(position: &Position, strong: Color) -> bool {
    let of = |role| position.pieces(strong, role);
    let (knights, bishops) = (of(Role::Knight), of(Role::Bishop));
    (of(Role::Queen) | of(Role::Rook)).any()
        || bishops.dark().any() && bishops.light().any()
        || knights.any() && bishops.any()
        || knights.count() >= 3
}

/// Centipawns for `strong`.
pub(super) fn score(position: &Position, strong: Color, [king, bare_king]: [Square; 2]) -> i32 {
    let of = |role| position.pieces(strong, role);
    let pieces = position.side(strong).without(king);
    let material: i32 = pieces.into_iter().filter_map(|square| position.role_at(square)).map(exchange_value).sum();
    let advance: i32 = of(Role::Pawn).into_iter().map(|pawn| super::CHESS.relative(strong, pawn.rank()) as i32).sum();
    let nearness = 14 - steps_by_rank_and_file(king, bare_king);
    let is_bishop_and_knight = pieces.count() == 2 && of(Role::Knight).any() && of(Role::Bishop).any();
    let progress = if is_bishop_and_knight {
        // Mate can be forced only in a corner of the bishop's colour.
        let square = if of(Role::Bishop).intersects(Bitboard::DARK_SQUARES) {
            bare_king
        } else {
            Square::new(bare_king as u32 ^ 7)
        };
        let from_long_diagonal = (7 - square.file() as i32 - square.rank() as i32).abs();
        let knight_distance = of(Role::Knight).first().map_or(0, |knight| knight.distance(bare_king)) as i32;
        60 * from_long_diagonal + 10 * from_centre(bare_king) + 10 * nearness - 5 * knight_distance
    } else {
        30 * from_centre(bare_king) + 12 * nearness
    };
    WON_CP + material + 20 * advance + progress
}

fn steps_by_rank_and_file(first: Square, second: Square) -> i32 {
    (first.file().distance(second.file()) + first.rank().distance(second.rank())) as i32
}

/// From zero in the centre to six in a corner.
fn from_centre(square: Square) -> i32 {
    Bitboard::CENTER.into_iter().map(|centre| steps_by_rank_and_file(square, centre)).min().unwrap_or_default()
}
