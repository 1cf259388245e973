//! King and pawn against king, solved when it is first needed.

use std::sync::LazyLock;

use flenn_rules::{Bitboard, Color, File, Rank, Square};

/// The board of chess, without the squares beyond it.
pub(super) type Squares = Bitboard<u64>;

/// The squares of the black king on which White wins, by the squares of White's pawn and king.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Wins {
    white_to_move: Squares,
    black_to_move: Squares,
}

static TABLE: LazyLock<Vec<[Wins; 64]>> = LazyLock::new(solve);

/// Whether the side with the pawn wins.
pub(super) fn wins(strong: Color, king: Square, pawn: Square, enemy_king: Square, turn: Color) -> bool {
    let upright = |square: Square| strong.fold_wb(square, Square::new(square as u32 ^ 56));
    let wins = TABLE[upright(pawn).to_usize()][upright(king).to_usize()];
    (if turn == strong { wins.white_to_move } else { wins.black_to_move }).contains(upright(enemy_king))
}

fn beside(squares: Squares) -> Squares {
    Bitboard(squares.without(File::H).0 << 1 | squares.without(File::A).0 >> 1)
}

/// The squares a king's step from any of `squares`.
pub(super) fn around(squares: Squares) -> Squares {
    let row = squares | beside(squares);
    beside(squares) | Bitboard(row.0 << 8 | row.0 >> 8)
}

/// Retrograde analysis, from the seventh rank back, for all squares of the black king at once.
fn solve() -> Vec<[Wins; 64]> {
    let mut table = vec![[Wins::default(); 64]; 64];
    for pawn in Bitboard::<u64>::FULL.without(Rank::First).without(Rank::Eighth).into_iter().rev() {
        loop {
            let before = table[pawn.to_usize()];
            for king in Squares::FULL.without(pawn) {
                table[pawn.to_usize()][king.to_usize()] = step(&table, pawn, king);
            }
            if table[pawn.to_usize()] == before {
                break;
            }
        }
    }
    table
}

/// The wins that follow from those known so far.
fn step(table: &[[Wins; 64]], pawn: Square, king: Square) -> Wins {
    let after = |pawn: Square, king: Square| table[pawn.to_usize()][king.to_usize()].black_to_move;
    let ahead = |square: Square| Square::new(square as u32 + 8);
    let (guarded, stop) = (around(king.into()), ahead(pawn));
    let placements = !guarded.with(king).with(pawn);
    let pawn_attacks = beside(stop.into());

    let mut white = guarded.without(pawn).into_iter().fold(Squares::EMPTY, |wins, to| wins | after(pawn, to));
    if stop != king {
        white |= match pawn.rank() {
            Rank::Seventh if guarded.contains(stop) => Squares::FULL,
            Rank::Seventh => !around(stop.into()).with(stop),
            Rank::Second => after(stop, king) | after(ahead(stop), king).without(stop),
            _ => after(stop, king),
        };
    }
    let white = white & placements & !pawn_attacks;
    // Black loses if it has a move, and none that takes the pawn or leaves the won positions.
    let targets = !(guarded.with(king) | pawn_attacks);
    Wins { white_to_move: white, black_to_move: placements & around(targets) & !around(targets & !white) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The published counts of won positions, with the pawn on any file.
    #[test]
    fn the_table_has_every_win() {
        let count = |of: fn(&Wins) -> Squares| TABLE.as_flattened().iter().map(|wins| of(wins).count()).sum::<usize>();
        assert_eq!((count(|wins| wins.white_to_move), count(|wins| wins.black_to_move)), (124_960, 97_604));
    }
}
