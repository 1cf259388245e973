//! What a quiet move would threaten, and what it would leave in danger, found once for all the moves of a node.

use flenn_rules::{Bitboard, Family, Move, Position, Role};

use crate::threats::{Threats, forcing_squares};

/// The arrays go by `Role as usize`, and hold the squares from which such a piece would attack.
pub(crate) struct Tactics {
    checks: [Bitboard; 7],
    on_better_piece: [Bitboard; 7],
    on_loose_piece: [Bitboard; 7],
    /// The mover's pieces that a lesser one attacks.
    chased: Bitboard,
    /// Those that are attacked and not defended, pawns aside.
    hanging: Bitboard,
    guarded: Bitboard,
}

/// A quiet move's tactics. The weights are logits in 1024ths, fitted like those of `hope.rs`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Point {
    pub checks: bool,
    /// Whether the opponent attacks its target.
    pub is_contested: bool,
    /// For attacking a better or a loose piece, and for fleeing from a lesser one.
    pub threat: i32,
    /// For leaving another piece chased or hanging.
    pub neglect: i32,
}

impl Tactics {
    #[inline(never)]
    pub fn of<F: Family>(position: &Position, threats: &Threats) -> Self {
        let (seams, us, none) = (F::seams(position), position.turn(), Bitboard::EMPTY);
        let reach = |role: Role, targets: Bitboard| {
            let mut squares = none;
            for target in targets {
                squares |= seams.attacks(us, role, target, position.occupied());
            }
            squares
        };
        let (prey, pawns) = (position.side(!us) & !position.royals(!us), position.role(Role::Pawn));
        let (queens, loose) = (prey & position.role(Role::Queen), prey & !threats.all);
        let majors = queens | prey & position.role(Role::Rook);
        let (diagonal, straight) = (reach(Role::Bishop, loose), reach(Role::Rook, loose));
        let attacked = position.side(us) & !pawns & !position.royals(us) & threats.all;
        let chased = |role: Role| attacked & position.role(role) & threats.by_lesser_than(role);
        Self {
            checks: forcing_squares::<F>(position),
            on_better_piece: [
                none,
                seams.pawn_attacks(!us, prey & !pawns),
                reach(Role::Knight, majors),
                reach(Role::Bishop, majors),
                reach(Role::Rook, queens),
                none,
                none,
            ],
            on_loose_piece: [
                none,
                seams.pawn_attacks(!us, loose),
                reach(Role::Knight, loose),
                diagonal,
                straight,
                diagonal | straight,
                seams.around(loose),
            ],
            chased: chased(Role::Knight) | chased(Role::Bishop) | chased(Role::Rook) | chased(Role::Queen),
            hanging: if attacked.any() { attacked & !Threats::by::<F>(position, us).all } else { none },
            guarded: threats.all,
        }
    }

    #[inline(always)]
    pub fn point_of(&self, position: &Position, mv: Move) -> Point {
        let role = position.moved_role(mv) as usize;
        let arrives = |squares: &[Bitboard; 7]| squares[role].contains(mv.to());
        let leaves_behind = |pieces: Bitboard| i32::from(pieces.any() & !pieces.contains(mv.from()));
        Point {
            checks: arrives(&self.checks),
            is_contested: self.guarded.contains(mv.to()),
            threat: i32::from(arrives(&self.on_better_piece)) * 1300
                + i32::from(arrives(&self.on_loose_piece)) * 680
                + i32::from(self.chased.contains(mv.from())) * 560,
            neglect: leaves_behind(self.chased) * 1150 + leaves_behind(self.hanging) * 1000,
        }
    }
}
