//! An instructive position for each built-in variant.

use crate::{Example, PRESETS, Variant};

/// For the variants that no preset's example is played in.
const EXAMPLES: &[Example] = &[
    Example {
        spec: "chess",
        fen: "5r1k/6pp/7N/3Q4/8/8/8/4K3 w - - 0 1",
        line: "Qg8+ Rxg8 Nf7#",
        point: "The queen makes the rook take its king's last square.",
    },
    Example {
        spec: "chess960",
        fen: "5k2/8/8/8/8/8/8/1K1R4 w K - 0 1",
        line: "O-O+",
        point: "Wherever they start, castling short puts the king on g1 and the rook on f1.",
    },
    Example {
        spec: "giveaway",
        fen: "k7/8/8/8/8/8/8/4K2R w K - 0 1",
        line: "O-O",
        point: "Unlike antichess, giveaway has castling.",
    },
    Example {
        spec: "suicide",
        fen: "8/8/p7/8/P7/P7/8/8 b - - 0 1",
        line: "a5#",
        point: "White has no move, and Black has fewer pieces, so Black wins.",
    },
    Example {
        spec: "horde",
        fen: "4k3/8/8/8/8/1p6/8/P7 w - - 0 1",
        line: "a3",
        point: "A pawn steps twice from the first rank, and cannot be taken en passant.",
    },
    Example {
        spec: "dunsany",
        fen: "4k2r/8/8/8/8/8/7P/8 w - - 0 1",
        line: "h3 Rxh3#",
        point: "The pawn has no double step. White has no king, and loses with its last piece.",
    },
    Example {
        spec: "twokingssymmetric",
        fen: "k7/8/8/k7/8/8/7R/7K w - - 0 1",
        line: "Rh8+",
        point: "Black's king on a8 is the royal one. In twokings it would be the one on a5.",
    },
    Example {
        spec: "raazuvaa",
        fen: "4k3/8/8/8/8/8/4P3/4K2R w - - 0 1",
        line: "e3",
        point: "There is no double step, and no castling.",
    },
    Example {
        spec: "nocheckatomic",
        fen: "3qk3/8/8/8/8/8/8/3RK2r w - - 0 1",
        line: "Rxd8#",
        point: "White's king is attacked, but Black's is blown up first.",
    },
    Example {
        spec: "loop",
        fen: "1r2k3/P7/8/8/8/8/8/4K3[] w - - 0 1",
        line: "a8=Q Rxa8 Ke2 Q@e4+",
        point: "The captured queen does not turn back into a pawn.",
    },
];

impl Variant {
    /// An instructive position. Every built-in variant with the board and the pieces of chess has one.
    pub fn example(&self) -> Option<&'static Example> {
        PRESETS.iter().map(|preset| &preset.example).chain(EXAMPLES).find(|example| example.spec == self.name)
    }
}
