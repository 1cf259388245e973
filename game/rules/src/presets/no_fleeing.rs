use crate::fairy::extras::Flag;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "no-fleeing",
    category: Category::King,
    summary: "A royal that is in check may move only to capture the one piece that checks it.",
    example: Example {
        spec: "makpong",
        fen: "4k3/8/8/8/8/8/P7/R3K3 w - - 0 1",
        line: "Kd2 Kd8 Re1 Kd7 Re2 Kd6 Kc1 Kd5 Rd2#",
        point: "The king may not step out of check.",
    },
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, _| params.extras.set(Flag::NoFleeing),
    ..Preset::BLANK
};
