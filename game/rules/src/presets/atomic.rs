use crate::fairy::extras::Flag;
use crate::params::Capture;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "atomic",
    category: Category::Pieces,
    summary: "A capture blows up both pieces and every neighbour but pawns. Blow up the enemy's king, never your own.",
    example: Example {
        spec: "atomic",
        fen: "3qk3/3p4/8/8/8/8/8/3RK3 w - - 0 1",
        line: "Rxd7#",
        point: "The blast on d7 reaches the king.",
    },
    argument: Some(Argument {
        help: "pawns (they are blown up too)",
        normalise: |text, _| (text == "pawns").then(|| text.to_owned()),
    }),
    effects: &[Effect::ChangesCaptures],
    excludes_effects: &[Effect::ChangesCaptures, Effect::ChoosesRoyalRoles, Effect::MovesRoyalty],
    apply: |params, choice| {
        params.capture = Capture::Explodes;
        if !choice.argument.is_empty() {
            params.extras.set(Flag::PawnsExplode);
        }
    },
    ..Preset::BLANK
};
