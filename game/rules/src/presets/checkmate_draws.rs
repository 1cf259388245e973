use crate::params::Consequence;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "checkmate-draws",
    category: Category::Objective,
    summary: "Checkmate is only a draw.",
    example: Example {
        spec: "chess+checkmate-draws",
        fen: "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
        line: "Ra8+",
        point: "Black is mated, and the game is drawn.",
    },
    effects: &[Effect::ChangesCheckmate],
    excludes_effects: &[Effect::ChangesCheckmate, Effect::EndsCheck],
    apply: |params, _| params.checkmate = Consequence::Draws,
    ..Preset::BLANK
};
