use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "wrap-board",
    category: Category::Movement,
    summary: "The a- and h-files adjoin, for every piece.",
    example: Example {
        spec: "cylinder",
        fen: "4k3/8/8/8/RP5q/8/8/1K6 w - - 0 1",
        line: "Rxh4",
        point: "The rook leaves by the a-file and arrives on the h-file.",
    },
    effects: &[Effect::ChangesEdges],
    excludes_effects: &[Effect::ChangesEdges],
    apply: |params, _| params.wraps = true,
    ..Preset::BLANK
};
