use crate::params::Stalemate;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "stalemate-wins",
    category: Category::Objective,
    summary: "The side that gives stalemate wins.",
    example: Example {
        spec: "chess+stalemate-wins",
        fen: "4k3/4P3/3K4/8/8/8/8/8 w - - 0 1",
        line: "Ke6#",
        point: "In chess this would be a draw.",
    },
    effects: &[Effect::ChangesStalemate],
    excludes_effects: &[Effect::ChangesStalemate],
    apply: |params, _| params.stalemate = Stalemate::Loses,
    ..Preset::BLANK
};
