use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "transferable-royalty",
    category: Category::King,
    summary: "Once a game, when not in check, a side may spend a half-move to pass royalty to another of its pieces.",
    example: Example {
        spec: "royaltransfer",
        fen: "4k3/8/8/8/8/8/8/3QK3 w - - 0 1",
        line: "e1>d1",
        point: "The queen is royal from now on, and the king is an ordinary piece.",
    },
    effects: &[Effect::MovesRoyalty],
    excludes_effects: &[Effect::EndsRoyals],
    apply: |params, _| params.transfers = true,
    ..Preset::BLANK
};
