//! The policy: how far each move is worth following, judged without making it.
//!
//! The patterns say how much the position calls for each of a few plans. A move's traits say how well it serves each
//! plan. Its logit is the sum of the products, and its possibility is the softmax of that among the legal moves.

use std::marker::PhantomData;

use flenn_rules::{Bitboard, Family, Move, MoveKind, Position, Role, Square};

use crate::lanes::{LANES, Lanes, Words};
use crate::motifs::{Ring, TRUE};
use crate::net::{Net, Part};
use crate::relations::{Facts, flag};
use crate::squares::{Attackers, contact_for, seen_role};

/// A logit of one: a move with this much more is e times as possible.
pub const LOGIT_UNIT: i32 = 1024;

pub(crate) const PLANS: usize = 32;
/// The number of traits of one move. A trait is a one-hot feature, which selects a row of weights.
pub(crate) const TRAITS: usize = 7;
/// For each role: origin, target, bearing to the enemy royal, kind, contact at each end, and consequences.
const TRAIT_BLOCKS: [usize; TRAITS] = [0, 64, 128, 192, 256, 512, 768];
/// The rows of weights that the traits of a move choose from.
pub const TRAIT_ROWS: usize = 6 * 1024;

/// A number for each plan.
pub(crate) type Plans = [Words; PLANS / LANES];

/// What the traits of all the moves of one position are computed from.
pub(crate) struct MoveFeatures<'a, F> {
    position: &'a Position,
    facts: &'a Facts,
    enemy_royal: Option<Square>,
    zone: Bitboard,
    undefended: Bitboard,
    masking: Bitboard,
    /// By `Role as usize`: the enemy pieces worth more, royals aside.
    betters: [Bitboard; 7],
    family: PhantomData<F>,
}

impl<'a, F: Family> MoveFeatures<'a, F> {
    #[inline(always)]
    pub fn new(position: &'a Position, facts: &'a Facts) -> Self {
        let us = position.turn();
        let enemy_royal = position.royals(!us).first();
        let prey = position.side(!us) & !position.royals(!us);
        let is_undefended = |square: &Square| contact_for(!us, facts.contact.0[square.to_usize()]) & 15 == 0;
        let queens = prey & position.role(Role::Queen);
        let majors = queens | prey & position.role(Role::Rook);
        let none = Bitboard::EMPTY;
        Self {
            position,
            facts,
            enemy_royal,
            zone: enemy_royal.map_or(none, |royal| F::params(position).neighbours(royal)),
            undefended: prey.into_iter().filter(is_undefended).collect(),
            masking: enemy_royal.map_or(none, |royal| position.slider_blockers::<F>(royal, us)),
            betters: [none, prey & !position.role(Role::Pawn), majors, majors, queens, none, none],
            family: PhantomData,
        }
    }

    /// The row of each trait of `mv`.
    #[inline(always)]
    pub fn traits(&self, mv: Move) -> [usize; TRAITS] {
        let (position, us) = (self.position, self.position.turn());
        let (from, to) = (mv.from(), mv.to());
        let role = seen_role::<F>(position, position.moved_role(mv));
        let flip = self.facts.views[us as usize].flip;
        let contact = |square: Square| contact_for(us, self.facts.contact.0[square.to_usize()]);
        let is_safe = self.is_safe(mv, role, contact(to));
        let royal = self.enemy_royal.unwrap_or(to);
        let codes = [
            from as u8 ^ flip,
            to as u8 ^ flip,
            (to.rank().distance(royal.rank()) * 8 + to.file().distance(royal.file())) as u8,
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
        theirs.0 == 0 || is_defended && theirs.0 >> 1 >= fears as u8
    }

    #[inline(always)]
    fn kind(&self, mv: Move) -> u8 {
        match mv.kind() {
            MoveKind::Plain => self.facts.pieces.0[mv.to().to_usize()] >> 1,
            MoveKind::EnPassant => 7,
            MoveKind::Castle => 8,
            MoveKind::Transfer => 9,
            MoveKind::Drop(_) => 10,
            MoveKind::Promotion(Role::Queen) => 11,
            MoveKind::Promotion(_) => 12,
        }
    }

    /// The relations that the piece would have on its target.
    #[inline(always)]
    fn consequences(&self, mv: Move, role: Role) -> u8 {
        let (position, us) = (self.position, self.position.turn());
        let arriving = mv.promotion().unwrap_or(position.moved_role(mv));
        let attacks = F::params(position).attacks(us, arriving, mv.to(), position.occupied().without(mv.from()));
        let threatened = attacks & (self.betters[role as usize] | self.undefended);
        (attacks & self.zone).count().min(3) as u8
            | flag(attacks.intersects(position.royals(!us)), 4)
            | flag(self.masking.contains(mv.from()), 8)
            | flag(attacks.intersects(self.betters[role as usize]), 16)
            | flag(attacks.intersects(self.undefended), 32)
            | flag(threatened.count() > 1, 64)
    }
}

/// The truth of "the position calls for this plan".
#[inline(always)]
pub(crate) fn demand<L: Lanes>(lanes: L, net: &Net, ring: &Ring) -> Plans {
    let mut plans = Plans::default();
    let (weights, biases) =
        (&net.rows::<[[Ring; 8]; PLANS / 8]>(Part::Demand)[0], &net.values(Part::DemandBias)[..PLANS]);
    for (group, weights) in weights.iter().enumerate() {
        let mut sums = [lanes.no_sums(); 8];
        for (at, truths) in ring.iter().enumerate() {
            for (sums, weights) in sums.iter_mut().zip(weights) {
                *sums = lanes.add_products(*sums, lanes.load(truths), lanes.load(&weights[at]));
            }
        }
        for (plan, total) in (group * 8..).zip(lanes.totals(sums)) {
            let sum = total / i32::from(TRUE) + i32::from(biases[plan]);
            plans[plan / LANES].0[plan % LANES] = sum.clamp(0, TRUE.into()) as i16;
        }
    }
    plans
}

/// In units of [`LOGIT_UNIT`].
#[inline(always)]
pub(crate) fn logit<L: Lanes>(lanes: L, services: &[Plans], demand: &Plans, traits: [usize; TRAITS]) -> i32 {
    let mut sums = lanes.no_sums();
    for (at, demand) in demand.iter().enumerate() {
        let mut service = lanes.splat(0);
        for row in traits {
            service = lanes.add(service, lanes.load(&services[row][at]));
        }
        sums = lanes.add_products(sums, service, lanes.load(demand));
    }
    lanes.total(sums) / i32::from(TRUE)
}
