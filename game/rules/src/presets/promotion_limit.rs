use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "promotion-limit",
    category: Category::Pieces,
    summary: "No promotion gives a side more than so many of a piece.",
    example: Example {
        spec: "grand",
        fen: "10/P9/10/7k2/10/10/10/10/10/2Q1K5 w - - 0 1",
        line: "a10=A",
        point: "White has a queen already, so the pawn must become something else.",
    },
    argument: Some(Argument { help: "a comma list of LETTER=NUMBER", normalise: super::drop_limit::normalise }),
    is_list: true,
    apply: |params, _| params.is_fairy = true,
    ..Preset::BLANK
};
