use crate::fairy::extras::Flag;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "progressive-rules",
    category: Category::MultiMove,
    summary: "Each turn is one half-move longer than the last. A check ends the turn.",
    example: Example {
        spec: "progressive",
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        line: "e4 e5 a6 Bc4 Qh5 Qxf7#",
        point: "White moves once, Black twice, and White three times.",
    },
    effects: &[Effect::LengthensTurns],
    excludes_effects: &[Effect::LengthensTurns],
    apply: |params, _| {
        params.moves_twice = [true; 2];
        params.extras.set(Flag::Progressive);
    },
    ..Preset::BLANK
};
