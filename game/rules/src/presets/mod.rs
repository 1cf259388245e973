//! The registry of presets: one file and one line each.

macro_rules! registry {
    ($($module:ident,)*) => {
        $(mod $module;)*

        /// Every preset, in the order of listings and of canonical specs.
        pub static PRESETS: &[&crate::Preset] = &[$(&$module::PRESET),*];
    };
}

registry! {
    knightmate_rules,
    coregal,
    dual_king,
    weak_dual_king,
    transferable_royalty,
    capture_to_win,
    first_promotion_wins,
    capture_all,
    suicide_chess,
    extinction_chess,
    king_of_the_hill,
    three_check,
    racing_kings,
    double_move,
    monster_rules,
    berolina_pawns,
    berolina_pawns_2,
    bouncing_pieces,
    bouncing_pieces_2,
    wrap_board,
    piece_hp,
    king_heals,
    atomic,
    crazyhouse,
}
