use shakmaty::Color;

use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "racing-kings",
    category: Category::Objective,
    summary: "No move may give check. The first king on the last rank wins; if Black follows White at once, it is a draw.",
    example: Example {
        spec: "racingkings",
        fen: "8/1k4K1/8/8/8/8/8/8 w - - 0 1",
        line: "Kg8 Kb8",
        point: "Black arrives one move later, and draws.",
    },
    argument: Some(Argument {
        help: "across (Black's king runs to the first rank)",
        normalise: |text, _| (text == "across").then(|| text.to_owned()),
    }),
    effects: &[Effect::SetsGoals],
    excludes_effects: &[
        Effect::ChoosesRoyalRoles,
        Effect::MovesRoyalty,
        Effect::EndsCheck,
        Effect::LengthensTurns,
        Effect::ChangesCaptures,
    ],
    excludes: &["king-of-the-hill", "three-check", "king-heals"],
    apply: |params, choice| {
        params.checks_forbidden = true;
        params.race = true;
        let black = Color::from_white(choice.argument.is_empty());
        params.goals = [params.size.last_rank(black), params.size.last_rank(Color::White)];
    },
    ..Preset::BLANK
};
