//! Bishop and knight against a bare king. The mate takes up to 33 moves, more than a short search can steer through, so
//! it is solved by retrograde analysis, for all squares of the bare king at once.

use flenn_rules::{Color, Move, Position, Role, Rules, Square};

use super::kpk::{Squares, around};

/// The placings of a dark-squared bishop, a king and a knight.
const PLACINGS: usize = 32 * 64 * 64;
const DISTANCE_BITS: usize = 6;

/// The distances to mate. It starts empty and takes no memory; each step of solving takes a few milliseconds.
#[derive(Default)]
pub struct BishopAndKnight {
    /// By placing: the squares on which the bare king, to move, is known to be lost.
    lost: Vec<Squares>,
    /// The same squares, split by the bits of their number of moves to mate.
    distances: Vec<[Squares; DISTANCE_BITS]>,
    steps: usize,
    is_complete: bool,
}

fn placing(bishop: Square, king: Square, knight: Square) -> usize {
    (bishop.to_usize() / 2 * 64 + king.to_usize()) * 64 + knight.to_usize()
}

impl BishopAndKnight {
    /// If the mover has this ending and wins it, each legal move with the moves to mate after it, where that is known.
    /// The quickest always are. It solves no more than it must, and only while it `has_time`; a later call goes on.
    pub fn distances(&mut self, position: &Position, has_time: impl Fn() -> bool) -> Option<Vec<(Move, Option<u8>)>> {
        let has = |role| position.pieces(position.turn(), role).any();
        if position.occupied().count() != 4 || !has(Role::Bishop) || !has(Role::Knight) || !position.is_orthodox() {
            return None;
        }
        loop {
            let moves = position.legal_moves().into_iter();
            let distances: Vec<_> = moves.map(|mv| (mv, self.distance(&position.play(mv)))).collect();
            if distances.iter().any(|(_, distance)| distance.is_some()) {
                return Some(distances);
            }
            if self.is_complete || !has_time() {
                return None;
            }
            self.step();
        }
    }

    /// The bare king is to move.
    fn distance(&self, position: &Position) -> Option<u8> {
        let is_mirrored = position.role(Role::Bishop).first()?.is_light();
        let square = |color: Color, role: Role| {
            position
                .pieces(color, role)
                .first()
                .map(|square| if is_mirrored { Square::new(square as u32 ^ 7) } else { square })
        };
        let (strong, bare_king) = (!position.turn(), square(position.turn(), Role::King)?);
        let index = placing(square(strong, Role::Bishop)?, square(strong, Role::King)?, square(strong, Role::Knight)?);
        let bit = |bit: usize| u8::from(self.distances[index][bit].contains(bare_king)) << bit;
        self.lost.get(index)?.contains(bare_king).then(|| (0..DISTANCE_BITS).map(bit).sum())
    }

    /// Finds the positions that are lost in one move more than those known so far.
    fn step(&mut self) {
        self.lost.resize(PLACINGS, Squares::EMPTY);
        self.distances.resize(PLACINGS, [Squares::EMPTY; DISTANCE_BITS]);
        let before = self.lost.clone();
        for bishop in Squares::FULL.dark() {
            for king in Squares::FULL.without(bishop) {
                for knight in Squares::FULL.without(bishop).without(king) {
                    let index = placing(bishop, king, knight);
                    let new = lost_squares(&before, bishop, king, knight) & !before[index];
                    if new.any() {
                        self.lost[index] |= new;
                        let bits = (0..DISTANCE_BITS).filter(|bit| self.steps >> bit & 1 == 1);
                        bits.for_each(|bit| self.distances[index][bit] |= new);
                    }
                }
            }
        }
        (self.steps, self.is_complete) = (self.steps + 1, self.lost == before);
    }
}

/// Where the bare king is mated, or has only moves that let the other side reach a position that is `lost`.
fn lost_squares(lost: &[Squares], bishop: Square, king: Square, knight: Square) -> Squares {
    let pieces = Squares::from(bishop).with(king).with(knight);
    let attacks =
        |role, square| -> Squares { Rules::chess().params().attacks(Color::White, role, square, pieces.fit()).fit() };
    let [by_bishop, by_king, by_knight] =
        [attacks(Role::Bishop, bishop), attacks(Role::King, king), attacks(Role::Knight, knight)];
    let (checks, placements) = (by_bishop | by_knight, !(pieces | by_king));

    let mut won = Squares::EMPTY;
    (by_bishop & !pieces).into_iter().for_each(|to| won |= lost[placing(to, king, knight)]);
    (by_king & !pieces).into_iter().for_each(|to| won |= lost[placing(bishop, to, knight)]);
    (by_knight & !pieces).into_iter().for_each(|to| won |= lost[placing(bishop, king, to)]);
    let targets = !(checks | by_king).with(king);
    placements & !around(targets & !(won & placements)) & (around(targets) | checks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_mate_takes_the_known_33_moves() {
        let mut table = BishopAndKnight::default();
        while !table.is_complete {
            table.step();
        }
        // One step finds the mates, and the last finds nothing.
        assert_eq!(table.steps - 2, 33);
    }
}
