use crate::arguments::{or_default, read_squares, squares_argument, unless_default};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "no-en-passant",
    category: Category::Movement,
    summary: "A pawn cannot capture en passant on the named squares.",
    example: Example {
        spec: "chess+no-en-passant",
        fen: "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1",
        line: "d5 e6",
        point: "White could not take on d6.",
    },
    argument: Some(Argument {
        help: "squares, ranks and files as White sees them, such as d4,e4 or 2,3; the default is all",
        normalise: |text, size| Some(unless_default(squares_argument(read_squares(text, size)?, size), DEFAULT)),
    }),
    apply: |params, choice| {
        let barred = read_squares(or_default(&choice.argument, DEFAULT), params.size).unwrap_or_default();
        params.en_passant_on = [0, 1].map(|side| params.en_passant_on[side] & !barred[side]);
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "all";
