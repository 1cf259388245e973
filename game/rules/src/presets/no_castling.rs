use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "no-castling",
    category: Category::Movement,
    summary: "There is no castling.",
    example: Example {
        spec: "nocastle",
        fen: "4k3/8/8/8/8/8/8/4K2R w - - 0 1",
        line: "Kf2 Kd7 Re1",
        point: "The king has to walk.",
    },
    apply: |params, _| params.castling = false,
    ..Preset::BLANK
};
