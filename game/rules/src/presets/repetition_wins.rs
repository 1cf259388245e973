use crate::params::Consequence;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "repetition-wins",
    category: Category::Objective,
    summary: "The side that brings about a position for the third time wins.",
    example: Example {
        spec: "chess+repetition-wins",
        fen: "4k3/p7/8/8/8/8/P7/4K3 w - - 0 1",
        line: "Kd1 Kd8 Ke1 Ke8 Kd1 Kd8 Ke1 Ke8",
        point: "Black completes the repetition, and wins.",
    },
    effects: &[Effect::ChangesRepetition],
    excludes_effects: &[Effect::ChangesRepetition],
    apply: |params, _| params.repetition = Consequence::Wins,
    ..Preset::BLANK
};
