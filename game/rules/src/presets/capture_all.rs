use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "capture-all",
    category: Category::Objective,
    summary: "There are no royals. Take every enemy piece; captures are not compulsory. Also called last-piece-standing.",
    example: Example {
        spec: "captureall",
        fen: "k6n/8/8/8/8/8/8/R7 w - - 0 1",
        line: "Rxa8 Ng6",
        point: "The game goes on without the king.",
    },
    effects: &[Effect::EndsCheck, Effect::EndsRoyals],
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, _| params.abolish_royals(),
    ..Preset::BLANK
};
