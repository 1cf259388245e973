//! What a quiet move would threaten, and what it would leave in danger, found once for all the moves of a node.

use std::hint::select_unpredictable;

use flenn_rules::{Bitboard, Family, Position, Role, Square};

use crate::move_info::{MoveInfo, ROLES};
use crate::threats::{Threats, forcing_squares};

const ON_BETTER_PIECE: i32 = 1300;
const ON_LOOSE_PIECE: i32 = 680;

/// The arrays are indexed by `Role as usize`, and hold the squares from which such a piece would attack.
pub(crate) struct QuietTactics {
    checks: [Bitboard; ROLES],
    on_better_piece: [Bitboard; ROLES],
    on_loose_piece: [Bitboard; ROLES],
    /// The mover's pieces that a lesser one attacks.
    chased: Bitboard,
    /// Those that are attacked and not defended, pawns aside.
    hanging: Bitboard,
    guarded: Bitboard,
}

/// A quiet move's tactics. The weights are logits in 1024ths, fitted like those of `quiet_pruning.rs`.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveTactics {
    pub checks: bool,
    /// Whether the opponent attacks its target.
    pub is_contested: bool,
    /// For attacking a better or a loose piece, and for fleeing from a lesser one.
    pub threat: i32,
    /// For leaving another piece chased or hanging.
    pub neglect: i32,
}

impl QuietTactics {
    #[inline(never)]
    pub fn of<F: Family>(position: &Position, threats: &Threats) -> Self {
        let (params, us, none) = (F::params(position), position.turn(), Bitboard::EMPTY);
        let reach = |role: Role, targets: Bitboard| {
            let mut squares = none;
            for target in targets {
                squares |= params.attacks(us, role, target, position.occupied());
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
                params.pawn_attacks(!us, prey & !pawns),
                reach(Role::Knight, majors),
                reach(Role::Bishop, majors),
                reach(Role::Rook, queens),
                none,
                none,
                none,
            ],
            on_loose_piece: [
                none,
                params.pawn_attacks(!us, loose),
                reach(Role::Knight, loose),
                diagonal,
                straight,
                diagonal | straight,
                params.around(loose),
                none,
            ],
            chased: chased(Role::Knight) | chased(Role::Bishop) | chased(Role::Rook) | chased(Role::Queen),
            hanging: if attacked.any() { attacked & !Threats::by::<F>(position, us).all } else { none },
            guarded: threats.all,
        }
    }

    #[inline(always)]
    pub fn tactics_of(&self, move_info: MoveInfo) -> MoveTactics {
        let arrives = |squares: &[Bitboard; ROLES]| squares[move_info.role()].contains(move_info.to());
        MoveTactics {
            checks: arrives(&self.checks),
            is_contested: self.guarded.contains(move_info.to()),
            threat: i32::from(arrives(&self.on_better_piece)) * ON_BETTER_PIECE
                + i32::from(arrives(&self.on_loose_piece)) * ON_LOOSE_PIECE
                + self.flight(move_info.from),
            neglect: self.neglect(move_info.from),
        }
    }

    /// For each target of the piece that makes `model`: its threat less its neglect, and `check` more if it checks.
    #[inline(always)]
    pub fn gains_like(&self, model: MoveInfo, check: i32) -> impl Fn(Square) -> i32 {
        let [checks, on_better_piece, on_loose_piece] =
            [&self.checks, &self.on_better_piece, &self.on_loose_piece].map(|squares| squares[model.role()]);
        let leaving = self.flight(model.from) - self.neglect(model.from);
        move |to| {
            let add =
                |sum: i32, squares: Bitboard, gain: i32| select_unpredictable(squares.contains(to), sum + gain, sum);
            add(add(add(leaving, checks, check), on_better_piece, ON_BETTER_PIECE), on_loose_piece, ON_LOOSE_PIECE)
        }
    }

    #[inline(always)]
    fn flight(&self, from: Square) -> i32 {
        i32::from(self.chased.contains(from)) * 560
    }

    #[inline(always)]
    fn neglect(&self, from: Square) -> i32 {
        let leaves_behind = |pieces: Bitboard| i32::from(pieces.any() & !pieces.contains(from));
        leaves_behind(self.chased) * 1150 + leaves_behind(self.hanging) * 1000
    }
}
