use crate::params::Bounce;
use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "bouncing-pieces-2",
    category: Category::Movement,
    summary: "The diagonals of bishops and queens reflect off all four edges, at most twice.",
    example: Example {
        spec: "bouncing2",
        fen: "7k/8/7r/8/8/8/3P4/2B1K3 w - - 0 1",
        line: "Bxh6",
        point: "The bishop turns on a3 and again on f8.",
    },
    scope: Scope::BothByDefault,
    effects: &[Effect::ChangesEdges],
    excludes_effects: &[Effect::ChangesEdges],
    apply: |params, choice| choice.assign(&mut params.bounce, Bounce::OffAllEdges),
    ..Preset::BLANK
};
