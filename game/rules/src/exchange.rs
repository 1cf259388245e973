//! Static exchange evaluation (SEE): what a move wins or loses once the captures on its square are over.

use shakmaty::{Color, Role};

use crate::Square;

use crate::fairy::extras::Flag;
use crate::families::{Family, Set};
use crate::params::{Capture, Check, of_side};
use crate::{Kind, Move, MoveKind, Position};

/// Above any sum of other pieces that an exchange can reach.
const DECISIVE: i32 = 10_000;

/// The extra value of a royal piece whose side can lose it and play on.
const SPARE_ROYAL: i32 = 200;

/// Beyond any gain or loss, and far from overflow.
const UNREACHABLE: i32 = 64 * DECISIVE;

/// A role's worth in centipawns when pieces are traded; a king that is not royal counts as a minor piece.
#[inline(always)]
pub const fn exchange_value(role: Role) -> i32 {
    [100, 300, 300, 500, 900, 300][role as usize - 1]
}

/// By `Role as usize`.
const IN_CHESS: [i32; 8] = {
    let (mut worths, mut role) = ([0; 8], 0);
    while role < Role::ALL.len() {
        worths[role + 1] = exchange_value(Role::ALL[role]);
        role += 1;
    }
    worths[Role::King as usize] = DECISIVE;
    worths
};

impl<F: Family> Position<F> {
    /// Whether `mv` gains at least `threshold` centipawns, with each side free to stop capturing.
    /// Always true where material is no measure of success.
    #[inline(never)]
    pub fn exchange_gains(&self, mv: Move, threshold: i32) -> bool {
        let (params, us) = (self.params(), self.turn);
        if params.material_is_a_burden() || params.promotion_wins && mv.promotion().is_some() {
            return true;
        }
        if matches!(mv.kind(), MoveKind::Castle | MoveKind::Transfer) {
            return threshold <= 0;
        }
        let mv = mv.fit::<F>();
        let threshold = threshold.clamp(-UNREACHABLE, UNREACHABLE);
        let (from, victim) = (self.origin(mv), self.victim_square(mv));
        let promotion_gain = mv.promotion().map_or(0, |kind| self.value_of(kind) - exchange_value(Role::Pawn));
        let promotion_gain = promotion_gain + self.flip_gain(mv);
        let gain = victim.map_or(0, |square| self.worth(square)) + promotion_gain;
        let at_stake = match mv.kind() {
            MoveKind::Drop(kind) if params.has_drops() => self.value_of(kind),
            _ => self.worth(from) + promotion_gain,
        };
        let occupied = self.occupied().without(from) & !victim.map_or(Set::<F>::EMPTY, Set::<F>::from);
        let moves_again = of_side(params.moves_twice, us) && !self.mid_turn;
        match params.capture {
            Capture::Explodes if victim.is_some() => self.blast_gain(mv, gain) >= threshold,
            // A hit risks nothing, and an unhurt piece survives the reply.
            Capture::HurtsFirst if victim.is_some_and(|square| !self.hurt.contains(square)) => gain / 2 >= threshold,
            Capture::HurtsFirst if !self.hurt.contains(from) => gain >= threshold,
            Capture::Explodes => threshold <= 0,
            _ if moves_again || gain >= DECISIVE => gain >= threshold,
            _ if victim.is_some() && params.extras().has(Flag::CaptorsStay) => gain >= threshold,
            _ => self.survives_recaptures(mv.to(), occupied, gain - threshold, at_stake),
        }
    }

    /// The centipawns that `mv` gains by turning its piece over.
    #[doc(hidden)]
    #[inline(always)]
    pub fn flip_gain(&self, mv: Move) -> i32 {
        let is_flip = self.params().is_fairy() && mv.kind() == MoveKind::Flip;
        if is_flip { self.value_of(self.arriving_kind(mv)) - self.value_of(self.moved_kind(mv)) } else { 0 }
    }

    /// What a piece of `kind` is worth in centipawns when pieces are traded.
    #[inline(always)]
    pub fn value_of(&self, kind: Kind) -> i32 {
        self.params().army().map_or(exchange_value(kind.role()), |army| army.values[kind.number()])
    }

    /// The place in [`MODEL_PIECES`](crate::MODEL_PIECES) of the piece that a fairy piece moves most like.
    #[doc(hidden)]
    #[inline(always)]
    pub fn model_of(&self, kind: Kind) -> Option<usize> {
        self.params().army()?.models[kind.number()].map(usize::from)
    }

    /// What losing the piece on `square` costs its owner.
    #[inline(always)]
    fn worth(&self, square: Square) -> i32 {
        if F::ORTHODOX {
            return IN_CHESS[usize::from(self.code_at(square) >> 1 & 7)];
        }
        let (Some(kind), color) = (self.kind_at(square), self.color_on(square)) else { return 0 };
        let has_spare = self.params().check != Check::EachSafe && self.royals(color).more_than_one();
        match self.royals.contains(square) {
            _ if self.cannot_spare(color, kind) => DECISIVE,
            true if has_spare => self.value_of(kind) + SPARE_ROYAL,
            true => DECISIVE,
            false => self.value_of(kind),
        }
    }

    fn blast_gain(&self, mv: Move, victim_worth: i32) -> i32 {
        let others = self.blast(mv.to()).without(mv.to()).with(mv.from());
        let lost = |color: Color| -> i32 { (others & self.side(color)).into_iter().map(|at| self.worth(at)).sum() };
        victim_worth + lost(!self.turn) - lost(self.turn)
    }

    /// `surplus` is the mover's gain so far beyond the threshold, and `at_stake` the piece now standing on `square`.
    #[inline(always)]
    fn survives_recaptures(&self, square: Square, mut occupied: Set<F>, mut surplus: i32, mut at_stake: i32) -> bool {
        let mut side = !self.turn;
        loop {
            // The exchange ends if the side to capture already has the result it wants, or cannot get it even by
            // capturing.
            let is_mover = side == self.turn;
            let if_captured = surplus + if is_mover { at_stake } else { -at_stake };
            if (surplus >= 0) == is_mover || (if_captured >= 0) != is_mover {
                return surplus >= 0;
            }
            let mut attackers = self.attackers(square, side, occupied) & occupied;
            if self.has_duck() {
                // The last capture put the duck in the way of one of them.
                let distant = attackers.into_iter().filter(|&from| self.params().between(from, square).any());
                attackers &= !self.cheapest(distant.collect()).into_iter().collect::<Set<F>>();
            }
            let Some(capturer) = self.cheapest(attackers) else { return surplus >= 0 };
            occupied.discard(capturer);
            surplus = if_captured;
            at_stake = self.worth(capturer);
            side = !side;
        }
    }

    #[inline(always)]
    fn cheapest(&self, pieces: Set<F>) -> Option<Square> {
        const BY_VALUE: [Role; 6] = [Role::Pawn, Role::Knight, Role::Bishop, Role::King, Role::Rook, Role::Queen];
        let first = pieces.first()?;
        let commoners = pieces & !self.royals;
        if self.params().is_fairy() {
            return commoners.into_iter().min_by_key(|&at| self.value_of(self.kind_on(at))).or(Some(first));
        }
        BY_VALUE.iter().find_map(|&role| (commoners & self.role(role)).first()).or(Some(first))
    }
}
