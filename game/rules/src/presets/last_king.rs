use crate::params::Check;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "last-king",
    category: Category::King,
    summary: "While a side has two royals or more, they can be taken and are never in check.",
    example: Example {
        spec: "shoshogi",
        fen: "4k4/9/4E4/9/9/9/9/4r4/K8 w - - 0 1",
        line: "Ed8=+E+",
        point: "The elephant has become a prince, a second king.",
    },
    excludes_effects: &[Effect::EndsCheck],
    excludes: &["weak-dual-king", "leftmost-king", "knightmate-rules"],
    apply: |params, _| (params.check, params.is_fairy) = (Check::LastSafe, true),
    ..Preset::BLANK
};
