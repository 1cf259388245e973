use crate::params::PawnStyle;
use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "berolina-pawns",
    category: Category::Movement,
    summary: "Pawns step diagonally forward and capture straight ahead.",
    example: Example {
        spec: "berolina",
        fen: "4k3/8/8/8/3p4/8/2P5/4K3 w - - 0 1",
        line: "e4 dxd3",
        point: "The pawn goes from c2 to e4, and is taken en passant on d3.",
    },
    scope: Scope::BothByDefault,
    effects: &[Effect::ChangesPawns],
    excludes_effects: &[Effect::ChangesPawns],
    apply: |params, choice| choice.assign(&mut params.pawns, PawnStyle::Berolina),
    ..Preset::BLANK
};
