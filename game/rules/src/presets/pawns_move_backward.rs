use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "pawns-move-backward",
    category: Category::Movement,
    summary: "Pawns may also step back one square, without capturing, as far as their second rank.",
    example: Example {
        spec: "pawnback",
        fen: "4k3/8/8/8/4P3/8/8/4K3 w - - 0 1",
        line: "e3",
        point: "The pawn retreats.",
    },
    scope: Scope::BothByDefault,
    excludes_effects: &[Effect::ChangesPawns],
    apply: |params, choice| choice.sides().for_each(|side| params.extra_steps[side].backward = true),
    ..Preset::BLANK
};
