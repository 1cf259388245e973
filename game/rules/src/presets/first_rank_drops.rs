use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "first-rank-drops",
    category: Category::Pieces,
    summary: "Where there are drops, a pawn may also be dropped on its first rank.",
    example: Example {
        spec: "chessgi",
        fen: "4k3/8/8/8/8/8/8/r3K3[P] w - - 0 1",
        line: "P@d1",
        point: "The pawn blocks the check.",
    },
    apply: |params, _| params.first_rank_drops = true,
    ..Preset::BLANK
};
