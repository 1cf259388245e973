use crate::arguments::{normalise_number, number_in};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "goal-count",
    category: Category::Objective,
    summary: "So many pieces must stand on goal squares to win.",
    example: Example {
        spec: "chess+goal-squares+goal-pieces+goal-count",
        fen: "N7/8/7k/8/8/8/8/1R2K3 w - - 0 1",
        line: "Rb8#",
        point: "The rook joins the knight on the last rank.",
    },
    argument: Some(Argument {
        help: "a number from 1 to 120; the default is 2",
        normalise: |text, _| normalise_number(text, DEFAULT, |count| matches!(count, 1..=120)),
    }),
    requires: &["goal-squares"],
    apply: |params, choice| params.extras.goal_count = number_in(&choice.argument, DEFAULT),
    ..Preset::BLANK
};

const DEFAULT: &str = "2";
