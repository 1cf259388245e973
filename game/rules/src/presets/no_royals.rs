use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "no-royals",
    category: Category::King,
    summary: "There are no royals, and a side with no pieces is only stalemated. Other presets say how to win.",
    example: Example {
        spec: "chess+no-royals",
        fen: "k7/8/8/8/8/8/8/R7 w - - 0 1",
        line: "Rxa8",
        point: "Black has no move, so the game is drawn.",
    },
    effects: &[Effect::EndsCheck, Effect::EndsRoyals],
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, _| {
        params.abolish_royals();
        params.bare_at = None;
    },
    ..Preset::BLANK
};
