use crate::arguments::{or_default, unless_default};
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
        normalise: |text, _| {
            Some(unless_default(
                text.parse::<u8>().ok().filter(|number| matches!(number, 1..=120))?.to_string(),
                DEFAULT,
            ))
        },
    }),
    requires: &["goal-squares"],
    apply: |params, choice| {
        params.extras.goal_count = or_default(&choice.argument, DEFAULT).parse::<u8>().unwrap_or_default();
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "2";
