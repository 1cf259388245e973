//! Finds the facts again, slowly and from their definitions, to hold the fast code to. It uses only the rules' own
//! answer to "who attacks this square", and coordinates.

mod details;
mod fairy;
mod losses;
mod variants;

use std::collections::BTreeMap;

use flenn_rules::testing::{random_game, random_positions};
use flenn_rules::{Bitboard, Catalog, Color, File, Position, Rank, Role, Rules, Square, exchange_value};

use super::activity::MOBILITY_STEPS;
use super::{Facts, Holding, Kind};
use crate::squares::{main_king, seen_role};

/// A kind with its values, the side, and the piece that it is about.
type Statement = (super::Fact, bool, Option<Square>);

struct Oracle<'a> {
    position: &'a Position,
    us: Color,
    found: Vec<Statement>,
}

fn file(square: Square) -> i32 {
    square.file() as i32
}

impl Oracle<'_> {
    fn squares(&self, is_wanted: impl Fn(Square) -> bool) -> Vec<Square> {
        self.position.params().board().into_iter().filter(|&square| is_wanted(square)).collect()
    }

    fn say<const N: usize>(&mut self, kind: Kind, values: [usize; N], subject: Option<Square>) {
        self.found.push((kind.with(values), self.us.is_white(), subject));
    }

    /// Says nothing of a count of zero, and gives `values` one less than any other.
    fn count<const N: usize>(&mut self, kind: Kind, count: usize, values: impl Fn(usize) -> [usize; N]) {
        count.checked_sub(1).into_iter().for_each(|less| self.say(kind, values(less), None));
    }

    /// From zero, as the net sees it.
    fn role(&self, square: Square) -> usize {
        seen_role(self.position, self.position.role_at(square).unwrap()) as usize - 1
    }

    fn has(&self, color: Color, square: Square) -> bool {
        self.position.piece_at(square).is_some_and(|piece| piece.color == color)
    }

    fn is_empty(&self, square: Square) -> bool {
        self.position.piece_at(square).is_none()
    }

    fn pieces(&self, color: Color, role: usize) -> Vec<Square> {
        self.squares(|at| self.has(color, at) && self.role(at) == role)
    }

    fn attackers(&self, square: Square, by: Color) -> Vec<Square> {
        self.position.attackers(square, by, self.position.occupied()).into_iter().collect()
    }

    fn is_attacked(&self, square: Square, by: Color) -> bool {
        !self.attackers(square, by).is_empty()
    }

    fn attacked_by(&self, square: Square, by: Color, is_wanted: impl Fn(usize) -> bool) -> bool {
        self.attackers(square, by).into_iter().any(|from| is_wanted(self.role(from)))
    }

    /// Whether a piece of ours that moves to `square` cannot be taken there.
    fn is_safe_post(&self, square: Square) -> bool {
        !self.is_attacked(square, !self.us)
            || !self.attacked_by(square, !self.us, |role| role < 5) && self.attackers(square, self.us).len() > 1
    }

    fn attacks(&self, from: Square, to: Square) -> bool {
        self.attackers(to, self.position.piece_at(from).unwrap().color).contains(&from)
    }

    /// Whether a piece of ours of this seen role would attack `to` from `from`.
    fn would_attack(&self, role: usize, from: Square, to: Square) -> bool {
        let real = seen_role(self.position, Role::ALL[role]);
        self.position.rules().params().attacks(self.us, real, from, self.position.occupied()).contains(to)
    }

    /// The squares strictly between two on a rank, file or diagonal, and whether that is a diagonal.
    fn line(a: Square, b: Square) -> Option<(Vec<Square>, bool)> {
        let (across, up) = (file(b) - file(a), b.rank() as i32 - a.rank() as i32);
        let at = |step: i32| {
            let (file, rank) = (file(a) + step * across.signum(), a.rank() as i32 + step * up.signum());
            Square::from_coords(File::new(file as u32), Rank::new(rank as u32))
        };
        let is_line = a != b && (across == 0 || up == 0 || across.abs() == up.abs());
        is_line.then(|| ((1..across.abs().max(up.abs())).map(at).collect(), across != 0 && up != 0))
    }

    /// The only piece between a slider and a square on one of its straight lines.
    fn screen(&self, slider: Square, target: Square) -> Option<Square> {
        let (between, is_diagonal) = Self::line(slider, target)?;
        let pieces: Vec<Square> = between.into_iter().filter(|&at| !self.is_empty(at)).collect();
        ([4, if is_diagonal { 2 } else { 3 }].contains(&self.role(slider)) && pieces.len() == 1).then(|| pieces[0])
    }

    /// The squares that a piece of ours may go to without uncovering its king, if it is pinned.
    fn pin_line(&self, piece: Square) -> Option<Vec<Square>> {
        let king = self.king(self.us).filter(|&king| self.position.royals(self.us).contains(king))?;
        let pinners = self.squares(|at| self.has(!self.us, at) && self.screen(at, king) == Some(piece));
        let pinner = *pinners.first().filter(|_| self.position.rules().params().rays_are_straight())?;
        Some([Self::line(pinner, king)?.0, vec![pinner]].concat())
    }

    fn reaches(&self, from: Square, to: Square) -> bool {
        self.attacks(from, to) && self.pin_line(from).is_none_or(|line| line.contains(&to))
    }

    fn king(&self, color: Color) -> Option<Square> {
        main_king(self.position, color)
    }

    fn distance(&self, a: Square, b: Square) -> usize {
        self.position.rules().params().distance(a, b) as usize
    }

    fn ring(&self, color: Color) -> Vec<Square> {
        self.squares(|at| self.king(color).is_some_and(|king| self.distance(king, at) == 1))
    }

    fn weak_squares(&self, color: Color) -> Vec<Square> {
        let is_weak = |&at: &Square| self.is_attacked(at, !color) && !self.attacked_by(at, color, |role| role < 5);
        self.ring(color).into_iter().filter(is_weak).collect()
    }

    fn officers(&self, color: Color) -> Vec<Square> {
        self.squares(|at| self.has(color, at) && self.role(at) > 0 && Some(at) != self.king(color))
    }

    fn rank(&self, square: Square) -> i32 {
        flenn_rules::Size::CHESS.relative(self.us, square.rank()) as i32
    }

    fn place(&self, square: Square) -> [usize; 2] {
        let rank = if self.position.rules().params().is_race() { square.rank() as i32 } else { self.rank(square) };
        [rank as usize, file(square) as usize]
    }

    /// Whether a pawn of `color` stands this many files from `square`, and some ranks ahead as we face.
    fn pawn_near(&self, color: Color, square: Square, files: u32, ranks: impl Fn(i32) -> bool) -> bool {
        let is_near = |at: Square| self.position.rules().params().file_distance(at, square) == files;
        self.pieces(color, 0).into_iter().any(|at| is_near(at) && ranks(self.rank(at) - self.rank(square)))
    }

    fn in_front(&self, square: Square) -> Vec<Square> {
        let mut path = self.squares(|at| file(at) == file(square) && self.rank(at) > self.rank(square));
        path.sort_by_key(|&at| self.rank(at));
        path
    }

    fn material(&mut self) {
        for role in 0..6 {
            let count = self.pieces(self.us, role).len();
            if role < 5 || count != 1 {
                self.say(Kind::Count, [role, count], None);
            }
        }
        let [own, enemy] = [self.us, !self.us]
            .map(|color| [true, false].map(|is_dark| self.pieces(color, 2).iter().any(|at| at.is_light() != is_dark)));
        self.count(Kind::BishopPair, (own == [true; 2]).into(), |_| []);
        self.count(Kind::OppositeBishops, (own[0] != own[1] && enemy == [own[1], own[0]]).into(), |_| []);
    }

    fn own_king(&mut self, king: Square) {
        let (us, it) = (self.us, Some(king));
        self.say(Kind::KingSquare, self.place(king), it);
        let rooks = self.squares(|at| self.has(us, at) && self.position.castling_rooks().contains(at));
        let wings =
            usize::from(rooks.iter().any(|&at| file(at) > 3)) + 2 * usize::from(rooks.iter().any(|&at| file(at) < 4));
        self.count(Kind::Castling, wings, |wings| [wings]);
        let without_king = self.position.occupied().without(king);
        let is_free = |&at: &Square| !self.has(us, at) && self.position.attackers(at, !us, without_king).is_empty();
        let flights: Vec<Square> = self.ring(us).into_iter().filter(is_free).collect();
        let is_shut_in = self.place(king)[0] == 0 && flights.iter().all(|at| at.rank() == king.rank());
        self.say(Kind::Flights, [flights.len(), is_shut_in.into()], it);
        self.weak_squares(us).len().checked_sub(1).into_iter().for_each(|less| self.say(Kind::WeakSquares, [less], it));
        for (is_enemy, owner) in [us, !us].into_iter().enumerate() {
            let nearest = self
                .pieces(owner, 0)
                .into_iter()
                .map(|pawn| self.distance(king, pawn))
                .filter(|&steps| steps > 0)
                .min();
            nearest.into_iter().for_each(|steps| self.say(Kind::NearestPawn, [is_enemy, steps - 1], it));
        }
        let centre = file(king).clamp(1, 6);
        for shelter in (centre - 1..=centre + 1).filter(|_| self.position.role(Role::Pawn).any()) {
            let [own, enemy] = [us, !us].map(|color| {
                let on_file = self.pieces(color, 0).into_iter().filter(|&at| file(at) == shelter && at != king);
                on_file.filter_map(|at| usize::try_from(self.rank(at) - self.rank(king)).ok()).min()
            });
            let inwards = (shelter - file(king)) * if file(king) < 4 { 1 } else { -1 };
            let place = [1, 0, 2, 3][(inwards + 1) as usize];
            self.say(
                Kind::Shelter,
                [place, own.map_or(4, |ranks| ranks.min(3)), enemy.map_or(4, |ranks| ranks.clamp(1, 4) - 1)],
                it,
            );
        }
    }

    fn enemy_king(&mut self, target: Square) {
        let (us, params, ring) = (self.us, self.position.rules().params(), self.ring(!self.us));
        for piece in self.officers(us).into_iter().chain(self.king(us)) {
            let role = if Some(piece) == self.king(us) { 5 } else { self.role(piece) };
            let (files, ranks) = (params.file_distance(piece, target), piece.rank().distance(target.rank()));
            self.say(Kind::Approach, [role - 1, files as usize, ranks as usize], Some(piece));
        }
        let hits = |piece: Square| ring.iter().copied().filter(|&at| self.attacks(piece, at)).collect::<Vec<_>>();
        let attackers: Vec<_> =
            self.officers(us).into_iter().map(|at| (at, hits(at))).filter(|(_, hits)| !hits.is_empty()).collect();
        let defenders = self.officers(!us).into_iter().filter(|&at| self.role(at) <= 2 && !hits(at).is_empty()).count();
        self.count(Kind::Assault, attackers.len().saturating_sub(1), |count| [count, defenders]);
        for (piece, hits) in attackers {
            let weak = hits.iter().filter(|at| self.weak_squares(!us).contains(at)).count();
            self.say(Kind::RingAttack, [self.role(piece) - 1, hits.len() - 1, weak], Some(piece));
        }
        for role in (1..5).filter(|_| !params.checks_are_forbidden()) {
            let checkers: Vec<Square> = self.officers(us).into_iter().filter(|&at| self.role(at) == role).collect();
            let is_reached = |at| checkers.iter().any(|&from| self.reaches(from, at));
            let checks = self.squares(|at| {
                !self.has(us, at) && self.would_attack(role, at, target) && is_reached(at) && self.is_safe_post(at)
            });
            let has_queen = !self.pieces(us, 4).is_empty();
            self.count(Kind::SafeCheck, checks.len(), |count| [role - 1, count, has_queen.into()]);
        }
    }

    fn pawn(&mut self, pawn: Square) {
        let (us, path, it) = (self.us, self.in_front(pawn), Some(pawn));
        let (is_defended, in_phalanx) =
            (self.attacked_by(pawn, us, |role| role == 0), self.pawn_near(us, pawn, 1, |ranks| ranks == 0));
        let is_backward = self.position.rules().params().pawns_keep_to_files()
            && !self.pawn_near(us, pawn, 1, |ranks| ranks <= 0)
            && self.attacked_by(path[0], !us, |role| role == 0);
        let support = match (is_defended, in_phalanx) {
            (true, true) => 5,
            (_, true) => 4,
            (true, _) => 3,
            _ if !self.pawn_near(us, pawn, 1, |_| true) => 0,
            _ => 2 - usize::from(is_backward),
        };
        let front = [i32::MAX, 1]
            .into_iter()
            .filter(|&most| self.pawn_near(!us, pawn, 0, |ranks| (1..=most).contains(&ranks)))
            .count();
        let (rank, is_doubled) = (self.rank(pawn) as usize, self.pawn_near(us, pawn, 0, |ranks| ranks != 0));
        self.say(Kind::Pawn, [rank, file(pawn) as usize, support, front, is_doubled.into()], it);

        if [(us, 0), (!us, 0), (!us, 1)]
            .iter()
            .any(|&(color, files)| self.pawn_near(color, pawn, files, |ranks| ranks > 0))
        {
            return;
        }
        let obstacle = match path[0] {
            stop if !self.is_empty(stop) => self.has(us, stop).into(),
            stop if self.is_attacked(stop, !us) => 2 + usize::from(self.is_attacked(stop, us)),
            _ => 4 + usize::from(path.iter().all(|&at| self.is_empty(at) && !self.is_attacked(at, !us))),
        };
        let edge = file(pawn).min(7 - file(pawn)) as usize;
        self.say(
            Kind::Passer,
            [rank, obstacle, self.is_attacked(pawn, us).into(), (is_defended || in_phalanx).into(), edge],
            it,
        );
        let kings = [us, !us].map(|color| self.king(color).map(|king| self.distance(king, path[0])));
        if kings != [None; 2] {
            self.say(Kind::PasserKings, [rank, kings[0].unwrap_or(8), kings[1].unwrap_or(8)], it);
        }
    }

    fn officer(&mut self, piece: Square) {
        let (us, role, [rank, on_file], it) = (self.us, self.role(piece), self.place(piece), Some(piece));
        self.say(Kind::Placement, [role - 1, rank, on_file], it);
        let is_lesser = |other: usize| other < 5 && exchange_value(Role::ALL[other]) < exchange_value(Role::ALL[role]);
        let is_tenable = |at| {
            !self.is_attacked(at, !us) || self.attackers(at, us).len() > 1 && !self.attacked_by(at, !us, is_lesser)
        };
        let safe = self.squares(|at| !self.has(us, at) && self.reaches(piece, at) && is_tenable(at));
        let is_outpost = |at: Square| {
            let is_held = (3..6).contains(&self.rank(at)) && self.attacked_by(at, us, |role| role == 0);
            is_held
                && self.position.rules().params().pawns_keep_to_files()
                && !self.pawn_near(!us, at, 1, |ranks| ranks > 0)
        };
        let post = match role {
            1 | 2 if is_outpost(piece) => 1,
            1 | 2 => 2 * usize::from(safe.iter().any(|&at| is_outpost(at))),
            3 | 4 if !self.pawn_near(us, piece, 0, |_| true) => {
                1 + usize::from(self.pawn_near(!us, piece, 0, |_| true))
            }
            _ => 0,
        };
        let grade = MOBILITY_STEPS[role - 1].iter().filter(|&&least| safe.len() >= least).count();
        self.say(Kind::Mobility, [role - 1, grade, post], it);

        let prey = self.squares(|at| self.has(!us, at) && self.role(at) > 0);
        if prey.iter().filter(|&&at| self.attacks(piece, at)).count() > 1 {
            self.say(Kind::Fork, [role - 1], it);
        }
        for target in prey {
            if let Some(screen) = self.screen(piece, target).filter(|_| !self.attacks(piece, target)) {
                self.say(
                    Kind::Xray,
                    [role - 2, self.role(screen), self.has(!us, screen).into(), self.role(target) - 1],
                    it,
                );
            }
        }
    }

    fn contact(&mut self, piece: Square) {
        let [foes, friends] = [!self.us, self.us].map(|by| self.attackers(piece, by));
        let least = |pieces: &[Square]| pieces.iter().map(|&at| self.role(at)).min();
        if let Some(attacker) = least(&foes) {
            let defender = least(&friends).map_or(0, |role| role + 1);
            self.say(
                Kind::Attacked,
                [self.role(piece), attacker, foes.len() - 1, defender, friends.len().saturating_sub(1)],
                Some(piece),
            );
        } else if friends.is_empty() && Some(piece) != self.king(self.us) {
            self.say(Kind::Loose, [self.role(piece)], Some(piece));
        }
    }

    fn whole_board(&mut self) {
        let (us, params) = (self.us, self.position.rules().params());
        for is_dark in [true, false] {
            let pawns: Vec<Square> = self.pieces(us, 0).into_iter().filter(|at| at.is_light() != is_dark).collect();
            let blocked = pawns.iter().filter(|&&at| !self.is_empty(self.in_front(at)[0])).count();
            let has_bishop = self.pieces(us, 2).iter().any(|at| at.is_light() != is_dark);
            self.count(Kind::BishopPawns, has_bishop.into(), |_| [pawns.len(), blocked]);
        }
        let is_unguarded = |at| !self.attacked_by(at, !us, |role| role == 0);
        let space = self.squares(|at| self.rank(at) > 3 && self.is_attacked(at, us) && is_unguarded(at)).len();
        let pawns: Bitboard = self.pieces(us, 0).into_iter().filter(|&at| self.pin_line(at).is_none()).collect();
        let prey = self.squares(|at| self.has(!us, at) && self.role(at) > 0);
        let is_push = |at: Square| {
            let is_safe = is_unguarded(at) && (self.is_attacked(at, us) || !self.is_attacked(at, !us));
            let is_plain = self.is_empty(at) && !params.promotion_squares(us).contains(at);
            is_safe && is_plain && prey.iter().any(|&target| self.would_attack(0, at, target))
        };
        let has_push = params.pawn_steps(us, pawns).into_iter().any(is_push);
        self.count(Kind::PawnPush, has_push.into(), |_| []);
        self.count(Kind::Space, (!params.is_race()).into(), |_| [space / 3]);
    }
}

fn statements(position: &Position) -> Vec<Statement> {
    let of_side = |us: Color| {
        let mut oracle = Oracle { position, us, found: Vec::new() };
        oracle.material();
        oracle.king(us).into_iter().for_each(|king| oracle.own_king(king));
        oracle.king(!us).into_iter().for_each(|king| oracle.enemy_king(king));
        oracle.pieces(us, 0).into_iter().for_each(|pawn| oracle.pawn(pawn));
        oracle.officers(us).into_iter().for_each(|piece| oracle.officer(piece));
        position.side(us).into_iter().for_each(|piece| oracle.contact(piece));
        oracle.whole_board();
        oracle.hand_and_checks();
        oracle.goal();
        oracle.other_variants();
        oracle.details();
        oracle.found
    };
    Color::ALL.into_iter().flat_map(of_side).collect()
}

fn named_games(rng: &mut fastrand::Rng, are_fairy: bool) -> Vec<Position> {
    let catalog = Catalog::default();
    let all = catalog.variants().iter().map(|variant| Rules::parse(&variant.name).unwrap());
    let games: Vec<_> =
        all.filter(|rules| rules.is_fairy() == are_fairy).map(|rules| random_game(rules, rng, 120)).collect();
    games.iter().flat_map(|game| game.replay().map(|(position, _)| position).skip(3).step_by(9)).collect()
}

/// The search's slots must hold the same facts as are read.
fn assert_slots_hold(position: &Position, holdings: &[Holding]) {
    let facts = Facts::of(position);
    let mut rows: Vec<usize> =
        bytemuck::cast_slice::<_, u16>(&facts.slots).iter().filter(|&&row| row != 0).map(|&row| row.into()).collect();
    let mut expected: Vec<usize> =
        holdings.iter().map(|holding| 2 * holding.fact.number() + holding.color as usize).collect();
    rows.sort_unstable();
    expected.sort_unstable();
    assert_eq!(rows, expected, "{position:?}");
}

/// The other kinds speak of the like squares in chess, which the oracle does not know.
#[test]
fn facts_about_attacks_are_true_with_any_piece_on_any_board() {
    use Kind::*;
    let known =
        [Approach, Assault, Attacked, Loose, RingAttack, Neighbour, Outskirts, FairyInHand, FairyReach, FairyPost];
    let (mut checked, mut unseen) = (0, known.to_vec());
    for position in &named_games(&mut fastrand::Rng::with_seed(2), true) {
        let holdings = Holding::all_in(position);
        for us in Color::ALL {
            let mut oracle = Oracle { position, us, found: Vec::new() };
            oracle.king(!us).into_iter().for_each(|king| oracle.enemy_king(king));
            position.side(us).into_iter().for_each(|piece| oracle.contact(piece));
            oracle.king(us).into_iter().for_each(|king| oracle.neighbourhood(king));
            oracle.fairy_pieces();
            let is_known = |it: &&Holding| known.contains(&it.fact.kind);
            for &Holding { fact, subject, .. } in holdings.iter().filter(|it| it.color == us).filter(is_known) {
                assert!(oracle.found.contains(&(fact, us.is_white(), subject)), "{fact:?} {subject:?} in {position:?}");
                checked += 1;
                unseen.retain(|&kind| kind != fact.kind);
            }
        }
        assert_slots_hold(position, &holdings);
    }
    assert!(checked > 10_000 && unseen.is_empty(), "never seen: {unseen:?}");
}

#[test]
fn every_fact_is_true_and_none_is_missing_on_the_board_of_chess() {
    let kings_touch = Rules::parse("atomic").unwrap().position("8/8/2r5/3kK3/8/8/1Q6/8 w").unwrap();
    let last_piece = Rules::parse("antichess").unwrap().position("8/1k4b1/8/8/2r4r/8/8/N7 w").unwrap();
    let (mut rng, mut positions) = (fastrand::Rng::with_seed(1), vec![kings_touch, last_piece]);
    positions.extend(named_games(&mut rng, false));
    positions.extend(random_positions(2, 12_000).into_iter().step_by(11));
    let (mut unseen, mut faults) = (Kind::ALL.to_vec(), BTreeMap::new());
    unseen.retain(|kind| ![Kind::FairyInHand, Kind::FairyReach, Kind::FairyPost].contains(kind));
    for position in &positions {
        let (holdings, mut missing) = (Holding::all_in(position), statements(position));
        for Holding { fact, color, subject, .. } in &holdings {
            let statement = (*fact, color.is_white(), *subject);
            match missing.iter().position(|other| *other == statement) {
                Some(at) => _ = missing.remove(at),
                None => _ = faults.insert((fact.kind, "false"), format!("{statement:?} in {position:?}")),
            }
            unseen.retain(|&kind| kind != fact.kind);
        }
        faults.extend(missing.iter().map(|it| ((it.0.kind, "missing"), format!("{it:?} in {position:?}"))));

        assert_slots_hold(position, &holdings);
    }
    assert!(faults.is_empty() && unseen.is_empty(), "{faults:#?}; never seen: {unseen:?}");
}

#[test]
fn facts_are_numbered_in_order() {
    assert!(super::Fact::all().map(super::Fact::number).eq(1..super::FACTS));
}
