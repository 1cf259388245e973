use shakmaty::Role;

use crate::arguments::{or_default, read_roles, unless_default, write_roles};
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "promote-to",
    category: Category::Pieces,
    summary: "Pawns promote to the named roles, and to no others.",
    example: Example {
        spec: "kinglet",
        fen: "8/P6p/8/8/8/8/7P/8 w - - 0 1",
        line: "a8=K",
        point: "In kinglet a pawn can only become a king.",
    },
    argument: Some(Argument {
        help: "a comma list of knight, bishop, rook, queen (the default), king and the letters of other pieces",
        normalise: |text, _| {
            let roles = read_roles(text).filter(|sides| sides.iter().all(|roles| !roles.contains(Role::Pawn)))?;
            Some(unless_default(write_roles(roles), DEFAULT))
        },
    }),
    apply: |params, choice| {
        params.promotions = read_roles(or_default(&choice.argument, DEFAULT)).unwrap_or(params.promotions);
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "queen";
