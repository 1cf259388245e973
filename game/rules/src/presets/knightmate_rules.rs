use shakmaty::Role;

use crate::params::Check;
use crate::piece::KindSet;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "knightmate-rules",
    category: Category::King,
    summary: "Knights are royal and kings are ordinary men. Pawns promote to queen, rook, bishop or man.",
    example: Example {
        spec: "knightmate",
        fen: "k7/8/8/8/8/8/8/M3K3 w - - 0 1",
        line: "Kf3 Kb6 Mb2",
        point: "K is the royal knight and leaps; M, the man, steps.",
    },
    effects: &[Effect::ChoosesRoyalRoles],
    excludes_effects: &[Effect::ChoosesRoyalRoles, Effect::EndsRoyals],
    apply: |params, _| {
        params.royal_roles = KindSet::of(&[Role::Knight]);
        params.check = Check::OneSafe;
        params.promotions = [KindSet::of(&[Role::Bishop, Role::Rook, Role::Queen, Role::King]); 2];
    },
    ..Preset::BLANK
};
