//! The part of layer 2 that only some variants have: facts about explosions, drops, counted checks, goals and
//! compulsory captures. Each variant fact is counted for each side, and is an input of the patterns.

use flenn_rules::{Bitboard, Color, Family, Position, Role, RuleParams};

use crate::lanes::Bytes;
use crate::relations::PieceAttacks;
use crate::squares::{Control, seen_role};

const LONGEST_PATH: u8 = 7;

/// Something that is counted for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariantFact {
    /// A capture beside this piece would blow it up.
    InBlast(Role),
    /// A piece stands beside its own royal, which its capture would blow up.
    Fuse,
    /// An enemy officer can move to attack such a piece.
    FuseInReach,
    /// The two royals stand side by side, so that neither can be blown up.
    RoyalsTouch,
    /// A piece in hand can give a safe check.
    DropCheck(Role),
    /// The enemy attacks a square beside the royal that nothing else defends.
    Hole,
    /// The same, while the enemy has an officer in hand.
    HoleForADrop,
    /// Two unguarded squares from which the royal could be checked.
    OpenLines,
    /// An officer can give check, with one, two, or more checks to go.
    CheckReady(u8),
    /// The royal can walk to its goal in this many steps, over squares that are not attacked.
    Path(u8),
    /// It has such a step that brings it nearer.
    Advance,
    /// The side is Black in a game with a goal. In a race that is the only way to tell which way it runs.
    MovesSecond,
    /// An officer can offer itself to a compulsory capture.
    Offer,
}

impl VariantFact {
    /// In the order of their counters.
    pub fn all() -> impl Iterator<Item = Self> {
        (Role::ALL.map(Self::InBlast).into_iter())
            .chain([Self::Fuse, Self::FuseInReach, Self::RoyalsTouch, Self::Hole, Self::HoleForADrop, Self::OpenLines])
            .chain(DROPPED.map(Self::DropCheck))
            .chain((1..=3).map(Self::CheckReady))
            .chain((1..=LONGEST_PATH).map(Self::Path))
            .chain([Self::Advance, Self::MovesSecond, Self::Offer])
    }

    /// Black's counter; White's is the next.
    #[inline(always)]
    pub fn counter(self) -> usize {
        2 * usize::from(match self {
            Self::InBlast(role) => role as u8 - 1,
            Self::Fuse => 6,
            Self::FuseInReach => 7,
            Self::RoyalsTouch => 8,
            Self::DropCheck(role) => 8 + role as u8,
            Self::Hole => 14,
            Self::HoleForADrop => 15,
            Self::OpenLines => 16,
            Self::CheckReady(to_go) => 16 + to_go,
            Self::Path(steps) => 19 + steps,
            Self::Advance => 27,
            Self::MovesSecond => 28,
            Self::Offer => 29,
        })
    }

    /// The kind of piece that it is about.
    pub fn role(self) -> Option<Role> {
        match self {
            Self::InBlast(role) | Self::DropCheck(role) => Some(role),
            Self::CheckReady(_) | Self::MovesSecond | Self::Offer => None,
            _ => Some(Role::King),
        }
    }
}

const DROPPED: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Counts one side's variant facts.
struct FactCounter<'a> {
    position: &'a Position,
    params: &'a RuleParams,
    color: Color,
    own: &'a Control,
    enemy: &'a Control,
    piece_attacks: &'a PieceAttacks,
    counts: &'a mut Bytes,
}

/// `controls` are by `Color as usize`.
#[inline(always)]
pub(crate) fn count<F: Family>(position: &Position, controls: [&Control; 2], piece_attacks: &PieceAttacks) -> Bytes {
    let (params, mut counts) = (F::params(position), Bytes::ZERO);
    for color in Color::ALL {
        let (own, enemy) = (controls[color as usize], controls[!color as usize]);
        let mut counter = FactCounter { position, params, color, own, enemy, piece_attacks, counts: &mut counts };
        let checks_to_go = position.checks_to_go::<F>(color);
        if params.captures_explode() {
            counter.read_blasts::<F>();
        }
        if params.has_drops() {
            counter.read_drops();
        }
        if params.has_drops() || checks_to_go.is_some() {
            counter.read_shelter();
        }
        if let Some(to_go) = checks_to_go {
            let ready = counter.officers_that_can_attack(color, position.royals(!color));
            counter.note(VariantFact::CheckReady(to_go.clamp(1, 3)), ready, 3);
        }
        if params.royal_goal(color).any() {
            counter.read_path();
        }
        if params.captures_are_compulsory() {
            let (officers, taken) = (position.side(color) & !position.role(Role::Pawn), enemy.all());
            let offers =
                officers.into_iter().filter(|at| piece_attacks[at.to_usize()].intersects(taken & !position.occupied()));
            counter.note(VariantFact::Offer, offers.count(), 4);
        }
    }
    counts
}

impl FactCounter<'_> {
    #[inline(always)]
    fn note(&mut self, fact: VariantFact, count: usize, most: usize) {
        self.counts.0[(fact.counter() + self.color as usize) & 63] = count.min(most) as u8;
    }

    /// How many officers of `by` have a move that attacks one of `targets`.
    #[inline(always)]
    fn officers_that_can_attack(&self, by: Color, targets: Bitboard) -> usize {
        let (position, occupied) = (self.position, self.position.occupied());
        let [mut leaps, mut diagonal, mut straight] = [Bitboard::EMPTY; 3];
        for target in targets {
            leaps |= self.params.attacks(by, Role::Knight, target, occupied);
            diagonal |= self.params.attacks(by, Role::Bishop, target, occupied);
            straight |= self.params.attacks(by, Role::Rook, target, occupied);
        }
        // A piece that explodes as it captures attacks nothing afterwards.
        let open = if self.params.captures_explode() { !occupied } else { !position.side(by) };
        let mut count = 0;
        for (role, posts) in OFFICERS.into_iter().zip([leaps, diagonal, straight, diagonal | straight]) {
            for from in position.pieces(by, role) {
                count += usize::from(self.piece_attacks[from.to_usize()].intersects(posts & open));
            }
        }
        count
    }

    #[inline(always)]
    fn read_blasts<F: Family>(&mut self) {
        let (position, color, params) = (self.position, self.color, self.params);
        let (own, sheltered) = (position.side(color), params.around(position.royals(!color)));
        let blasts = params.around(own & self.enemy.up_to[Role::Queen as usize] & !sheltered);
        for role in OFFICERS.into_iter().chain([Role::King]) {
            self.note(
                VariantFact::InBlast(role),
                (blasts & position.pieces(color, seen_role::<F>(position, role))).count(),
                2,
            );
        }
        let fuses = params.around(position.royals(color)) & own;
        self.note(VariantFact::Fuse, fuses.count(), 8);
        self.note(VariantFact::FuseInReach, self.officers_that_can_attack(!color, fuses & !sheltered), 3);
        self.note(VariantFact::RoyalsTouch, (position.royals(color) & sheltered).count(), 1);
    }

    #[inline(always)]
    fn read_drops(&mut self) {
        let (position, color) = (self.position, self.color);
        let Some(royal) = position.royals(!color).first() else { return };
        // A king cannot take a piece that is defended.
        let guarded = self.enemy.up_to[Role::Queen as usize] | self.enemy.all() & !self.own.all();
        for role in DROPPED {
            if position.pocket(color, role) > 0 {
                let looker = if role == Role::Pawn { !color } else { color };
                let checks = self.params.attacks(looker, role, royal, position.occupied());
                self.note(VariantFact::DropCheck(role), (checks & !position.occupied() & !guarded).count(), 2);
            }
        }
    }

    #[inline(always)]
    fn read_shelter(&mut self) {
        let (position, color, occupied) = (self.position, self.color, self.position.occupied());
        let Some(royal) = position.royals(color).first() else { return };
        let unguarded = !self.own.up_to[Role::Queen as usize];
        let holes = (self.params.neighbours(royal) & self.enemy.all() & unguarded).count();
        self.note(VariantFact::Hole, holes, 4);
        if OFFICERS.iter().any(|&role| position.pocket(!color, role) > 0) {
            self.note(VariantFact::HoleForADrop, holes, 3);
        }
        let lines = self.params.attacks(!color, Role::Queen, royal, occupied)
            | self.params.attacks(!color, Role::Knight, royal, occupied);
        self.note(VariantFact::OpenLines, (lines & !occupied & !self.own.all()).count().div_ceil(2), 5);
    }

    #[inline(always)]
    fn read_path(&mut self) {
        let (position, color, params) = (self.position, self.color, self.params);
        let (royals, open) = (position.royals(color), !position.side(color) & !self.enemy.all());
        let (mut walked, mut steps) = (royals, 0);
        while steps < LONGEST_PATH && !walked.intersects(params.royal_goal(color)) {
            (walked, steps) = (walked | params.around(walked) & open, steps + 1);
        }
        self.note(VariantFact::Path(steps.max(1)), walked.intersects(params.royal_goal(color)).into(), 1);
        let mut nearer = params.royal_goal(color);
        while royals.any() && !params.around(nearer).intersects(royals) {
            nearer |= params.around(nearer);
        }
        self.note(VariantFact::Advance, (params.around(royals) & nearer & open).count(), 2);
        self.note(VariantFact::MovesSecond, color.is_black().into(), 1);
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;
    use crate::relations::Facts;

    #[test]
    fn each_variant_fact_has_counters_of_its_own() {
        let mut counters: Vec<usize> = VariantFact::all().map(VariantFact::counter).collect();
        counters.sort_unstable();
        assert!(counters.windows(2).all(|pair| pair[0] < pair[1]) && counters.last() < Some(&63));
    }

    #[test]
    fn variant_facts_are_counted_under_their_rules_alone() {
        for (spec, fen, fact, color, count) in [
            ("atomic", "4k3/8/2qp4/8/8/8/8/3RK3 b - -", VariantFact::InBlast(Role::Queen), Color::Black, 1),
            ("atomic", "4k3/3p4/8/8/8/8/8/R3K3 b - -", VariantFact::FuseInReach, Color::Black, 1),
            ("crazyhouse", "6k1/5ppp/8/8/8/8/8/4K3[N] b - -", VariantFact::DropCheck(Role::Knight), Color::White, 1),
            ("crazyhouse", "6k1/5ppp/8/8/8/8/1B6/4K3[N] b - -", VariantFact::HoleForADrop, Color::Black, 1),
            ("3check", "4k3/3ppp2/8/8/8/8/8/R3K3 b - - 2+3", VariantFact::CheckReady(2), Color::White, 1),
            ("kingofthehill", "4k3/8/8/8/8/8/P7/4K3 b - -", VariantFact::Path(3), Color::White, 1),
            ("racingkings", "8/8/8/8/8/8/r7/k6K b - -", VariantFact::Advance, Color::White, 0),
            ("racingkings", "8/8/8/8/8/8/r7/k6K b - -", VariantFact::Advance, Color::Black, 1),
            ("antichess", "r7/8/8/8/8/8/8/6R1 b - -", VariantFact::Offer, Color::White, 1),
        ] {
            let variant_facts = Facts::of(&Rules::parse(spec).unwrap().position(fen).unwrap()).variant_facts;
            assert_eq!(variant_facts.0[fact.counter() + color as usize], count, "{spec}: {fact:?}");
        }
        assert_eq!(Facts::of(&Rules::parse("berolina").unwrap().start()).variant_facts, Bytes::ZERO);
    }
}
