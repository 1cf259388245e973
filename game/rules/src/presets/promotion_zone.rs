use crate::arguments::{or_default, read_squares, squares_argument, unless_default};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "promotion-zone",
    category: Category::Pieces,
    summary: "Pieces promote on the named squares, and on no others.",
    example: Example {
        spec: "legan",
        fen: "8/1P6/8/8/8/8/k7/7K w - - 0 1",
        line: "a8=Q+",
        point: "The pawns head for the corners.",
    },
    argument: Some(Argument {
        help: "squares, ranks and files as White sees them; the default is none",
        normalise: |text, size| Some(unless_default(squares_argument(read_squares(text, size)?, size), DEFAULT)),
    }),
    excludes: &["promotion-squares"],
    apply: |params, choice| {
        params.promotion_on = read_squares(or_default(&choice.argument, DEFAULT), params.size).unwrap_or_default();
        params.is_fairy = true;
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "none";
