use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "double-move",
    category: Category::MultiMove,
    summary: "Every turn is two half-moves, each legal by itself.",
    example: Example {
        spec: "doublemove",
        fen: "4k3/8/8/3q4/8/8/8/1N2K3 w - - 0 1",
        line: "Nc3 Nxd5",
        point: "An attack and its capture fit in one turn.",
    },
    effects: &[Effect::LengthensTurns],
    excludes_effects: &[Effect::LengthensTurns],
    apply: |params, _| params.moves_twice = [true; 2],
    ..Preset::BLANK
};
