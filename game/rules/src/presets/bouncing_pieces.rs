use crate::params::Bounce;
use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "bouncing-pieces",
    category: Category::Movement,
    summary: "The diagonals of bishops and queens reflect off the a- and h-files.",
    example: Example {
        spec: "bouncing",
        fen: "7k/8/3r4/8/8/8/8/2B1K3 w - - 0 1",
        line: "Bxd6",
        point: "The bishop goes by b2 and a3, then b4 and c5.",
    },
    scope: Scope::BothByDefault,
    effects: &[Effect::ChangesEdges],
    excludes_effects: &[Effect::ChangesEdges],
    apply: |params, choice| choice.assign(&mut params.bounce, Bounce::OffFiles),
    ..Preset::BLANK
};
