use crate::arguments::{or_default, read_squares, squares_argument, unless_default};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "drop-squares",
    category: Category::Pieces,
    summary: "Where there are drops, pieces are dropped only on the named squares.",
    example: Example {
        spec: "crazyhouse+drop-squares",
        fen: "r3k3/8/8/8/8/8/8/4K3[N] w - - 0 1",
        line: "N@c4",
        point: "By default, a side drops in its own half, so there is no fork on c7.",
    },
    argument: Some(Argument {
        help: "squares, ranks and files as White sees them, such as d4,e4 or 2,3; the default is 1,2,3,4",
        normalise: |text, size| Some(unless_default(squares_argument(read_squares(text, size)?, size), DEFAULT)),
    }),
    apply: |params, choice| {
        params.drop_on = read_squares(or_default(&choice.argument, DEFAULT), params.size).unwrap_or_default()
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "1,2,3,4";
