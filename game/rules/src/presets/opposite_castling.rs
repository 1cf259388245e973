use crate::fairy::extras::Flag;
use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "opposite-castling",
    category: Category::Movement,
    summary: "Once a side has castled, the other may castle only on the other wing.",
    example: Example {
        spec: "chess+opposite-castling",
        fen: "r3k2r/8/8/8/8/8/5P2/4K2R w Kkq - 0 1",
        line: "O-O O-O-O",
        point: "Black could not castle short.",
    },
    excludes: &["no-castling"],
    apply: |params, _| params.extras.set(Flag::OppositeCastling),
    ..Preset::BLANK
};
