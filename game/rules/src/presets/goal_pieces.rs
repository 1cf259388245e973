use crate::arguments::{or_default, read_roles, unless_default, write_roles};
use crate::piece::KindSet;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "goal-pieces",
    category: Category::Objective,
    summary: "The named roles win on a goal square, in place of the royals.",
    example: Example {
        spec: "chess+goal-squares:6+goal-pieces:pawn",
        fen: "4k3/8/8/P7/8/8/8/4K3 w - - 0 1",
        line: "a6#",
        point: "The first pawn on its sixth rank wins.",
    },
    requires: &["goal-squares"],
    argument: Some(Argument {
        help: "all (the default), or a comma list of roles",
        normalise: |text, _| {
            Some(unless_default(
                write_roles(read_roles(text).filter(|sides| !sides.contains(&KindSet::NONE))?),
                DEFAULT,
            ))
        },
    }),
    excludes_effects: &[Effect::MovesRoyalty],
    excludes: &["king-of-the-hill", "racing-kings"],
    apply: |params, choice| {
        params.goal_roles = read_roles(or_default(&choice.argument, DEFAULT)).unwrap_or(params.goal_roles);
    },
    ..Preset::BLANK
};

const DEFAULT: &str = "all";
