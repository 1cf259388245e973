use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "no-checks",
    category: Category::Objective,
    summary: "No move may give check.",
    example: Example {
        spec: "chess+stalemate-wins+no-checks",
        fen: "k7/8/2K5/8/8/8/8/1Q6 w - - 0 1",
        line: "Qb6#",
        point: "Qb7 would be check, and is illegal. Here stalemate wins.",
    },
    excludes_effects: &[Effect::ChoosesRoyalRoles, Effect::MovesRoyalty, Effect::EndsCheck, Effect::LengthensTurns],
    excludes: &["three-check", "checks-to-win", "racing-kings", "king-heals", "atomic", "piece-hp", "rifle-rules"],
    apply: |params, _| params.checks_forbidden = true,
    ..Preset::BLANK
};
