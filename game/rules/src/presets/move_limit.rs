use crate::arguments::{normalise_number, number_in};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "move-limit",
    category: Category::Objective,
    summary: "The game is drawn after so many moves without a capture or a pawn move, in place of fifty.",
    example: Example {
        spec: "chaturanga",
        fen: "4k3/8/8/8/8/8/8/R3K3 w - - 139 90",
        line: "Ra2",
        point: "Seventy moves have passed.",
    },
    argument: Some(Argument {
        help: "a number of moves up to 10000, or 0 (the default) for no limit",
        normalise: |text, _| normalise_number(text, DEFAULT, |count| count <= 10_000),
    }),
    apply: |params, choice| params.extras.move_limit = 2 * number_in::<u16>(&choice.argument, DEFAULT),
    ..Preset::BLANK
};

const DEFAULT: &str = "0";
