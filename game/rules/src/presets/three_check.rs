use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "three-check",
    category: Category::Objective,
    summary: "The third check wins. A check counts when it stands at the end of a turn.",
    example: Example {
        spec: "3check",
        fen: "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1",
        line: "Ra8#",
        point: "White had one check left to give.",
    },
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, _| params.checks_to_win = 3,
    ..Preset::BLANK
};
