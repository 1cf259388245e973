use crate::Kind;
use crate::arguments::{or_default, read_pockets, unless_default, write_pockets};
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "pocket-pieces",
    category: Category::Pieces,
    summary: "Each side starts with pieces in its pocket, and may drop one on an empty square in place of a move.",
    example: Example {
        spec: "pocketknight",
        fen: "r3k3/8/8/8/8/8/8/4K3[N] w - - 0 1",
        line: "N@c7+ Kd7 Nxa8",
        point: "The captured rook does not go to the pocket.",
    },
    argument: Some(Argument {
        help: "none, or a comma list with the role or letter of each piece; the default is knight",
        normalise: |text, _| Some(unless_default(write_pockets(read_pockets(text)?), DEFAULT)),
    }),
    excludes_effects: &[Effect::MovesRoyalty],
    excludes: &["racing-kings"],
    apply: |params, _| params.starts_with_pockets = true,
    ..Preset::BLANK
};

const DEFAULT: &str = "knight";

/// Each side's pieces, as [`Kind::slot`]s.
pub fn read(argument: &str) -> [Vec<Kind>; 2] {
    read_pockets(or_default(argument, DEFAULT)).unwrap_or_default()
}
