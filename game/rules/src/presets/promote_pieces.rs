use crate::arguments::{normalise_by_letter, read_by_letter};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "promote-pieces",
    category: Category::Pieces,
    summary: "The named pieces may be turned over when they move in, into or out of the promotion zone, as in shogi.",
    example: Example {
        spec: "shogi",
        fen: "4k4/9/9/9/9/9/9/1B7/4K4[] w - - 0 1",
        line: "Bh8=+B Kd9 +Bg8",
        point: "The bishop has become a dragon horse, which also steps straight.",
    },
    argument: Some(Argument {
        help: "a comma list of LETTER=MOVES, where MOVES may also be the letter of another piece, such as p=g,r=dragon",
        normalise: |text, _| {
            normalise_by_letter(text, ',', |moves| match moves.parse::<char>() {
                Ok('a'..='z') => Some(moves.to_owned()),
                _ => super::pieces::canonical(moves),
            })
        },
    }),
    is_list: true,
    apply: |params, _| params.is_fairy = true,
    ..Preset::BLANK
};

pub fn read(argument: &str) -> Vec<(char, String)> {
    read_by_letter(argument, ',').into_iter().flatten().map(|(letter, moves)| (letter, moves.to_owned())).collect()
}
