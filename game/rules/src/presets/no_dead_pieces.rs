use crate::fairy::extras::Flag;
use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "no-dead-pieces",
    category: Category::Movement,
    summary: "No piece may move or be dropped to a square from which it could never move, unless it promotes there.",
    example: Example {
        spec: "judkins",
        fen: "5k/P5/6/6/6/K5[] w - - 0 1",
        line: "a6=+P",
        point: "The pawn has to promote.",
    },
    apply: |params, _| params.extras.set(Flag::NoDeadPieces),
    ..Preset::BLANK
};
