use crate::fairy::extras::Counting;
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "counting",
    category: Category::Objective,
    summary: "Once no pawn is left, the stronger side has a limited number of moves in which to mate, as in makruk.",
    example: Example {
        spec: "makruk",
        fen: "4k3/8/8/8/8/p7/8/R3K2R w - - 0 1",
        line: "Rxa3",
        point: "Against two rooks the count runs from the four pieces on the board to eight.",
    },
    argument: Some(Argument {
        help: "asean (only a bare king counts, from zero)",
        normalise: |text, _| (text == "asean").then(|| text.to_owned()),
    }),
    apply: |params, choice| {
        params.extras.counting = Some(if choice.argument.is_empty() { Counting::Makruk } else { Counting::Asean });
    },
    ..Preset::BLANK
};
