//! What a quiet move would threaten, and what it would leave in danger, found once for all the moves of a node.

use flenn_rules::{Bitboard, Family, Move, Position, Role, Set};

use super::truths::{MoveTruths, TRUE, crisp, ramp};
use crate::move_info::{MoveInfo, ROLES};
use crate::threats::{Threats, forcing_squares};

/// The arrays are indexed by `Role as usize`, and hold the squares from which such a piece would attack.
pub(crate) struct QuietTactics<F: Family> {
    checks: [Set<F>; ROLES],
    on_better_piece: [Set<F>; ROLES],
    on_loose_piece: [Set<F>; ROLES],
    /// The mover's pieces that a lesser one attacks.
    chased: Set<F>,
    /// Those that are attacked and not defended, pawns aside.
    hanging: Set<F>,
    /// Where a dropped piece would hang.
    unsupported: Set<F>,
    near_enemy_king: Set<F>,
    /// The mover's last move, if it was quiet.
    last_move: Option<Move>,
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

/// The squares from which each role would attack a better piece, and a loose one.
#[inline(always)]
fn attacking_squares<F: Family>(position: &Position<F>, defended: Set<F>) -> [[Set<F>; ROLES]; 2] {
    let (params, us, none) = (position.params(), position.turn(), Bitboard::EMPTY);
    // A fairy piece's role does not say how it moves.
    if params.is_fairy() {
        return [[none; ROLES]; 2];
    }
    let prey = position.side(!us) & !position.royals(!us);
    let (queens, loose) = (prey & position.role(Role::Queen), prey & !defended);
    let majors = queens | prey & position.role(Role::Rook);
    let (diagonal, straight) = (reach(position, Role::Bishop, loose), reach(position, Role::Rook, loose));
    let on_better_piece = [
        none,
        params.pawn_attacks(!us, prey & !position.role(Role::Pawn)),
        reach(position, Role::Knight, majors),
        reach(position, Role::Bishop, majors),
        reach(position, Role::Rook, queens),
        none,
        none,
        none,
    ];
    let on_loose_piece = [
        none,
        params.pawn_attacks(!us, loose),
        reach(position, Role::Knight, loose),
        diagonal,
        straight,
        diagonal | straight,
        params.around(loose),
        none,
    ];
    [on_better_piece, on_loose_piece]
}

impl<F: Family> QuietTactics<F> {
    #[inline(never)]
    pub fn of(position: &Position<F>, threats: &Threats<F>, last_move: Option<Move>) -> Self {
        let (params, us) = (position.params(), position.turn());
        let [on_better_piece, on_loose_piece] = attacking_squares(position, threats.all);
        let attacked = position.officers(us) & threats.all;
        let chased = |role: Role| attacked & position.role(role) & threats.by_lesser_than(role);
        let wants_support = attacked.any() || params.has_drops();
        let unsupported = if wants_support { threats.all & !Threats::by(position, us).all } else { Bitboard::EMPTY };
        Self {
            checks: forcing_squares(position),
            on_better_piece,
            on_loose_piece,
            chased: chased(Role::Knight) | chased(Role::Bishop) | chased(Role::Rook) | chased(Role::Queen),
            hanging: attacked & unsupported,
            unsupported,
            near_enemy_king: params.around(params.around(position.royals(!us))),
            last_move,
        }
    }

    /// The targets at which a move like `model` would have a tactical point.
    #[inline(always)]
    pub fn shots_like(&self, position: &Position<F>, model: MoveInfo) -> Set<F> {
        let (params, us, role) = (position.params(), position.turn(), model.role());
        if (self.chased | self.hanging).contains(model.from) || position.flip_gain(model.mv) > 0 {
            return Bitboard::FULL;
        }
        let goals = params.ranks_like(us, 5, 7).only_if(role == Role::Pawn as usize)
            | params.royal_goal(us).only_if(position.royals(us).contains(model.from));
        self.checks[role] | self.on_better_piece[role] | self.on_loose_piece[role] | goals
    }

    /// The truths that the board gives any quiet move of the same set as `model`. The function is also told whether
    /// the move is known to lose the exchange on its square.
    #[inline(always)]
    pub fn truths_like(
        &self,
        position: &Position<F>,
        threats: &Threats<F>,
        model: MoveInfo,
    ) -> impl Fn(MoveInfo, bool) -> MoveTruths {
        let (params, from, guarded) = (position.params(), model.from, threats.all);
        let is_drop = params.has_drops() && from == model.to();
        let offers = threats.feared_by(model) | if is_drop { self.unsupported } else { Bitboard::EMPTY };
        let [checks, on_better_piece, on_loose_piece] =
            [&self.checks, &self.on_better_piece, &self.on_loose_piece].map(|squares| squares[model.role()]);
        let (on_better_piece, on_loose_piece) = (on_better_piece & !offers, on_loose_piece & !offers);
        let shots = checks & !offers | on_better_piece | on_loose_piece;
        let is_pawn = model.role() == Role::Pawn as usize;
        let far = if is_pawn { params.ranks_like(position.turn(), 4, 7) } else { Bitboard::EMPTY };
        let undoing = self.last_move.filter(|last| last.to() == from && !is_drop);
        let undoing = undoing.map_or(Bitboard::EMPTY, |last| Set::<F>::from(last.from()));
        let (near_enemy_king, stake) = (self.near_enemy_king, ramp(model.value() + 512, 1536));
        let leaves_behind = |pieces: Set<F>| crisp(pieces.any() & !pieces.contains(from));
        let of_the_piece = MoveTruths {
            quiet_move: TRUE,
            flight_from_a_lesser_piece: i32::from(self.chased.contains(from)) * stake,
            flight_of_a_hanging_piece: i32::from(self.hanging.contains(from)) * stake,
            leaves_a_piece_chased: leaves_behind(self.chased),
            leaves_a_piece_hanging: leaves_behind(self.hanging),
            royal_step: crisp(position.royals(position.turn()).contains(from)),
            drop: crisp(is_drop),
            promotion_by_turning_over: ramp(position.flip_gain(model.mv), 512),
            ..MoveTruths::default()
        };
        #[inline(always)]
        move |move_info, loses| {
            let arrives = |squares: Set<F>| crisp(squares.contains(move_info.to()));
            let if_safe = |squares: Set<F>| if loses { 0 } else { arrives(squares) };
            MoveTruths {
                safe_check: if_safe(checks & !offers),
                sacrifice_with_check: arrives(if loses { checks } else { checks & offers }),
                attack_on_a_better_piece: if_safe(on_better_piece),
                attack_on_a_loose_piece: if_safe(on_loose_piece),
                tactical_shot: if_safe(shots),
                offers_its_piece: i32::from(offers.contains(move_info.to())) * stake,
                loses_the_exchange: i32::from(loses && !offers.contains(move_info.to())) * stake,
                enters_an_attacked_square: arrives(guarded),
                undoes_its_own_last_move: arrives(undoing),
                far_pawn_step: arrives(far),
                nears_the_enemy_king: arrives(near_enemy_king),
                ..of_the_piece
            }
        }
    }
}
