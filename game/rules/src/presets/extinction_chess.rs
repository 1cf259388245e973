use shakmaty::Role;

use crate::arguments::{or_default, read_role_set, unless_default, write_role_set};
use crate::piece::KindSet;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "extinction-chess",
    category: Category::Objective,
    summary: "There are no royals. A side that has none left of a target role loses.",
    example: Example {
        spec: "extinction",
        fen: "3qk3/pp6/1rnb4/8/8/2NB4/PP6/1R1QK3 w - - 0 1",
        line: "Bb5 a6 Bxc6#",
        point: "Black's last knight is gone.",
    },
    argument: Some(Argument {
        help: "all, or a comma list of pawn (the default), knight, bishop, rook, queen and king",
        normalise: |text, _| {
            Some(unless_default(write_role_set(read_role_set(text).filter(|roles| !roles.is_empty())?), DEFAULT))
        },
    }),
    effects: &[Effect::EndsCheck, Effect::EndsRoyals, Effect::ChangesExtinction],
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, choice| {
        let targets = read_role_set(or_default(&choice.argument, DEFAULT)).unwrap_or(KindSet::NONE);
        params.abolish_royals();
        params.vital_roles = [targets; 2];
        if targets.contains(Role::King) {
            params.allow_promotion_to_king();
        }
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "pawn";
