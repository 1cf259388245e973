use shakmaty::Role;

use crate::piece::KindSet;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "coregal",
    category: Category::King,
    summary: "Kings and queens are royal, and each must be kept safe.",
    example: Example {
        spec: "coregal",
        fen: "q3k3/8/8/3N4/8/8/8/4K3 w - - 0 1",
        line: "Nc7#",
        point: "No move saves both the king and the queen.",
    },
    effects: &[Effect::ChoosesRoyalRoles],
    excludes_effects: &[Effect::ChoosesRoyalRoles, Effect::EndsRoyals],
    excludes: &["capture-to-win"],
    apply: |params, _| params.royal_roles = KindSet::of(&[Role::King, Role::Queen]),
    ..Preset::BLANK
};
