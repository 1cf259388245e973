use crate::arguments::{or_default, read_roles, unless_default, write_roles};
use crate::piece::KindSet;
use crate::preset::{Argument, Category, Choice, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "pawns",
    category: Category::Pieces,
    summary: "The named pieces count as pawns: they promote to a choice of pieces, and capture en passant.",
    example: Example {
        spec: "spartan",
        fen: "2k5/8/8/8/8/8/1h6/4K3 b - - 0 1",
        line: "Ha1=G+",
        point: "The hoplite steps diagonally, and promotes as a pawn does.",
    },
    argument: Some(PIECES),
    apply: |params, choice| {
        let (extras, pawns) = (&mut params.extras, read(choice));
        (extras.pawns, extras.en_passant_by, extras.progress_by, params.is_fairy) = (pawns, pawns, pawns, true);
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "none";

pub const PIECES: Argument = Argument {
    help: "a comma list of roles and letters, or none (the default)",
    normalise: |text, _| Some(unless_default(write_roles(read_roles(text)?), DEFAULT)),
};

pub fn read(choice: &Choice) -> [KindSet; 2] {
    read_roles(or_default(&choice.argument, DEFAULT)).expect("the argument was checked")
}
