use crate::preset::{Category, Effect, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "dual-king",
    category: Category::King,
    summary: "Every king is royal and each must be kept safe. Pawns may also promote to king.",
    example: Example {
        spec: "dualking",
        fen: "2k1k3/8/8/8/4N3/8/8/3KK3 w - - 0 1",
        line: "Nd6#",
        point: "A fork of both kings is mate.",
    },
    effects: &[Effect::ChoosesRoyalRoles],
    excludes_effects: &[Effect::ChoosesRoyalRoles, Effect::EndsRoyals],
    excludes: &["capture-to-win"],
    apply: |params, _| params.allow_promotion_to_king(),
    ..Preset::BLANK
};
