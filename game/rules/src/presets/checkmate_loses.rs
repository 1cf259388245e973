use crate::params::Consequence;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "checkmate-loses",
    category: Category::Objective,
    summary: "The side that gives checkmate loses.",
    example: Example {
        spec: "misere",
        fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
        line: "Ra8+",
        point: "Black is mated, and so has won.",
    },
    effects: &[Effect::ChangesCheckmate],
    excludes_effects: &[Effect::ChangesCheckmate, Effect::EndsCheck],
    apply: |params, _| params.checkmate = Consequence::Loses,
    ..Preset::BLANK
};
