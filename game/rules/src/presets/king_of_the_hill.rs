use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "king-of-the-hill",
    category: Category::Objective,
    summary: "A royal that reaches the centre wins: in chess d4, e4, d5 or e5.",
    example: Example {
        spec: "kingofthehill",
        fen: "q3k3/8/8/8/8/4K3/8/8 w - - 0 1",
        line: "Kd4#",
        point: "The king wins a queen down.",
    },
    effects: &[Effect::SetsGoals],
    excludes_effects: &[Effect::EndsRoyals, Effect::MovesRoyalty],
    apply: |params, _| params.goals = [params.size.centre(); 2],
    ..Preset::BLANK
};
