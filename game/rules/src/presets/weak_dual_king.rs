use crate::params::Check;
use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "weak-dual-king",
    category: Category::King,
    summary: "Every king is royal, but a side is in check only when all its kings are attacked. Any but the last can be taken.",
    example: Example {
        spec: "weakdualking",
        fen: "2k1k3/8/8/8/4N3/8/8/3KK3 w - - 0 1",
        line: "Nd6+ Kb8 Nxe8",
        point: "The fork is check, and wins a king.",
    },
    effects: &[Effect::ChoosesRoyalRoles],
    excludes_effects: &[Effect::ChoosesRoyalRoles, Effect::EndsRoyals],
    apply: |params, _| params.check = Check::OneSafe,
    ..Preset::BLANK
};
