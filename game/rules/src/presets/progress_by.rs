use super::pawns::{PIECES, read};
use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "progress-by",
    category: Category::Objective,
    summary: "Moves of the named pieces that cannot be undone reset the fifty-move count, in place of pawn moves.",
    example: Example {
        spec: "chess+progress-by",
        fen: "4k3/8/8/8/8/8/4P3/4K3 w - - 99 80",
        line: "e3",
        point: "Here no pawn move counts, so the game is drawn.",
    },
    argument: Some(PIECES),
    apply: |params, choice| (params.extras.progress_by, params.is_fairy) = (read(choice), true),
    ..Preset::BLANK
};
