use crate::Size;
use crate::arguments::{normalise_by_letter, read_by_letter};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "drop-limit",
    category: Category::Pieces,
    summary: "No drop gives a side more than so many of a piece on one file.",
    example: Example {
        spec: "gorogoro",
        fen: "2k2/5/5/P4/5/2K2[P] w - - 0 1",
        line: "P@b3",
        point: "The pawn cannot be dropped on the a-file.",
    },
    argument: Some(Argument { help: "a comma list of LETTER=NUMBER", normalise }),
    is_list: true,
    apply: |params, _| params.is_fairy = true,
    ..Preset::BLANK
};

pub fn normalise(text: &str, _: Size) -> Option<String> {
    normalise_by_letter(text, ',', |most| Some(most.parse::<u8>().ok().filter(|&most| most < u8::MAX)?.to_string()))
}

pub fn read(argument: &str) -> Vec<(char, u8)> {
    read_by_letter(argument, ',')
        .into_iter()
        .flatten()
        .filter_map(|(letter, most)| Some((letter, most.parse().ok()?)))
        .collect()
}
