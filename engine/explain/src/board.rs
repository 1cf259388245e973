//! Questions about a board that several kinds of reason ask.

use flenn_rules::{Bitboard, Color, Position, Role, Square};
use flenn_tactics::Motif;

/// Whether the side to move has an officer on `own`, and the other side one of the same value on `enemy`.
pub fn are_equal_officers(position: &Position, own: Square, enemy: Square) -> bool {
    let value = |square| position.value_of(position.kind_on(square));
    position.officers(position.turn()).contains(own)
        && position.officers(!position.turn()).contains(enemy)
        && value(own) == value(enemy)
}

pub fn passed_pawns(position: &Position, color: Color) -> Bitboard {
    Motif::PassedPawn.squares(position, color).only_if(position.params().pawns_keep_to_files())
}

/// From zero to seven, as `color` would count it on the board of chess.
pub fn rank_for(position: &Position, color: Color, square: Square) -> usize {
    position.params().as_in_chess(square).1 ^ color.fold_wb(0, 7)
}

/// The centipawns that `color` has more than its opponent, on the board and in hand.
pub fn material_balance(position: &Position, color: Color) -> i32 {
    let total = |color: Color| -> i32 {
        let count = |kind| (position.of_kind(color, kind) & !position.royals(color)).count() as i32;
        let pieces = position.rules().pieces().iter();
        pieces.map(|piece| piece.value * (count(piece.kind) + i32::from(position.held(color, piece.kind)))).sum()
    };
    total(color) - total(!color)
}

/// Whether no pawn of `color` could ever attack `square` from its own file.
pub fn is_hole(position: &Position, color: Color, square: Square) -> bool {
    let params = position.params();
    let guarded = params.beside(params.ahead_of(color, position.pieces(color, Role::Pawn)));
    params.pawns_keep_to_files() && !params.has_drops() && !guarded.contains(square)
}

/// A hole in the enemy's camp that a pawn of `color` guards.
pub fn is_outpost(position: &Position, color: Color, square: Square) -> bool {
    let is_guarded = position.params().pawn_attacks(color, position.pieces(color, Role::Pawn)).contains(square);
    (3..=5).contains(&rank_for(position, color, square)) && is_guarded && is_hole(position, !color, square)
}

/// `open` or `half-open`, if `color` has no pawn on the file of `square` while the game still has some.
pub fn openness(position: &Position, color: Color, square: Square) -> Option<&'static str> {
    let has_pawn = |color| position.pieces(color, Role::Pawn).intersects(square.file());
    (position.role(Role::Pawn).count() > 2 && !has_pawn(color))
        .then(|| if has_pawn(!color) { "half-open" } else { "open" })
}

/// `isolated` or `backward`, if the pawn on `square` is.
pub fn weakness(position: &Position, square: Square) -> Option<&'static str> {
    let (params, owner) = (position.params(), position.color_on(square));
    let neighbours = position.pieces(owner, Role::Pawn).into_iter().filter(|at| at.file().distance(square.file()) == 1);
    let ranks: Vec<_> = neighbours.map(|at| params.size().relative(owner, at.rank())).collect();
    let is_held_back = params
        .pawn_attacks(!owner, position.pieces(!owner, Role::Pawn))
        .intersects(params.forward(owner, square.into()));
    match () {
        _ if position.role_at(square) != Some(Role::Pawn) || !params.pawns_keep_to_files() => None,
        _ if ranks.is_empty() => Some("isolated"),
        _ if is_held_back && ranks.iter().all(|&rank| rank > params.size().relative(owner, square.rank())) => {
            Some("backward")
        }
        _ => None,
    }
}

/// The squares that the officer on `square` can go to, and on which no enemy pawn could take it.
pub fn room(position: &Position, square: Square) -> Bitboard {
    let color = position.color_on(square);
    position.attacks_from(square, position.occupied())
        & !position.side(color)
        & !position.control_by(!color, Role::Pawn)
}

/// A bishop with most of its side's pawns on its colour, three or more, of which two cannot move.
pub fn is_bad_bishop(position: &Position, square: Square) -> bool {
    let (color, is_bishop) = (position.color_on(square), position.kind_at(square) == Some(Role::Bishop.into()));
    let pawns = position.pieces(color, Role::Pawn);
    let in_the_way = if square.is_light() { pawns.light() } else { pawns.dark() };
    let blocked = in_the_way & position.params().forward(!color, position.occupied());
    is_bishop && in_the_way.count() >= 3 && 2 * in_the_way.count() > pawns.count() && blocked.count() >= 2
}

pub fn has_bishop_pair(position: &Position, color: Color) -> bool {
    let bishops = position.of_kind(color, Role::Bishop.into());
    bishops.light().any() && bishops.dark().any()
}
