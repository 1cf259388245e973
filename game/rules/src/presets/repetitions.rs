use crate::arguments::{normalise_number, number_in};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "repetitions",
    category: Category::Objective,
    summary: "A position must stand so many times to end the game, in place of three.",
    example: Example {
        spec: "euroshogi",
        fen: "k7/8/8/8/8/8/8/7K[] w - - 0 1",
        line: "Kg1 Kb8 Kh1 Ka8 Kg1 Kb8 Kh1 Ka8",
        point: "The position has stood three times, and the game goes on.",
    },
    argument: Some(Argument {
        help: "a number from 2 to 100, or 0 for never; the default is 4",
        normalise: |text, _| normalise_number(text, DEFAULT, |count| matches!(count, 0 | 2..=100)),
    }),
    apply: |params, choice| params.extras.repetitions = number_in(&choice.argument, DEFAULT),
    ..Preset::BLANK
};

const DEFAULT: &str = "4";
