use crate::arguments::{or_default, read_squares, squares_argument, unless_default};
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "goal-squares",
    category: Category::Objective,
    summary: "A royal that reaches a goal square wins; where there are no royals, a king does.",
    example: Example {
        spec: "chess+goal-squares",
        fen: "8/K7/8/8/8/7q/7k/8 w - - 0 1",
        line: "Ka8#",
        point: "The default goal is the last rank.",
    },
    argument: Some(Argument {
        help: "squares, ranks and files as White sees them, such as d4,e4 or 2,3; the default is 8",
        normalise: |text, size| Some(unless_default(squares_argument(read_squares(text, size)?, size), DEFAULT)),
    }),
    effects: &[Effect::SetsGoals],
    excludes_effects: &[Effect::SetsGoals, Effect::MovesRoyalty],
    apply: |params, choice| {
        params.goals = read_squares(or_default(&choice.argument, DEFAULT), params.size).unwrap_or_default()
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "8";
