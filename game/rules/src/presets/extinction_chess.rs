use shakmaty::Role;

use crate::preset::{Argument, Category, Effect, Example, Preset};
use crate::role_name;
use crate::params::RoleSet;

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
        normalise,
    }),
    effects: &[Effect::EndsCheck, Effect::EndsRoyals],
    excludes_effects: &[Effect::EndsCheck],
    apply: |params, choice| {
        let targets = targets(&choice.argument).unwrap_or(DEFAULT);
        params.abolish_royals();
        params.vital_roles = [targets; 2];
        if targets.contains(Role::King) {
            params.promotions = params.promotions.with(Role::King);
        }
    },
    ..Preset::BLANK
};

const DEFAULT: RoleSet = RoleSet::of(&[Role::Pawn]);
const ALL: RoleSet = RoleSet::of(&Role::ALL);

fn targets(text: &str) -> Option<RoleSet> {
    if text == "all" {
        return Some(ALL);
    }
    let role = |name: &str| Role::ALL.into_iter().find(|&role| role_name(role) == name.trim());
    text.split(',').try_fold(RoleSet::NONE, |set, name| Some(set.with(role(name)?)))
}

fn normalise(text: &str) -> Option<String> {
    Some(match targets(text)? {
        DEFAULT => String::new(),
        ALL => "all".to_owned(),
        set => set.iter().map(role_name).collect::<Vec<_>>().join(","),
    })
}
