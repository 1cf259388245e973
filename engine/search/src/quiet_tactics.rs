//! What a quiet move would threaten, and what it would leave in danger, found once for all the moves of a node.

use std::hint::select_unpredictable;

use flenn_rules::{Bitboard, Family, Position, Role, Set, Square};

use crate::move_info::{MoveInfo, ROLES};
use crate::threats::{Threats, forcing_squares};

const ON_BETTER_PIECE: i32 = 1300;
const ON_LOOSE_PIECE: i32 = 680;

/// The arrays are indexed by `Role as usize`, and hold the squares from which such a piece would attack.
pub(crate) struct QuietTactics<F: Family> {
    checks: [Set<F>; ROLES],
    on_better_piece: [Set<F>; ROLES],
    on_loose_piece: [Set<F>; ROLES],
    /// The mover's pieces that a lesser one attacks.
    chased: Set<F>,
    /// Those that are attacked and not defended, pawns aside.
    hanging: Set<F>,
    guarded: Set<F>,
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

/// The squares from which the mover's piece of `role` would attack one of `targets`.
#[inline(always)]
fn reach<F: Family>(position: &Position<F>, role: Role, targets: Set<F>) -> Set<F> {
    let mut squares = Bitboard::EMPTY;
    for target in targets {
        squares |= position.params().attacks(position.turn(), role, target, position.occupied());
    }
    squares
}

impl<F: Family> QuietTactics<F> {
    #[inline(never)]
    pub fn of(position: &Position<F>, threats: &Threats<F>) -> Self {
        let (params, us, none) = (position.params(), position.turn(), Bitboard::EMPTY);
        let (prey, pawns) = (position.side(!us) & !position.royals(!us), position.role(Role::Pawn));
        let (queens, loose) = (prey & position.role(Role::Queen), prey & !threats.all);
        let majors = queens | prey & position.role(Role::Rook);
        let (diagonal, straight) = (reach(position, Role::Bishop, loose), reach(position, Role::Rook, loose));
        let attacked = position.side(us) & !pawns & !position.royals(us) & threats.all;
        let chased = |role: Role| attacked & position.role(role) & threats.by_lesser_than(role);
        Self {
            checks: forcing_squares(position),
            on_better_piece: [
                none,
                params.pawn_attacks(!us, prey & !pawns),
                reach(position, Role::Knight, majors),
                reach(position, Role::Bishop, majors),
                reach(position, Role::Rook, queens),
                none,
                none,
                none,
            ],
            on_loose_piece: [
                none,
                params.pawn_attacks(!us, loose),
                reach(position, Role::Knight, loose),
                diagonal,
                straight,
                diagonal | straight,
                params.around(loose),
                none,
            ],
            chased: chased(Role::Knight) | chased(Role::Bishop) | chased(Role::Rook) | chased(Role::Queen),
            hanging: if attacked.any() { attacked & !Threats::by(position, us).all } else { none },
            guarded: threats.all,
        }
    }

    #[inline(always)]
    pub fn tactics_of(&self, move_info: MoveInfo) -> MoveTactics {
        let arrives = |squares: &[Set<F>; ROLES]| squares[move_info.role()].contains(move_info.to());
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
                |sum: i32, squares: Set<F>, gain: i32| select_unpredictable(squares.contains(to), sum + gain, sum);
            add(add(add(leaving, checks, check), on_better_piece, ON_BETTER_PIECE), on_loose_piece, ON_LOOSE_PIECE)
        }
    }

    #[inline(always)]
    fn flight(&self, from: Square) -> i32 {
        i32::from(self.chased.contains(from)) * 560
    }

    #[inline(always)]
    fn neglect(&self, from: Square) -> i32 {
        let leaves_behind = |pieces: Set<F>| i32::from(pieces.any() & !pieces.contains(from));
        leaves_behind(self.chased) * 1150 + leaves_behind(self.hanging) * 1000
    }
}
