//! The duck: a wall that each move puts on another empty square.

use super::extras::Flag;
use crate::families::{Family, Set};
use crate::{Move, MoveKind, Position};

impl<F: Family> Position<F> {
    /// Whether every move ends by placing the duck.
    #[doc(hidden)]
    #[inline(always)]
    pub fn has_duck(&self) -> bool {
        self.params().extras().has(Flag::Duck)
    }

    /// Where the duck may go once the pieces have made `mv`.
    #[doc(hidden)]
    pub fn duck_squares_after(&self, mv: Move) -> Set<F> {
        self.params().board() & !self.blockers_after(mv)
    }

    /// The empty squares on which a wall would prevent the legal move `mv`.
    #[doc(hidden)]
    pub fn squares_that_block(&self, mv: Move) -> Set<F> {
        let (params, from, to) = (self.params(), mv.from(), mv.to());
        let path = match (params.army(), mv.kind()) {
            (_, MoveKind::Drop(_) | MoveKind::Transfer) => Set::<F>::EMPTY,
            (_, MoveKind::Castle) => from.rank().into(),
            (Some(army), _) => {
                let movement = army.movement(self.code_at(from));
                let is_capture = self.occupied().contains(to);
                let reach = if is_capture { &movement.captures[from as usize] } else { movement.moves(from) };
                let mut lines: Set<F> = reach.lines.fit().only_if(!reach.leaps.contains(to));
                if movement.is_straight && params.rays_are_straight() {
                    lines &= params.between(from, to);
                }
                lines.into_iter().filter(|&wall| !reach.hits(to, self.blockers().with(wall))).collect()
            }
            (None, _) => params.between(from, to),
        };
        path.with(to) & self.vacant()
    }
}

#[cfg(test)]
mod tests {
    use crate::fairy::play::FairySet;
    use crate::testing::random_game;
    use crate::{MoveGenerator, Rules, Stage};

    #[test]
    fn a_wall_on_any_other_square_leaves_the_move_legal() {
        let mut rng = fastrand::Rng::with_seed(1);
        for spec in ["duck", "duck+pieces:n=nN,b=NN"].repeat(20) {
            let plies = rng.usize(..60);
            let position = *random_game(Rules::parse(spec).unwrap(), &mut rng, plies).position();
            MoveGenerator::without_ducks(&position).for_each(Stage::All, |mv| {
                for wall in position.vacant() & !position.squares_that_block(mv) {
                    let mut walled = position;
                    walled.fairy.walls = FairySet::of(wall.into());
                    assert!(MoveGenerator::without_ducks(&walled).allows(mv), "{position} {mv:?} {wall}");
                }
            });
        }
    }
}
