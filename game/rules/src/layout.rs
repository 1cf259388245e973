//! Where the pieces start.

use crate::{Bitboard, Rank};

/// A start position. Alone it plays by the common rules.
#[derive(Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The name after `layout:`.
    pub name: &'static str,
    /// The start, in a sentence or two.
    pub summary: &'static str,
    /// The presets that it was made for; they apply only when named.
    pub suggests: &'static [&'static str],
    /// With the usual piece letters, whatever the presets.
    pub(crate) fen: &'static str,
    pub(crate) white_double_steps: Bitboard,
}

const SECOND_RANK: Bitboard = Bitboard::chess_rank(Rank::Second);

const STANDARD: Layout = Layout {
    name: "standard",
    summary: "The usual start.",
    suggests: &[],
    fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    white_double_steps: SECOND_RANK,
};

/// Every built-in layout.
pub static LAYOUTS: &[Layout] = &[
    STANDARD,
    Layout { name: "chess960", summary: "One of the 960 shuffled back ranks.", ..STANDARD },
    Layout {
        name: "knightmate",
        summary: "A knight starts on the king's square, and kings on the knights' squares.",
        suggests: &["knightmate-rules"],
        fen: "rkbqnbkr/pppppppp/8/8/8/8/PPPPPPPP/RKBQNBKR w KQkq - 0 1",
        ..STANDARD
    },
    Layout {
        name: "dual-classic",
        summary: "A second king starts in place of the queen.",
        suggests: &["dual-king"],
        fen: "rnbkkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKKBNR w KQkq - 0 1",
        ..STANDARD
    },
    Layout {
        name: "two-kings",
        summary: "A second king starts in place of the king's bishop.",
        suggests: &["leftmost-king"],
        fen: "rnbqkknr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKKNR w KQkq - 0 1",
        ..STANDARD
    },
    Layout {
        name: "three-kings",
        summary: "Kings start in place of the rooks.",
        fen: "knbqkbnk/pppppppp/8/8/8/8/PPPPPPPP/KNBQKBNK w - - 0 1",
        ..STANDARD
    },
    Layout {
        name: "pawns-only",
        summary: "Each side has its eight pawns and nothing else.",
        suggests: &["first-promotion-wins"],
        fen: "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1",
        ..STANDARD
    },
    Layout {
        name: "monster",
        summary: "White has only a king and four pawns.",
        suggests: &["monster-rules"],
        fen: "rnbqkbnr/pppppppp/8/8/8/8/2PPPP2/4K3 w kq - 0 1",
        ..STANDARD
    },
    Layout {
        name: "horde",
        summary: "White has 36 pawns and no king. Those on the first rank may step twice too.",
        fen: "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1",
        white_double_steps: Bitboard(SECOND_RANK.0 | Bitboard::chess_rank(Rank::First).0),
        ..STANDARD
    },
    Layout {
        name: "dunsany",
        summary: "White has 32 pawns, which never step twice, and no king. Black moves first.",
        fen: "rnbqkbnr/pppppppp/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP b kq - 0 1",
        white_double_steps: Bitboard::EMPTY,
        ..STANDARD
    },
    Layout {
        name: "racing-kings",
        summary: "Both sides start on the first two ranks, without pawns.",
        suggests: &["racing-kings"],
        fen: "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1",
        ..STANDARD
    },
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
