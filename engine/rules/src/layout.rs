//! Where the pieces start.

use shakmaty::{Bitboard, Rank};

/// A start position. Alone it plays by the common rules.
#[derive(Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The name after `layout:`.
    pub name: &'static str,
    /// The presets that it was made for; they apply only when named.
    pub suggests: &'static [&'static str],
    /// With the usual piece letters, whatever the presets.
    pub(crate) fen: &'static str,
    pub(crate) white_double_steps: Bitboard,
}

const SECOND_RANK: Bitboard = Bitboard::from_rank(Rank::Second);
const USUAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const fn layout(name: &'static str, fen: &'static str, suggests: &'static [&'static str]) -> Layout {
    Layout { name, suggests, fen, white_double_steps: SECOND_RANK }
}

/// Every built-in layout.
pub static LAYOUTS: &[Layout] = &[
    layout("standard", USUAL, &[]),
    layout("chess960", USUAL, &[]),
    layout("knightmate", "rkbqnbkr/pppppppp/8/8/8/8/PPPPPPPP/RKBQNBKR w KQkq - 0 1", &["knightmate-rules"]),
    layout("dual-classic", "rnbkkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKKBNR w KQkq - 0 1", &["dual-king"]),
    layout("pawns-only", "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1", &["first-promotion-wins"]),
    layout("monster", "rnbqkbnr/pppppppp/8/8/8/8/2PPPP2/4K3 w kq - 0 1", &["monster-rules"]),
    Layout {
        white_double_steps: SECOND_RANK.with_const(Bitboard::from_rank(Rank::First)),
        ..layout("horde", "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1", &[])
    },
    Layout {
        white_double_steps: Bitboard::EMPTY,
        ..layout("dunsany", "rnbqkbnr/pppppppp/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP b kq - 0 1", &[])
    },
    layout("racing-kings", "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1", &["racing-kings"]),
];

/// The Chess960 array `number`, below 960, in Scharnagl's numbering.
pub(crate) fn chess960_fen(number: usize) -> String {
    const KNIGHTS: [(usize, usize); 10] =
        [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
    let mut rank = [' '; 8];
    rank[number % 4 * 2 + 1] = 'b';
    rank[number / 4 % 4 * 2] = 'b';
    let (first_knight, second_knight) = KNIGHTS[number / 96];
    let rest = [('q', number / 16 % 6), ('n', first_knight), ('n', second_knight), ('r', 0), ('k', 0), ('r', 0)];
    for (letter, free_squares_skipped) in rest {
        if let Some(square) = rank.iter_mut().filter(|square| **square == ' ').nth(free_squares_skipped) {
            *square = letter;
        }
    }
    let black: String = rank.iter().collect();
    format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", black.to_ascii_uppercase())
}
