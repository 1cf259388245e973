use shakmaty::Rank;

use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "racing-kings",
    category: Category::Objective,
    summary: "No move may give check. The first king on the eighth rank wins; if Black follows White at once, it is a draw.",
    example: Example {
        spec: "racingkings",
        fen: "8/1k4K1/8/8/8/8/8/8 w - - 0 1",
        line: "Kg8 Kb8",
        point: "Black arrives one move later, and draws.",
    },
    effects: &[Effect::SetsGoals],
    excludes_effects: super::no_checks::RULES_OUT,
    excludes: &["king-of-the-hill", "three-check", "king-heals"],
    apply: |params, _| {
        params.checks_forbidden = true;
        params.race = true;
        params.goals = [Rank::Eighth.into(); 2];
    },
    ..Preset::BLANK
};
