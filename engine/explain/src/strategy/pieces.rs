//! What an officer gains by its new square.

use flenn::layers::Kind;
use flenn_rules::{Bitboard, Position, Role, Square};

use super::Scene;
use crate::board::{is_bad_bishop, is_hole, is_outpost, openness, passed_pawns, room, weakness};
use crate::reason::{Claim, Weight};
use crate::words::{amount, number, piece_on, side};

/// After this, a piece on its first square has more likely come back than stayed.
const OPENING_MOVES: u32 = 20;
/// The least that a piece must gain in squares for that to be a reason.
const MORE_ROOM: usize = 3;

/// The two diagonals through a square, each from its left end.
pub(super) fn diagonals(position: &Position, square: Square) -> [Vec<Square>; 2] {
    let (size, file, rank) = (position.rules().size(), square.file() as i32, square.rank() as i32);
    [1, -1].map(|slope| (-12..12).filter_map(|step| size.square(file + step, rank + slope * step)).collect())
}

impl Scene<'_> {
    pub(super) fn officer(&self) -> Vec<Claim> {
        let post = self.seventh_rank().or_else(|| self.outpost()).or_else(|| self.invasion());
        let line = self.file().or_else(|| self.diagonal());
        let improvement = self.development().or_else(|| self.improvement());
        let places = [post, self.centre(), line, improvement].map(|claim| claim.filter(|_| self.gains(&[Kind::Space])));
        places.into_iter().chain([self.work_with_passers(), self.weak_pawn(), self.king_attack()]).flatten().collect()
    }

    fn reach(&self) -> Bitboard {
        self.after.attacks_from(self.to, self.after.occupied())
    }

    /// What it attacks from its new square, and did not from its old one.
    fn new_reach(&self) -> Bitboard {
        self.reach()
            & !if self.is_drop() {
                Bitboard::EMPTY
            } else {
                self.before.attacks_from(self.from, self.before.occupied())
            }
    }

    fn is_heavy(&self) -> bool {
        self.is(Role::Rook) || self.is(Role::Queen)
    }

    fn seventh_rank(&self) -> Option<Claim> {
        let has_one = self.before.rules().size().ranks().len() == 8;
        let arrives =
            has_one && self.is_heavy() && self.rank(self.to) == 6 && (self.rank(self.from) != 6 || self.is_drop());
        let partner = self.reach()
            & self.to.rank()
            & self.after.side(self.us)
            & (self.after.role(Role::Rook) | self.after.role(Role::Queen));
        let words = if partner.any() { "doubles on the seventh rank" } else { "invades the seventh rank" };
        arrives.then(|| self.claim("seventh_rank", Weight::Theme, words).about(partner))
    }

    fn outpost(&self) -> Option<Claim> {
        let is_minor = self.is(Role::Knight) || self.is(Role::Bishop);
        let words = format!("puts the {} on the outpost {}, where no pawn can attack it", self.name(), self.to);
        (is_minor && is_outpost(self.after, self.us, self.to)).then(|| self.claim("outpost", Weight::Theme, words))
    }

    /// A move into the enemy's half, or deeper into it.
    fn invasion(&self) -> Option<Claim> {
        let (rank, has_pawns) = (self.rank(self.to), self.after.pieces(!self.us, Role::Pawn).count() > 2);
        let is_weak = has_pawns && rank >= 4 && is_hole(self.after, !self.us, self.to) && rank < 6;
        let goes_in = rank > self.rank(self.from).max(3) && self.before.victim(self.mv).is_none() && has_pawns;
        let (kind, words) = match () {
            _ if is_weak => {
                ("weak_square", format!("occupies the weak square {}, which no enemy pawn can guard", self.to))
            }
            _ if goes_in && self.is_heavy() => {
                ("invasion", format!("invades {}'s half with the {}", side(!self.us), self.name()))
            }
            _ => return None,
        };
        Some(self.claim(kind, Weight::Aim, words))
    }

    fn centre(&self) -> Option<Claim> {
        let [was, is] = [self.from, self.to].map(|square| self.steps_to_centre(square));
        let words = match is {
            0 if was > 0 || self.is_drop() => format!("centralises the {}", self.name()),
            1 if was > 1 && self.is(Role::Knight) && self.rank(self.from) > 0 => {
                "regroups the knight nearer the middle".to_owned()
            }
            _ => return None,
        };
        Some(self.claim("centre", if is == 0 { Weight::Theme } else { Weight::Detail }, words))
    }

    fn file(&self) -> Option<Claim> {
        let (after, file) = (self.after, self.to.file());
        let openness = openness(after, self.us, self.to)
            .filter(|_| self.is_heavy() && (self.from.file() != file || self.is_drop()))?;
        let others = self.reach() & file & (after.role(Role::Rook) | after.role(Role::Queen));
        let verb = match () {
            _ if others.intersects(after.side(self.us)) => "doubles on",
            _ if others.any() => "contests",
            _ if (self.reach() & file).count() >= 3 && self.rank(self.to) < 4 => "takes",
            _ => return None,
        };
        let weight = if self.is(Role::Rook) || others.any() { Weight::Theme } else { Weight::Detail };
        Some(self.claim("open_file", weight, format!("{verb} the {openness} {file}-file")).about(others))
    }

    fn diagonal(&self) -> Option<Claim> {
        let (after, is_bishop) = (self.after, self.is(Role::Bishop));
        if !is_bishop && !self.is(Role::Queen) || !after.params().rays_are_straight() {
            return None;
        }
        let reach = |diagonal: &[Square]| self.reach() & diagonal.iter().copied().collect::<Bitboard>();
        let is_new = |diagonal: &Vec<Square>| !diagonal.contains(&self.from) || self.is_drop();
        let diagonal = diagonals(after, self.to).into_iter().filter(is_new).max_by_key(|at| reach(at).count())?;
        let (reach, ends) = (reach(&diagonal), [diagonal[0], diagonal[diagonal.len() - 1]]);
        let target = (reach & after.side(!self.us)).into_iter().max_by_key(|&at| after.value_of(after.kind_on(at)));
        let is_long = reach.count() + usize::from(target.is_some()) >= if is_bishop { 4 } else { 6 };
        let aim = target.map(|at| format!(", aiming at {}", piece_on(after, at))).unwrap_or_default();
        let (words, weight) = (
            format!("takes the {}-{} diagonal{aim}", ends[0], ends[1]),
            if is_bishop { Weight::Aim } else { Weight::Detail },
        );
        is_long.then(|| self.claim("diagonal", weight, words).about(ends).about(target))
    }

    fn development(&self) -> Option<Claim> {
        let (before, kind) = (self.before, self.after.kind_on(self.to));
        let leaves_home =
            before.rules().start().of_kind(self.us, kind).contains(self.from) && self.rank(self.from) == 0;
        let is_minor = matches!(kind.role(), Role::Knight | Role::Bishop);
        let develops = leaves_home && is_minor && self.rank(self.to) > 0 && before.move_number() <= OPENING_MOVES;
        develops.then(|| self.claim("development", Weight::Aim, format!("develops the {}", self.name())))
    }

    fn improvement(&self) -> Option<Claim> {
        let before =
            Some(self.before).filter(|before| before.officers(self.us).contains(self.from) && !self.is_drop())?;
        let [was, is] = [room(before, self.from).count(), room(self.after, self.to).count()];
        let others = before.officers(self.us).without(self.from);
        let is_worst = others.any() && others.into_iter().all(|other| room(before, other).count() > was);
        let (kind, what) = match () {
            _ if is < was + MORE_ROOM - usize::from(is_worst) => return None,
            _ if is_bad_bishop(before, self.from) => ("bad_bishop", "frees the bad bishop".to_owned()),
            _ if is_worst => ("worst_piece", format!("improves the {}, {}'s worst piece", self.name(), side(self.us))),
            _ => ("activity", format!("makes the {} more active", self.name())),
        };
        let words = format!("{what}: it has {}, up from {}", amount(is, "square"), number(was));
        Some(self.claim(kind, if kind == "activity" { Weight::Aside } else { Weight::Detail }, words))
    }

    fn work_with_passers(&self) -> Option<Claim> {
        let (after, params) = (self.after, self.after.params());
        if let Some(pawn) = (params.forward(self.us, self.to.into()) & passed_pawns(after, !self.us)).first() {
            let words = format!("blockades the passed pawn on {pawn}");
            return Some(self.claim("blockade", Weight::Aim, words).about([pawn]));
        }
        let is_behind = |&pawn: &Square| params.ahead_of(!after.color_on(pawn), pawn.into()).contains(self.to);
        let passers = (passed_pawns(after, self.us) | passed_pawns(after, !self.us)) & self.new_reach();
        let pawn =
            passers.into_iter().find(is_behind).filter(|_| self.is(Role::Rook) && self.gains(&[Kind::Passer]))?;
        Some(
            self.claim("passed_pawn", Weight::Aim, format!("puts the rook behind the passed pawn on {pawn}"))
                .about([pawn]),
        )
    }

    fn weak_pawn(&self) -> Option<Claim> {
        let mut pawns = (self.new_reach() & self.after.side(!self.us)).into_iter();
        let (pawn, weakness) = pawns.find_map(|pawn| Some((pawn, weakness(self.after, pawn)?)))?;
        let presses = self.contrast.favours(|change| change.origin == Some(pawn));
        let words = format!("puts pressure on the {weakness} pawn on {pawn}");
        presses.then(|| self.claim("weak_pawn", Weight::Detail, words).about([pawn]))
    }

    fn king_attack(&self) -> Option<Claim> {
        let king = self.after.royals(!self.us).single_square()?;
        let ring = self.after.params().neighbours(king);
        let joins =
            (self.reach() & ring).any() && (self.reach() & ring).is_subset(self.new_reach()) && !self.after.in_check();
        let counts = self.contrast.favours(|change| {
            change.holding.color == self.us
                && matches!(change.holding.fact.kind, Kind::RingAttack | Kind::Assault | Kind::SafeCheck)
        });
        let words = format!("brings the {} to bear on {}'s king", self.name(), side(!self.us));
        (joins && counts)
            .then(|| self.claim("king_attack", Weight::Detail, words).about([king]).about(self.reach() & ring))
    }

    /// Another piece that the move has given room.
    pub(super) fn opened_line(&self) -> Option<Claim> {
        let (before, after) = (self.before, self.after);
        let is_opened = |&at: &Square| {
            let counts = self.contrast.favours(|change| change.origin == Some(at));
            room(after, at).count() >= room(before, at).count() + MORE_ROOM
                && room(after, at).contains(self.from)
                && counts
        };
        let piece = (before.officers(self.us) & after.officers(self.us)).into_iter().find(is_opened)?;
        let words = format!("opens a line for {}", piece_on(after, piece));
        Some(self.claim("opened_line", Weight::Detail, words).about([piece, self.from]))
    }
}
