use crate::params::Capture;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "piece-hp",
    category: Category::Pieces,
    summary: "Every piece has two hit points. Capturing an unhurt piece only hurts it, and the attacker stays where it is.",
    example: Example {
        spec: "hitpoints",
        fen: "4k3/8/8/n7/8/8/8/R3K3 w - - 0 1",
        line: "Rxa5 Kd7 Rxa5",
        point: "The first capture is a hit; the second takes the knight.",
    },
    effects: &[Effect::ChangesCaptures],
    excludes_effects: &[Effect::ChangesCaptures],
    apply: |params, _| params.capture = Capture::HurtsFirst,
    ..Preset::BLANK
};
