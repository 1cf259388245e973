//! Which positions a net can judge without a search.

use flenn_rules::Position;

/// Whether the mover must capture, or with `may_win_material` false, seems to gain by a capture.
pub fn is_tense(position: &Position, may_win_material: bool) -> bool {
    let (params, mut is_tense) = (position.params(), false);
    let is_compelled = params.captures_are_compulsory();
    if is_compelled || !may_win_material && !params.material_is_a_burden() {
        let gains = |mv| is_compelled || position.exchange_gains(mv, 1);
        position.for_each_noisy_move(|mv| is_tense = is_tense || gains(mv));
    }
    is_tense
}

/// Whether the game goes on, with no check to answer and no win at once.
pub fn is_calm(position: &Position) -> bool {
    !position.must_defend() && position.sudden_win().is_none() && position.verdict().is_none()
}
