use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "pawn-diagonal-no-capture",
    category: Category::Movement,
    summary: "Pawns may also step diagonally forward one square without capturing.",
    example: Example {
        spec: "chess+pawn-diagonal-no-capture",
        fen: "4k3/8/8/4p3/4P3/8/8/4K3 w - - 0 1",
        line: "d5",
        point: "The pawn slips past.",
    },
    scope: Scope::BothByDefault,
    excludes_effects: &[Effect::ChangesPawns],
    apply: |params, choice| choice.sides().for_each(|side| params.extra_steps[side].diagonal = true),
    ..Preset::BLANK
};
