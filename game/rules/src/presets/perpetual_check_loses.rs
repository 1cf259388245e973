use crate::fairy::extras::Flag;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "perpetual-check-loses",
    category: Category::Objective,
    summary: "A side that repeats the position by checking on every move loses.",
    example: Example {
        spec: "xiangqi",
        fen: "4k4/R8/9/9/9/9/9/9/9/3K5 w - - 0 1",
        line: "Ra10+ Ke9 Ra9+ Ke10 Ra10+ Ke9 Ra9+ Ke10",
        point: "White has lost.",
    },
    argument: Some(Argument {
        help: "chase (so does one that threatens the same unprotected piece on every move, as in xiangqi)",
        normalise: |text, _| (text == "chase").then(|| text.to_owned()),
    }),
    excludes_effects: &[Effect::LengthensTurns],
    apply: |params, choice| {
        params.extras.set(Flag::PerpetualCheckLoses);
        if !choice.argument.is_empty() {
            params.extras.set(Flag::PerpetualChaseLoses);
        }
    },
    ..Preset::BLANK
};
