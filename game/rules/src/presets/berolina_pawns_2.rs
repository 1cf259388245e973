use crate::params::PawnStyle;
use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "berolina-pawns-2",
    category: Category::Movement,
    summary: "Pawns step diagonally forward, and capture straight ahead or sideways.",
    example: Example {
        spec: "berolina2",
        fen: "4k3/8/8/8/3Pq3/8/8/K7 w - - 0 1",
        line: "dxe4",
        point: "The pawn takes the queen beside it.",
    },
    scope: Scope::BothByDefault,
    effects: &[Effect::ChangesPawns],
    excludes_effects: &[Effect::ChangesPawns],
    apply: |params, choice| choice.assign(&mut params.pawns, PawnStyle::BerolinaSideways),
    ..Preset::BLANK
};
