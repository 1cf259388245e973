use super::pawns::{PIECES, read};
use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "en-passant-by",
    category: Category::Movement,
    summary: "The named pieces, in place of the pawns, capture en passant on a square that they attack but cannot move to.",
    example: Example {
        spec: "hoppelpoppel+en-passant-by:pawn,knight",
        fen: "4k3/8/7n/8/8/8/4P3/K7 w - - 0 1",
        line: "e4 Nxe3",
        point: "This knight captures as a bishop does, and has taken the pawn on e4.",
    },
    argument: Some(PIECES),
    apply: |params, choice| (params.extras.en_passant_by, params.is_fairy) = (read(choice), true),
    ..Preset::BLANK
};
