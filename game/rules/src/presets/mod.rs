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
    leftmost_king,
    no_royals,
    transferable_royalty,
    capture_to_win,
    first_promotion_wins,
    capture_all,
    suicide_chess,
    extinction_chess,
    extinction_loses,
    extinction_wins,
    king_of_the_hill,
    goal_squares,
    goal_pieces,
    three_check,
    checks_to_win,
    racing_kings,
    checkmate_loses,
    checkmate_draws,
    stalemate_wins,
    stalemate_loses,
    repetition_wins,
    repetition_loses,
    compulsory_captures,
    no_checks,
    double_move,
    monster_rules,
    berolina_pawns,
    berolina_pawns_2,
    pawns_move_backward,
    pawns_move_sideways,
    pawn_diagonal_no_capture,
    double_steps,
    no_en_passant,
    no_castling,
    bouncing_pieces,
    bouncing_pieces_2,
    wrap_board,
    promotion_squares,
    promote_to,
    piece_hp,
    king_heals,
    atomic,
    crazyhouse,
    pocket_pieces,
    drop_squares,
    first_rank_drops,
}
