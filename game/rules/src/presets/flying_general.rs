use crate::fairy::extras::Flag;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "flying-general",
    category: Category::King,
    summary: "Two royals may not face each other along an open rank or file.",
    example: Example {
        spec: "minixiangqi",
        fen: "3k3/7/7/7/7/R6/2K4 w - - 0 1",
        line: "Rd2+ Ke7",
        point: "Black's king cannot go to the c-file.",
    },
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, _| params.extras.set(Flag::FlyingGeneral),
    ..Preset::BLANK
};
