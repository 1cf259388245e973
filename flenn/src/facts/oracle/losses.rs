//! The facts in detail of the rules that change how a piece is lost, or what its loss means.

use flenn_rules::Square;

use super::{Kind, Oracle};

impl Oracle<'_> {
    pub(super) fn explosions(&mut self) {
        const POINTS: [i32; 6] = [1, 2, 2, 3, 5, 2];
        let us = self.us;
        let places = self.king(us).map_or(Vec::new(), |king| self.places(king));
        for (place, fuse) in places.into_iter().filter(|&(_, at)| self.has(us, at)).collect::<Vec<_>>() {
            let [diagonal, straight] = [2, 3]
                .map(|role| self.squares(|at| self.is_empty(at) && self.enemy().would_attack(role, fuse, at)).len());
            let values = [place, self.role(fuse).min(1), diagonal.div_ceil(2), straight.div_ceil(2)];
            self.say(Kind::Fuse, values, Some(fuse));
        }

        let targets = self.squares(|at| self.has(!us, at) && !self.ring(us).contains(&at));
        let (king_fuses, mut queen_fuses): (Vec<Square>, Vec<Square>) =
            targets.iter().partition(|at| self.ring(!us).contains(at));
        queen_fuses.retain(|&at| self.pieces(!us, 4).into_iter().any(|queen| self.distance(queen, at) <= 1));
        for role in 0..5 {
            for (prize, fuses) in [&king_fuses, &queen_fuses].into_iter().enumerate() {
                let threatens = |at| fuses.iter().any(|&fuse| self.would_attack(role, at, fuse));
                let posts = self.squares(|at| threatens(at) && self.enemy().enemy_moves(role, at));
                let is_safe = |&&at: &&Square| self.ring(!us).contains(&at) || !self.attacked_by(at, !us, |by| by < 5);
                let safe = posts.iter().filter(is_safe).count();
                self.count(Kind::Primer, posts.len(), |_| [role, prize, safe]);
            }
            let gain = |from: Square, to: Square| -> i32 {
                let is_blown = |at| at == from || at == to || self.distance(at, to) == 1 && self.role(at) > 0;
                let blown = self.squares(|at| !self.is_empty(at) && is_blown(at)).into_iter();
                blown.map(|at| POINTS[self.role(at)] * if self.has(us, at) { -1 } else { 1 }).sum()
            };
            let mut best = -2;
            for from in self.pieces(us, role).into_iter().filter(|&at| role == 0 || Some(at) != self.king(us)) {
                let takes = |&&to: &&Square| if role == 0 { self.attacks(from, to) } else { self.reaches(from, to) };
                best = targets.iter().filter(takes).map(|&to| gain(from, to)).fold(best, i32::max);
            }
            self.count(Kind::Bomb, (best + 2) as usize, |grade| [role, grade]);
        }
    }

    pub(super) fn wounds(&mut self) {
        let (us, hurt, pawns) = (self.us, self.position.hurt(), self.pieces(self.us, 0));
        for piece in
            self.squares(|at| self.has(us, at) && (self.role(at) > 0 || pawns.iter().take(8).any(|&it| it == at)))
        {
            let attackers = match self.attackers(piece, !us)[..] {
                [] => 0,
                [only] => 2 - usize::from(hurt.contains(only)),
                _ => 3,
            };
            let victims = self.squares(|at| self.has(!us, at) && self.attacks(piece, at));
            let prey = victims.into_iter().map(|at| 1 + usize::from(hurt.contains(at))).max().unwrap_or(0);
            if hurt.contains(piece) || attackers + prey > 0 {
                let [is_hurt, is_defended] = [hurt.contains(piece), self.is_attacked(piece, us)].map(usize::from);
                self.say(Kind::Duel, [self.role(piece), is_hurt, attackers, is_defended, prey], Some(piece));
            }
        }
        for is_hurt in [false, true] {
            let alike = pawns.iter().copied().filter(|&at| hurt.contains(at) == is_hurt);
            if let Some(leader) = alike.max_by_key(|&at| us.fold_wb(1, -1) * at as i32) {
                let steps = self.position.params().pawn_steps(us, leader.into());
                let is_blocked = !steps.into_iter().any(|at| self.is_empty(at));
                self.say(
                    Kind::LeadingPawn,
                    [is_hurt.into(), self.rank(leader) as usize, is_blocked.into()],
                    Some(leader),
                );
            }
        }
    }

    fn freedom(&self, piece: Square) -> usize {
        let (position, us) = (self.position, self.us);
        let (params, pawn) = (position.params(), piece.into());
        let steps = params.pawn_steps(us, pawn) | params.pawn_double_steps(us, pawn, position.vacant());
        let reaches = |at| match self.role(piece) {
            0 if self.is_empty(at) => steps.contains(at),
            _ => self.attacks(piece, at) && !self.has(us, at),
        };
        let free = self.squares(|at| reaches(at) && !self.is_attacked(at, !us)).len();
        [1, 2, 3, 5, 8].into_iter().filter(|&least| free >= least).count()
    }

    pub(super) fn heir(&mut self, royal: Square) {
        let (role, [rank, file]) = (self.role(royal), self.place(royal));
        self.say(Kind::Reign, [role, self.position.has_transfer(self.us).into(), self.freedom(royal)], Some(royal));
        self.say(Kind::Throne, [role, rank, file.min(7 - file)], Some(royal));
    }

    pub(super) fn vital_pieces(&mut self) {
        let (us, king) = (self.us, self.king(self.us));
        let vital = self.position.royals(us) | self.position.last_of_kind(us);
        let first_of = |role| self.pieces(us, role).into_iter().find(|&at| vital.contains(at) && Some(at) != king);
        let others = Vec::from_iter((0..6).filter_map(first_of));
        let chases = |it: &Self, role: usize, post: Square, piece: Square| {
            let takes = |from: Square| match role {
                0 => it.attacks(from, post),
                _ => Some(from) != it.king(!us) && it.enemy().reaches(from, post),
            };
            let gets_there =
                it.enemy_moves(role, post) || it.has(us, post) && it.pieces(!us, role).into_iter().any(takes);
            gets_there && it.enemy().would_attack(role, post, piece)
        };
        for &piece in &others {
            let posts =
                self.squares(|at| !self.is_attacked(at, us) && (0..5).any(|role| chases(self, role, at, piece)));
            let values = [self.role(piece), self.freedom(piece), posts.len(), self.place(piece)[0] / 2];
            self.say(Kind::Vital, values, Some(piece));
        }
        for role in 0..5 {
            let forks = |at| others.iter().chain(&king).filter(|&&piece| chases(self, role, at, piece)).count() > 1;
            let posts = self.squares(forks);
            let is_safe = posts.iter().any(|&at| !self.is_attacked(at, us));
            self.count(Kind::VitalFork, posts.len(), |_| [role, is_safe.into()]);
        }
    }
}
