use crate::arguments::Words;
use crate::fairy::extras::Flag;
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "promotion-rules",
    category: Category::Pieces,
    summary: "Changes when pieces promote.",
    example: Example {
        spec: "kyotoshogi",
        fen: "k4/5/5/5/P3K[] w - - 0 1",
        line: "a2=+P+ Kb5 +Pa3=P",
        point: "Each move turns the piece over: from a pawn to a rook, and back.",
    },
    argument: Some(Argument {
        help: "a comma list of compulsory (the default: a piece that can be turned over must be), on-capture (only when it captures), reversible (it is turned back too), optional (a pawn may stay a pawn) and sittuyin (a pawn promotes as a move of its own)",
        normalise: |text, _| WORDS.normalise(text),
    }),
    apply: |params, choice| WORDS.apply(params, &choice.argument),
    ..Preset::BLANK
};

const WORDS: Words = Words(&[
    ("compulsory", Flag::CompulsoryFlips),
    ("on-capture", Flag::FlipsOnCapture),
    ("reversible", Flag::FlipsBack),
    ("optional", Flag::OptionalPawnPromotion),
    ("sittuyin", Flag::SittuyinPromotion),
]);
