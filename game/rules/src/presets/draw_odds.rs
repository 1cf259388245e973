use crate::preset::{Category, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "draw-odds",
    category: Category::Objective,
    summary: "One side, White by default, wins every game that would be drawn.",
    example: Example {
        spec: "armageddon",
        fen: "k7/8/1K6/8/8/8/8/2Q5 w - - 0 1",
        line: "Qc7",
        point: "Black is stalemated, and wins.",
    },
    scope: Scope::WhiteByDefault,
    apply: |params, choice| params.extras.draw_winner = choice.side,
    ..Preset::BLANK
};
