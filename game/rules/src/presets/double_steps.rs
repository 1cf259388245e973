use crate::arguments::{or_default, read_squares, squares_argument, unless_default};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "double-steps",
    category: Category::Movement,
    summary: "Pawns step twice from the named squares, and from no others.",
    example: Example {
        spec: "torpedo",
        fen: "4k3/8/8/8/P7/8/8/4K3 w - - 0 1",
        line: "a6 Kd7 a8=Q",
        point: "A pawn may step twice from anywhere.",
    },
    argument: Some(Argument {
        help: "squares, ranks and files as White sees them, such as d4,e4 or 2,3; the default is all",
        normalise: |text, size| Some(unless_default(squares_argument(read_squares(text, size)?, size), DEFAULT)),
    }),
    apply: |params, choice| {
        params.double_step_from = read_squares(or_default(&choice.argument, DEFAULT), params.size).unwrap_or_default();
        params.en_passant_on = [params.size.squares(); 2];
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "all";
