use crate::arguments::{or_default, read_squares, squares_argument, unless_default};
use crate::params::RuleParams;
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "promotion-squares",
    category: Category::Pieces,
    summary: "Pawns promote on the named squares, as well as on the last rank.",
    example: Example {
        spec: "chess+promotion-squares",
        fen: "4k3/8/8/P7/8/8/8/4K3 w - - 0 1",
        line: "a6=Q",
        point: "By default, pawns promote from the sixth rank on.",
    },
    argument: Some(Argument {
        help: "squares, ranks and files as White sees them, such as d5,e5 or 7; the default is 6,7",
        normalise: |text, size| {
            let (named, last_ranks) = (read_squares(text, size)?, RuleParams::on_board(size).promotion_on);
            Some(unless_default(squares_argument([0, 1].map(|side| named[side] & !last_ranks[side]), size), DEFAULT))
        },
    }),
    apply: |params, choice| {
        let named = read_squares(or_default(&choice.argument, DEFAULT), params.size).unwrap_or_default();
        params.promotion_on = [0, 1].map(|side| params.promotion_on[side] | named[side]);
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "6,7";
