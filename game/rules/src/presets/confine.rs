use crate::arguments::{normalise_by_letter, read_by_letter, read_squares, squares_argument};
use crate::preset::{Argument, Category, Example, Preset};
use crate::{Bitboard, Size};

pub const PRESET: Preset = Preset {
    name: "confine",
    category: Category::Movement,
    summary: "The named pieces may go only to the named squares.",
    example: Example {
        spec: "manchu",
        fen: "3k5/9/9/9/9/9/9/9/4A4/4K4 w - - 0 1",
        line: "Af3",
        point: "The king and its guard keep to the palace.",
    },
    argument: Some(Argument {
        help: "a list of LETTER=SQUARES between semicolons, such as k=d1,e1,f1;b=1,2,3,4,5",
        normalise: |text, size| {
            normalise_by_letter(text, ';', |squares| Some(squares_argument(read_squares(squares, size)?, size)))
        },
    }),
    apply: |params, _| params.is_fairy = true,
    ..Preset::BLANK
};

pub fn read(argument: &str, size: Size) -> Option<Vec<(char, [Bitboard; 2])>> {
    read_by_letter(argument, ';')?
        .into_iter()
        .map(|(letter, squares)| Some((letter, read_squares(squares, size)?)))
        .collect()
}
