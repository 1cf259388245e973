//! The facts that look closely at one rule of a variant.

use flenn_rules::{Color, Role, Square};

use super::{Kind, Oracle, file};

impl Oracle<'_> {
    pub(super) fn details(&mut self) {
        let (us, params) = (self.us, self.position.rules().params());
        let [has_royal, faces_royal] = [us, !us].map(|color| self.position.royals(color).any());
        match () {
            _ if params.has_drops() => self.king(us).into_iter().for_each(|king| self.neighbourhood(king)),
            _ if params.captures_are_compulsory() => self.lures(),
            _ if params.is_race() => self.race(),
            _ if params.checks_to_win().is_some() => self.counted_checks(),
            _ if params.half_moves_per_turn(!us) > 1 => (0..6).for_each(|role| self.hunted(role)),
            _ if faces_royal && !has_royal => self.horde(),
            _ if has_royal && !faces_royal => self.raiders(),
            _ if params.transfers_royalty() => self.king(us).into_iter().for_each(|royal| self.heir(royal)),
            _ if params.captures_explode() => self.explosions(),
            _ if params.has_hit_points() => self.wounds(),
            _ => self.vital_pieces(),
        }
    }

    pub(super) fn enemy(&self) -> Self {
        Oracle { position: self.position, us: !self.us, found: Vec::new() }
    }

    pub(super) fn is_pawn_move(&self, color: Color, to: Square) -> bool {
        let (params, pawns) = (self.position.params(), self.position.pieces(color, Role::Pawn));
        let steps = params.pawn_steps(color, pawns) | params.pawn_double_steps(color, pawns, self.position.vacant());
        self.is_empty(to) && steps.contains(to)
    }

    /// Whether a pawn or an officer of the enemy's, of this role, can go to the empty square `to`.
    pub(super) fn enemy_moves(&self, role: usize, to: Square) -> bool {
        let moves = |from: Square| self.role(from) == role && self.enemy().reaches(from, to);
        self.is_empty(to)
            && if role == 0 { self.is_pawn_move(!self.us, to) } else { self.officers(!self.us).into_iter().any(moves) }
    }

    /// The squares beside the king, with their numbers.
    pub(super) fn places(&self, king: Square) -> Vec<(usize, Square)> {
        let (us, files) = (self.us, self.position.rules().size().files().len() as i32);
        let forward = if self.position.rules().params().is_race() { 1 } else { us.fold_wb(1, -1) };
        let steps = (-1..=1).flat_map(|up| (-1..=1).map(move |across| (up, across))).filter(|&step| step != (0, 0));
        let find = |(place, (up, inwards)): (usize, (i32, i32))| {
            let across = if 2 * file(king) < files { inwards } else { -inwards };
            let is_there = |&at: &Square| {
                at.rank() as i32 == king.rank() as i32 + up * forward
                    && file(at) == (file(king) + across).rem_euclid(files)
            };
            Some((place, self.ring(us).into_iter().find(is_there)?))
        };
        steps.enumerate().filter_map(find).collect()
    }

    pub(super) fn neighbourhood(&mut self, king: Square) {
        let us = self.us;
        for (place, at) in self.places(king) {
            let occupant = if self.has(us, at) { self.role(at) + 1 } else { 7 * usize::from(self.has(!us, at)) };
            let attackers = match self.attackers(at, !us)[..] {
                [] => 0,
                [only] => 1 + self.role(only).min(1),
                _ => 3,
            };
            let guards = self.attackers(at, us).into_iter().map(|from| self.role(from)).filter(|&role| role < 5);
            let defender = guards.min().map_or(0, |role| 1 + role.min(1));
            self.say(Kind::Neighbour, [place, occupant, attackers, defender], Some(king));
        }
        let count = |is_counted: &dyn Fn(Square) -> bool| {
            self.squares(|at| self.distance(king, at) == 2 && is_counted(at)).len()
        };
        let entries = count(&|at| self.is_empty(at) && self.is_attacked(at, !us) && !self.is_attacked(at, us));
        self.say(Kind::Outskirts, [count(&|at| self.has(us, at)), count(&|at| self.has(!us, at)), entries], Some(king));
    }

    fn lures(&mut self) {
        let (us, foes) = (self.us, Vec::from_iter(self.position.side(!self.us)));
        let counts = |it: &Self, role: usize, moves: Vec<Square>, captures: Vec<Square>| {
            let is_post = |at: Square| foes.iter().any(|&foe| it.would_attack(role, at, foe));
            let (offers, calm): (Vec<Square>, Vec<Square>) = moves.iter().partition(|&&at| it.is_attacked(at, !us));
            let baits = Vec::from_iter(captures.into_iter().filter(|&at| (0..6).any(|by| it.enemy_moves(by, at))));
            let chains = baits.iter().filter(|&&at| it.attackers(at, us).len() == 1 && is_post(at)).count();
            [calm.into_iter().filter(|&at| !is_post(at)).count(), offers.len(), baits.len(), chains]
        };
        for piece in self.officers(us) {
            let (role, moves) = (self.role(piece), self.squares(|at| self.is_empty(at) && self.attacks(piece, at)));
            let [waits, offers, baits, chains] = counts(self, role, moves.clone(), moves);
            self.say(Kind::Lure, [role - 1, waits, offers, baits, chains], Some(piece));
        }
        if !self.pieces(us, 0).is_empty() {
            let captures = self.squares(|at| self.attacked_by(at, us, |role| role == 0));
            self.say(Kind::PawnLure, counts(self, 0, self.squares(|at| self.is_pawn_move(us, at)), captures), None);
        }
        let [last] = self.squares(|at| self.has(us, at))[..] else { return };
        for role in 0..6 {
            if let Some(nearest) = self.pieces(!us, role).into_iter().min_by_key(|&at| self.distance(last, at)) {
                let is_alike = nearest.is_light() == last.is_light();
                let values = [self.role(last), role, is_alike.into(), self.distance(last, nearest) - 1];
                self.say(Kind::LastPiece, values, Some(last));
            }
        }
    }

    /// The squares that a king on `from` reaches with its first, second and further steps up the board.
    fn climb(&self, from: Square, is_open: impl Fn(Square) -> bool) -> Vec<Vec<Square>> {
        let is_step = |from: Square, to: Square| self.distance(from, to) == 1 && to.rank() > from.rank();
        let next = |last: &Vec<Square>| Some(self.squares(|to| is_open(to) && last.iter().any(|&at| is_step(at, to))));
        std::iter::successors(Some(vec![from]), next).skip(1).take_while(|it| !it.is_empty()).collect()
    }

    fn race(&mut self) {
        let (us, params) = (self.us, self.position.rules().params());
        let (Some(king), Some(rival)) = (self.king(us), self.king(!us)) else { return };
        let path = Vec::from_iter(self.climb(rival, |_| true).into_iter().take(3).flatten());
        for piece in self.officers(us).into_iter().filter(|&at| self.role(at) < 5).collect::<Vec<_>>() {
            let [over_rival, over_king] = [rival, king].map(|at| (piece.rank() as i32 - at.rank() as i32 + 2).max(0));
            let (is_apart, barred) =
                (params.file_distance(piece, king) > 1, path.iter().filter(|&&at| self.attacks(piece, at)).count());
            let values =
                [self.role(piece) - 1, over_rival as usize, over_king as usize, is_apart.into(), barred.div_ceil(2)];
            self.say(Kind::Escort, values, Some(piece));
        }
        let free = self.climb(king, |at| !self.is_attacked(at, !us) && !self.has(us, at)).len();
        let [unblocked, contested] =
            [0, 1].map(|most| self.climb(king, |at| self.attackers(at, !us).len() <= most).len());
        self.say(Kind::Headway, [free, unblocked - free, contested - unblocked, 7 - king.rank() as usize], Some(king));
    }

    fn counted_checks(&mut self) {
        let (position, us) = (self.position, self.us);
        let to_go = |color| usize::from(position.checks_to_go(color).unwrap()).saturating_sub(1);
        for role in 0..5 {
            let is_reached = |at| match role {
                0 => self.is_pawn_move(us, at) || self.has(!us, at) && self.attacked_by(at, us, |role| role == 0),
                _ => self.officers(us).into_iter().any(|from| self.role(from) == role && self.reaches(from, at)),
            };
            let gives_check = |at| position.royals(!us).into_iter().any(|royal| self.would_attack(role, at, royal));
            let posts = self.squares(|at| !self.has(us, at) && gives_check(at));
            let grade = |&at: &Square| if self.is_safe_post(at) { 3 } else { 1 + usize::from(self.has(!us, at)) };
            let best = posts.iter().filter(|&&at| is_reached(at)).map(grade).max().unwrap_or(0);
            let leads_on = |at| role > 0 && posts.iter().any(|&post| self.would_attack(role, at, post));
            let approaches =
                self.squares(|at| !self.has(us, at) && leads_on(at) && is_reached(at) && self.is_safe_post(at)).len();
            self.count(Kind::CheckBy, (best + approaches).min(1), |_| [role, to_go(us), best, approaches.div_ceil(2)]);
        }
        let Some(king) = self.king(us) else { return };
        for role in 1..4 {
            let [has_it, has_queen] = [role, 4].map(|role| !self.pieces(!us, role).is_empty());
            let lines = self.squares(|at| self.is_empty(at) && self.enemy().would_attack(role, at, king)).len();
            if let Some(checkers) = (usize::from(has_it) + 2 * usize::from(has_queen && role > 1)).checked_sub(1) {
                self.say(Kind::Exposure, [role - 1, lines, checkers, to_go(!us)], Some(king));
            }
        }
    }

    fn hunted(&mut self, role: usize) {
        let (position, us) = (self.position, self.us);
        let moves_left = if position.turn() == us { 0 } else { 2 - usize::from(position.is_mid_turn()) };
        let (attacked, calm): (Vec<Square>, Vec<Square>) =
            self.pieces(us, role).into_iter().partition(|&at| self.is_attacked(at, !us));
        self.count(Kind::Prey, attacked.len(), |count| [role, moves_left, count]);
        let king_moves = |to| {
            let may_stop = position.fatal_targets(!us).any() || !self.is_attacked(to, us);
            self.is_empty(to) && may_stop && self.king(!us).is_some_and(|king| self.attacks(king, to))
        };
        let hunt = |by: usize| {
            let stops = self.squares(|to| self.enemy_moves(by, to) || by == 5 && king_moves(to));
            let is_hunted = |&&target: &&Square| stops.iter().any(|&stop| self.enemy().would_attack(by, stop, target));
            let all_defended = calm.iter().filter(is_hunted).map(|&at| self.is_attacked(at, us)).min()?;
            Some([role, by, moves_left, (!all_defended).into()])
        };
        [0, 5, 1, 2, 3, 4]
            .into_iter()
            .find_map(hunt)
            .into_iter()
            .for_each(|values| self.say(Kind::Hunted, values, None));
    }

    fn horde(&mut self) {
        let (us, pawns) = (self.us, self.position.pieces(self.us, Role::Pawn));
        self.say(Kind::HordeSize, [pawns.count() / 2], None);
        let (attacked, free): (Vec<Square>, Vec<Square>) =
            self.squares(|at| self.is_pawn_move(us, at)).into_iter().partition(|&at| self.is_attacked(at, !us));
        self.say(Kind::PawnMoves, [free.len(), attacked.iter().filter(|&&at| self.is_attacked(at, us)).count()], None);
        for on_file in 0..8 {
            let column = self.squares(|at| pawns.contains(at) && file(at) == on_file);
            let head = column.iter().copied().max_by_key(|&at| self.rank(at));
            let rank = head.map_or(0, |head| self.rank(head) as usize);
            self.say(Kind::Column, [on_file as usize, column.len(), rank], None);
            if let Some(stop) = head.and_then(|head| self.in_front(head).first().copied()) {
                let way = if self.is_empty(stop) { self.attacked_by(stop, !us, |role| role == 0).into() } else { 2 };
                let [friends, foes] = [us, !us].map(|by| self.attackers(stop, by).len());
                self.say(Kind::Spearhead, [rank.saturating_sub(2), friends, foes, way], head);
            }
        }
    }

    fn raiders(&mut self) {
        let (us, pawns) = (self.us, self.pieces(!self.us, 0));
        for piece in self.officers(us).into_iter().filter(|&at| self.role(at) < 5).collect::<Vec<_>>() {
            let passed = pawns.iter().filter(|&&pawn| self.rank(pawn) < self.rank(piece)).count();
            let hits = self.squares(|at| self.attacks(piece, at) && !self.is_attacked(at, !us));
            let prey = hits.iter().filter(|at| pawns.contains(at)).count();
            let entries = hits.iter().filter(|&&at| self.is_empty(at) && self.rank(at) > 3).count();
            let quarters = (4 * passed).div_ceil(pawns.len().max(1));
            self.say(Kind::Raider, [self.role(piece) - 1, quarters, prey, entries], Some(piece));
        }
    }
}
