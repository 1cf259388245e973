//! Reward shaping from motifs. The reward is a difference of potentials, so no cycle of moves can earn any.

use flenn_formats::Eval;
use flenn_rules::{Color, Game, Position};
use flenn_tactics::Motif;

/// A position is credited with the rewards of this many half-moves.
const HORIZON: usize = 4;

/// The kinds of motif that White has, less those that Black has.
fn potential(position: &Position) -> i32 {
    let kinds = |owner| Motif::ALL.into_iter().filter(|motif| motif.squares(position, owner).any()).count() as i32;
    kinds(Color::White) - kinds(Color::Black)
}

/// Adds `cp` to each score for every unit of potential that its side gains within the horizon. A game's last position
/// has none, and a mate stays as it is.
pub fn shape(game: &Game, evals: &mut [Option<Eval>], cp: u16) {
    let potentials: Vec<_> = game.replay().map(|(position, _)| (position.turn(), potential(&position))).collect();
    for (ply, (eval, &(mover, now))) in evals.iter_mut().zip(&potentials).enumerate() {
        if let Some(Eval::Cp(score)) = eval {
            let later = potentials.get(ply + HORIZON).map_or(0, |&(_, later)| later);
            *score = score.saturating_add(mover.fold_wb(1, -1) * (later - now) * i32::from(cp));
        }
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;

    #[test]
    fn a_coming_fork_raises_its_sides_score() {
        let mut game = Game::new(Rules::chess().position("r3k3/8/8/8/8/2N5/8/6K1 b - - 0 1").unwrap());
        "Rb8 Nd5 Ra8 Nc7+ Kd7 Nxa8".split(' ').for_each(|text| _ = game.play_text(text).unwrap());
        let mut evals = [Some(Eval::Cp(0)); 6];
        evals[5] = Some(Eval::Mate(9));
        shape(&game, &mut evals, 10);
        // Black is to move four half-moves before the fork, and again when it is on the board and about to go.
        assert!(matches!(evals, [Some(Eval::Cp(..0)), .., Some(Eval::Cp(1..)), Some(Eval::Mate(9))]), "{evals:?}");
    }
}
