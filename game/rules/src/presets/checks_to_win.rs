use crate::arguments::{normalise_number, number_in};
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "checks-to-win",
    category: Category::Objective,
    summary: "A given number of checks wins. They are counted as in three-check.",
    example: Example {
        spec: "5check",
        fen: "4k3/8/8/8/8/8/8/R3K3 w - - 2+5 0 1",
        line: "Ra8+ Ke7 Ra7#",
        point: "White had two checks left to give.",
    },
    argument: Some(Argument {
        help: "a number from 1 to 99; the default is 5",
        normalise: |text, _| normalise_number(text, DEFAULT, |count| matches!(count, 1..100)),
    }),
    excludes_effects: &[Effect::EndsCheck],
    excludes: &["three-check", "racing-kings"],
    apply: |params, choice| params.checks_to_win = number_in(&choice.argument, DEFAULT),
    ..Preset::BLANK
};

const DEFAULT: &str = "5";
