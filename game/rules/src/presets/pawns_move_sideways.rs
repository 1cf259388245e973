use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "pawns-move-sideways",
    category: Category::Movement,
    summary: "Pawns may also step sideways one square, without capturing.",
    example: Example {
        spec: "pawnsideways",
        fen: "4k3/8/8/4p3/4P3/8/8/4K3 w - - 0 1",
        line: "d4",
        point: "The blocked pawn steps aside.",
    },
    scope: Scope::BothByDefault,
    excludes_effects: &[Effect::ChangesPawns],
    apply: |params, choice| choice.sides().for_each(|side| params.extra_steps[side].sideways = true),
    ..Preset::BLANK
};
