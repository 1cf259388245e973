use crate::preset::{Category, Effect, Example, Preset, Scope};

pub const PRESET: Preset = Preset {
    name: "repetition-favours",
    category: Category::Objective,
    summary: "One side, White by default, wins by repetition, whichever side brings it about.",
    example: Example {
        spec: "minishogi",
        fen: "k4/5/5/5/4K[] w - - 0 1",
        line: "Kd1 Kb5 Ke1 Ka5 Kd1 Kb5 Ke1 Ka5 Kd1 Kb5 Ke1 Ka5",
        point: "Black has won.",
    },
    scope: Scope::WhiteByDefault,
    effects: &[Effect::ChangesRepetition],
    excludes_effects: &[Effect::ChangesRepetition],
    apply: |params, choice| params.extras.repetition_winner = choice.side,
    ..Preset::BLANK
};
