//! Drops in a fairy game.

use shakmaty::{Color, Role};

use super::army::Army;
use super::extras::Flag;
use crate::families::{Family, Set};
use crate::safety::Safety;
use crate::sink::Sink;
use crate::{Kind, Move, MoveKind, Position, Rank, Square};

impl<F: Family> Position<F> {
    /// The kinds in the pocket of `color`.
    pub fn held_kinds(&self, color: Color) -> impl Iterator<Item = Kind> {
        self.rules.army.pieces.iter().map(|piece| piece.kind).filter(move |&kind| self.held(color, kind) > 0)
    }

    /// In a fairy game, the squares from which a piece of `role` in the pocket of `color` would attack `target`.
    pub fn drop_checks(&self, color: Color, role: Role, target: Square) -> Set<F> {
        let (army, mut checks) = (&self.rules.army, Set::<F>::EMPTY);
        let sources = army.sources[color as usize][target as usize][role as usize - 1].fit() & self.vacant();
        for kind in self.held_kinds(color).filter(|kind| kind.role() == role) {
            let captures = &army.movement(kind.code(color)).captures;
            checks.extend(sources.into_iter().filter(|&from| captures[from as usize].hits(target, self.blockers())));
        }
        checks
    }

    /// The squares on which the mover may put a piece of `kind`, if they are empty.
    pub(crate) fn drop_region(&self, kind: Kind) -> Set<F> {
        let (params, us, army) = (self.params(), self.turn, &self.rules.army);
        let (extras, first_rank) = (params.extras(), params.size.rank(us, Rank::First).fit());
        let mut region = params.drop_squares(us) & army.movement(kind.code(us)).region.fit();
        if kind == Role::Pawn.into() {
            region &= !params.promotion_squares(us).only_if(!extras.has(Flag::ZoneDrops));
            region &= !first_rank.only_if(!params.first_rank_drops);
        }
        if kind == Role::Rook.into() && extras.has(Flag::RooksOnFirstRank) {
            region &= first_rank;
        }
        let most = army.piece(kind).per_file;
        if most < u8::MAX {
            let others = self.like(us, kind);
            for file in others.into_iter().map(Square::file) {
                region &= !Set::<F>::from(file).only_if((others & file).count() >= most.into());
            }
        }
        region.only_if(most > 0)
    }

    pub(crate) fn fairy_drops(&self, army: &Army, safety: &Safety<F::Word>, empty: Set<F>, sink: &mut impl Sink) {
        let (params, us, extras) = (self.params(), self.turn, self.params().extras());
        if extras.has(Flag::Gating) && !params.fills_pockets() {
            return;
        }
        for held in self.held_kinds(us) {
            let mut squares = empty & safety.check_mask & self.drop_region(held);
            if extras.has(Flag::OppositeBishops) {
                squares = squares.into_iter().filter(|&to| self.keeps_bishops_apart(held, to)).collect();
            }
            let flipped = army.piece(held).other_side.filter(|_| extras.has(Flag::DropsFlipped));
            for kind in [held].into_iter().chain(flipped) {
                let squares = match extras.has(Flag::NoDeadPieces) {
                    true => squares & army.movement(kind.code(us)).alive.fit(),
                    false => squares,
                };
                let is_doubtful = params.is_royal(kind)
                    || safety.pieces_to_verify == Set::<F>::FULL
                    || extras.has(Flag::NoDropChecks);
                let doubtful = if is_doubtful { squares } else { squares & safety.targets_to_verify };
                let is_illegal = |&to: &Square| !self.is_legal_once_made(Move::new(to, to, MoveKind::Drop(kind)));
                let legal = squares & !doubtful.into_iter().filter(is_illegal).collect::<Set<F>>();
                sink.take_from(Square::A1, legal, MoveKind::Drop(kind));
            }
        }
    }

    /// Whether the mover can still have half its bishops on each colour after this drop.
    fn keeps_bishops_apart(&self, kind: Kind, to: Square) -> bool {
        let bishop = Kind::from(Role::Bishop);
        let (placed, total) = (self.like(self.turn, bishop), self.count_of(self.turn, bishop));
        if kind == bishop {
            return if to.is_light() { placed.light() } else { placed.dark() }.count() < total.div_ceil(2);
        }
        let places = placed | self.params().drop_squares(self.turn).without(to) & !self.blockers();
        places.dark().count().min(places.light().count()) >= total / 2
    }
}
