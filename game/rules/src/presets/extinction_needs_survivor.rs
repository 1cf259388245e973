use crate::fairy::extras::Flag;
use crate::preset::{Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "extinction-needs-survivor",
    category: Category::Objective,
    summary: "A blast that empties the board is no extinction. The side to move is stalemated.",
    example: Example {
        spec: "chess+no-royals+extinction-wins:total=0+extinction-needs-survivor+atomic",
        fen: "8/8/8/r7/8/8/8/R7 w - - 0 1",
        line: "Rxa5",
        point: "Nothing is left, and the game is drawn.",
    },
    requires: &["atomic"],
    apply: |params, _| params.extras.set(Flag::ExtinctionNeedsSurvivor),
    ..Preset::BLANK
};
