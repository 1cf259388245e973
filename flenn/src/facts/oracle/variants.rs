//! The facts that each rule of a variant adds.

use flenn_rules::{Role, Square};

use super::{Kind, Oracle, seen_role};

impl Oracle<'_> {
    /// Our officers, kings aside, that reach a square of `is_open` from which they would attack one of `targets`.
    fn hunters(&self, targets: &[Square], is_open: impl Fn(Square) -> bool) -> usize {
        let hunts = |&from: &Square| {
            let is_post =
                |at| is_open(at) && targets.iter().any(|&target| self.would_attack(self.role(from), at, target));
            self.role(from) < 5 && !self.squares(|at| is_post(at) && self.reaches(from, at)).is_empty()
        };
        self.officers(self.us).into_iter().filter(hunts).count()
    }

    fn by_role(&mut self, kind: Kind, is_counted: impl Fn(&Self, Square) -> bool) {
        for role in 0..6 {
            let count = self.pieces(self.us, role).into_iter().filter(|&at| is_counted(self, at)).count();
            self.count(kind, count, |count| [role, count]);
        }
    }

    fn may_drop(&self, role: usize, at: Square) -> bool {
        let is_allowed = self.position.rules().params().drop_squares(self.us).contains(at);
        is_allowed && self.is_empty(at) && (role > 0 || self.rank(at) % 7 != 0)
    }

    fn safe_drop_checks(&self, role: usize) -> Vec<Square> {
        let (us, params) = (self.us, self.position.rules().params());
        let Some(king) = self.king(!us).filter(|_| !params.checks_are_forbidden()) else { return Vec::new() };
        let is_safe =
            |at| !self.is_attacked(at, !us) || !self.attacked_by(at, !us, |role| role < 5) && self.is_attacked(at, us);
        self.squares(|at| self.may_drop(role, at) && self.would_attack(role, at, king) && is_safe(at))
    }

    fn close_check(&mut self, role: usize, is_held: bool) {
        let (position, us, real) = (self.position, self.us, seen_role(self.position, Role::ALL[role]));
        let Some(king) = self.king(!us) else { return };
        let left = |from: Square| {
            let covered = position.rules().params().attacks(us, real, from, position.occupied().without(king));
            let is_left = |&at: &Square| !self.has(!us, at) && !self.is_attacked(at, us) && !covered.contains(at);
            self.ring(!us).into_iter().filter(is_left).count()
        };
        let checks = self.safe_drop_checks(role).into_iter();
        let fewest = checks.filter(|&at| role == 1 || self.distance(at, king) == 1).map(left).min();
        let is_prey = |at: Square| self.is_attacked(at, us);
        let supply =
            [is_held, self.pieces(!us, role).into_iter().any(is_prey), true].iter().position(|&is| is).unwrap();
        fewest.into_iter().for_each(|fewest| self.say(Kind::CloseCheck, [role, supply, fewest], None));
    }

    fn drop_threat(&mut self, role: usize) {
        let us = self.us;
        let is_backed = |at| role == 0 && self.is_attacked(at, us) && !self.attacked_by(at, !us, |role| role == 0);
        let greater = self.squares(|at| self.has(!us, at) && self.role(at) > 2 * role);
        let posts = self.squares(|at| self.may_drop(role, at) && (!self.is_attacked(at, !us) || is_backed(at)));
        let targets = |at| greater.iter().filter(|&&target| self.would_attack(role, at, target)).count();
        self.count(Kind::DropThreat, posts.into_iter().map(targets).max().unwrap_or(0), |count| [role, count]);
    }

    pub(super) fn hand_and_checks(&mut self) {
        let (position, us, params) = (self.position, self.us, self.position.rules().params());
        let held = |color, role: usize| usize::from(position.pocket(color, seen_role(position, Role::ALL[role])));
        for role in (0..6).filter(|&role| params.has_drops() && held(us, role) > 0) {
            self.say(Kind::InHand, [role, held(us, role) - 1], None);
            self.count(Kind::DropCheck, self.safe_drop_checks(role).len(), |count| [role, count]);
        }
        if params.has_drops() {
            (0..5).for_each(|role| self.close_check(role, held(us, role) > 0));
            (0..2).filter(|&role| held(us, role) > 0).for_each(|role| self.drop_threat(role));
        }
        if params.has_drops() && (1..6).any(|role| held(!us, role) > 0) {
            self.count(Kind::Holes, self.weak_squares(us).len(), |count| [count]);
        }
        if let Some(to_go) = position.checks_to_go(us).map(usize::from) {
            self.count(Kind::ChecksToGo, to_go, |to_go| [to_go]);
            let ready = self.hunters(&Vec::from_iter(position.royals(!us)), |at| !self.has(us, at));
            self.count(Kind::CheckReady, ready, |count| [to_go.saturating_sub(1), count]);
        }
        if let Some(king) = self.king(us).filter(|_| params.has_drops() || params.checks_to_win().is_some()) {
            let checks = |at| {
                [Role::Queen, Role::Knight]
                    .iter()
                    .any(|&role| params.attacks(!us, role, at, position.occupied()).contains(king))
            };
            let lines = self.squares(|at| self.is_empty(at) && !self.is_attacked(at, us) && checks(at)).len();
            self.count(Kind::OpenLines, lines.div_ceil(2), |count| [count]);
        }
    }

    pub(super) fn goal(&mut self) {
        let (us, params) = (self.us, self.position.rules().params());
        let (goal, royals) = (Vec::from_iter(params.royal_goal(us)), Vec::from_iter(self.position.royals(us)));
        let to_goal = |from: &[Square]| {
            from.iter().flat_map(|&a| goal.iter().map(move |&b| (a, b))).map(|(a, b)| self.distance(a, b)).min()
        };
        let step = |from: &Vec<Square>| {
            let is_open = |at| !self.has(us, at) && !self.is_attacked(at, !us);
            self.squares(|at| {
                from.contains(&at) || is_open(at) && from.iter().any(|&near| self.distance(near, at) == 1)
            })
        };
        let (distance, has_last_move) = (to_goal(&royals), params.is_race() && us.is_black() && !goal.is_empty());
        let nearer = step(&royals).into_iter().filter(|&at| to_goal(&[at]) < distance).count();
        let path = std::iter::successors(Some(royals), |walked| Some(step(walked)))
            .take(8)
            .position(|walked| to_goal(&walked) == Some(0));
        let kind = if params.is_race() { Kind::FinishDistance } else { Kind::GoalDistance };
        distance.into_iter().for_each(|steps| self.say(kind, [steps], None));
        self.count(Kind::Advance, nearer, |count| [count]);
        self.count(Kind::Path, path.unwrap_or(0), |steps| [steps]);
        self.count(Kind::LastMove, has_last_move.into(), |_| []);
    }

    pub(super) fn other_variants(&mut self) {
        let (position, us, params) = (self.position, self.us, self.position.rules().params());
        if params.captures_explode() {
            let (own_ring, enemy_ring) = (self.ring(us), self.ring(!us));
            let fuses = self.squares(|at| {
                self.has(us, at) && !enemy_ring.contains(&at) && self.attacked_by(at, !us, |role| role < 5)
            });
            self.by_role(Kind::InBlast, |it, at| {
                it.role(at) > 0 && fuses.iter().any(|&fuse| it.distance(fuse, at) == 1)
            });
            self.count(Kind::Fuses, own_ring.iter().filter(|&&at| self.has(us, at)).count(), |count| [count]);
            let targets = self.squares(|at| self.has(!us, at) && enemy_ring.contains(&at) && !own_ring.contains(&at));
            self.count(Kind::FuseHunters, self.hunters(&targets, |at| self.is_empty(at)), |count| [count]);
            self.count(Kind::KingsTouch, self.king(!us).is_some_and(|king| own_ring.contains(&king)).into(), |_| []);
        }
        if params.captures_are_compulsory() {
            let offers = |&from: &Square| {
                !self.squares(|at| self.is_empty(at) && self.is_attacked(at, !us) && self.reaches(from, at)).is_empty()
            };
            self.count(Kind::Offers, self.officers(us).into_iter().filter(offers).count(), |count| [count]);
        }
        self.count(Kind::TwoMoves, params.half_moves_per_turn(us) - 1, |_| {
            [(position.is_mid_turn() && position.turn() == us).into()]
        });
        let crowned = position.royals(us) | position.last_of_kind(us);
        self.by_role(Kind::Crowned, |it, at| crowned.contains(at) && Some(at) != it.king(us));
        self.by_role(Kind::Hurt, |_, at| position.hurt().contains(at));
    }
}
