use crate::fairy::extras::Flag;
use crate::params::Capture;
use crate::preset::{Argument, Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "crazyhouse",
    category: Category::Pieces,
    summary: "A captured piece changes sides and may be dropped on an empty square in place of a move.",
    example: Example {
        spec: "crazyhouse",
        fen: "6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1",
        line: "N@f7#",
        point: "The knight comes from the pocket.",
    },
    argument: Some(Argument {
        help: "loop (a promoted piece stays promoted when it is captured)",
        normalise: |text, _| (text == "loop").then(|| text.to_owned()),
    }),
    excludes_effects: &[Effect::MovesRoyalty],
    excludes: &["suicide-chess", "capture-all", "extinction-chess", "racing-kings", "walls"],
    apply: |params, choice| {
        match params.capture {
            Capture::Removes => params.capture = Capture::Pockets,
            _ => params.extras.set(Flag::FillsPockets),
        }
        params.pockets_demote = choice.argument.is_empty();
    },
    ..Preset::BLANK
};
