//! The policy: how far each move is worth following, judged without making it.
//!
//! The gates say how much the position calls for each of a few plans. A move's traits say how well it serves each
//! plan. Its logit is the sum of the products, and its possibility is the softmax of that among the legal moves.

use flenn_rules::{Bitboard, Color, Family, Move, MoveKind, Position, Role, Set, Square, Word};

use crate::incremental::weigh;
use crate::lanes::Lanes;
use crate::net::{Net, Part};
use crate::patterns::Gates;
use crate::squares::{Attackers, Control, main_king, seen_role};

/// A logit of one: a move with this much more is e times as possible.
pub const LOGIT_UNIT: i32 = 1024;

/// The number of plans.
pub const PLANS: usize = 32;
/// The number of traits of one move. A trait is a one-hot feature, which selects a row of weights.
pub const TRAITS: usize = 7;
/// For each role: origin, target, bearing to the enemy royal, kind, contact at each end, and consequences.
const TRAIT_BLOCKS: [usize; TRAITS] = [0, 64, 128, 192, 256, 512, 768];
/// The rows of weights that the traits of a move choose from.
pub const TRAIT_ROWS: usize = 6 * 1024;

/// A number for each plan.
pub(crate) type Plans = [i16; PLANS];

/// What a square's number is XORed with, to see it from a side's own end with its king on the queenside.
#[inline(always)]
pub(crate) fn mirroring<F: Family>(position: &Position<F>, color: Color) -> u8 {
    let is_on_kingside = main_king(position, color).is_none_or(|king| position.params().as_in_chess(king).0 >= 4);
    color.fold_wb(0, 56) | flag(is_on_kingside, 7)
}

#[inline(always)]
fn flag(holds: bool, bits: u8) -> u8 {
    u8::from(holds) * bits
}

/// What the traits of all the moves of one position are computed from.
pub(crate) struct MoveFeatures<'a, F: Family> {
    position: &'a Position<F>,
    flip: u8,
    /// The mover's [`Attackers`] of each square in the low four bits, and the opponent's in the high.
    contact: [u8; 128],
    enemy_royal: Option<Square>,
    zone: Set<F>,
    undefended: Set<F>,
    masking: Set<F>,
    /// By `Role as usize`: the enemy pieces worth more, royals aside.
    betters: [Set<F>; 7],
}

impl<'a, F: Family> MoveFeatures<'a, F> {
    #[inline(always)]
    pub fn new(position: &'a Position<F>) -> Self {
        let us = position.turn();
        let enemy_royal = position.royals(!us).first();
        let prey = position.side(!us) & !position.royals(!us);
        let [own, enemy] = [us, !us].map(|color| Control::of(position, color, |_, _, _| ()));
        let mut contact = [0u64; 16];
        for (bit, plane) in own.planes().into_iter().chain(enemy.planes()).enumerate() {
            let ranks = plane.0.wide().to_le_bytes().into_iter().take(F::Word::SQUARES / 8);
            contact.iter_mut().zip(ranks).for_each(|(bytes, rank)| *bytes |= spread(rank) << bit);
        }
        let queens = prey & position.role(Role::Queen);
        let majors = queens | prey & position.role(Role::Rook);
        let none = Bitboard::EMPTY;
        Self {
            position,
            flip: mirroring(position, us),
            contact: bytemuck::cast(contact.map(u64::to_le_bytes)),
            enemy_royal,
            zone: enemy_royal.map_or(none, |royal| position.params().neighbours(royal)),
            undefended: prey & !enemy.all(),
            masking: enemy_royal.map_or(none, |royal| position.slider_blockers(royal, us)),
            betters: [none, prey & !position.role(Role::Pawn), majors, majors, queens, none, none],
        }
    }

    /// The row of each trait of `mv`.
    #[inline(always)]
    pub fn traits(&self, mv: Move) -> [usize; TRAITS] {
        let mv = mv.fit::<F>();
        let (position, flip, from, to) = (self.position, self.flip, mv.from(), mv.to());
        let like = |square: Square| position.params().as_in_chess(square);
        let number = |square: Square| (8 * like(square).1 + like(square).0) as u8 ^ flip;
        let role = seen_role(position, position.moved_role(mv));
        let contact = |square: Square| self.contact[square.to_usize()];
        let is_safe = self.is_safe(mv, role, contact(to));
        let royal = self.enemy_royal.unwrap_or(to);
        let codes = [
            number(from),
            number(to),
            (to.rank().distance(royal.rank()).min(7) * 8 + to.file().distance(royal.file()).min(7)) as u8,
            self.kind(mv) | flag(is_safe, 16) | flag(position.in_check(), 32),
            contact(from),
            contact(to),
            self.consequences(mv, role) | flag(is_safe, 128),
        ];
        let mut rows = TRAIT_BLOCKS;
        for (row, code) in rows.iter_mut().zip(codes) {
            *row = (*row + usize::from(code)) % 1024 + (role as usize - 1) * 1024;
        }
        rows
    }

    /// A guess at whether the piece can stay where it lands.
    #[inline(always)]
    fn is_safe(&self, mv: Move, role: Role, contact: u8) -> bool {
        let (ours, theirs) = (Attackers(contact & 15), Attackers(contact >> 4));
        // An officer's own attack on its target is no defence of it.
        let arrives_unseen = role == Role::Pawn && mv.from().file() == mv.to().file() || mv.from() == mv.to();
        let is_defended = ours.is_double() || arrives_unseen && ours.0 != 0;
        let fears = if role == Role::Bishop { Role::Knight } else { role };
        theirs.0 == 0 || is_defended && theirs.least() >= fears as usize
    }

    #[inline(always)]
    fn kind(&self, mv: Move) -> u8 {
        match mv.kind() {
            MoveKind::Plain | MoveKind::Flip => {
                self.position.role_at(mv.to()).map_or(0, |role| seen_role(self.position, role) as u8)
            }
            MoveKind::EnPassant => 7,
            MoveKind::Castle => 8,
            MoveKind::Transfer => 9,
            MoveKind::Drop(_) => 10,
            MoveKind::Promotion(kind) if kind.role() == Role::Queen => 11,
            MoveKind::Promotion(_) => 12,
        }
    }

    /// The relations that the piece would have on its target.
    #[inline(always)]
    fn consequences(&self, mv: Move, role: Role) -> u8 {
        let (position, us) = (self.position, self.position.turn());
        let arriving = position.arriving_kind(mv);
        let attacks = position.params().attacks(us, arriving, mv.to(), position.occupied().without(mv.from()));
        let threatened = attacks & (self.betters[role as usize] | self.undefended);
        (attacks & self.zone).count().min(3) as u8
            | flag(attacks.intersects(position.royals(!us)), 4)
            | flag(self.masking.contains(mv.from()), 8)
            | flag(attacks.intersects(self.betters[role as usize]), 16)
            | flag(attacks.intersects(self.undefended), 32)
            | flag(threatened.count() > 1, 64)
    }
}

/// The eight bits of `bits` as the low bits of eight bytes.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let one_each = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    (one_each + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}

/// The truth of "the position calls for this plan", in units of [`LOGIT_UNIT`].
#[inline(always)]
pub(crate) fn demand<L: Lanes>(lanes: L, net: &Net, gates: &Gates) -> Plans {
    let (mut plans, biases) = ([0; PLANS], net.values(Part::DemandBias));
    for (plan, weights) in net.rows(Part::Demand).iter().enumerate() {
        plans[plan] = (weigh(lanes, gates, weights) + i32::from(biases[plan])).clamp(0, LOGIT_UNIT) as i16;
    }
    plans
}

/// In units of [`LOGIT_UNIT`].
#[inline(always)]
pub(crate) fn logit(services: &[Plans], demand: &Plans, traits: [usize; TRAITS]) -> i32 {
    let mut service = [0i16; PLANS];
    for row in traits {
        service.iter_mut().zip(&services[row]).for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
    }
    let products = service.iter().zip(demand).map(|(&service, &demand)| i32::from(service) * i32::from(demand));
    products.fold(0, i32::wrapping_add) / LOGIT_UNIT
}
