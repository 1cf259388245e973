//! Why a king moves.

use flenn::layers::Kind;
use flenn_rules::{Bitboard, MoveKind, Position, Role, Square};

use super::Scene;
use crate::board::passed_pawns;
use crate::reason::{Claim, Weight};
use crate::words::{piece_on, side};

/// With more enemy material than this on the board, a king is not a fighting piece.
const ENDING_CP: i32 = 1400;

impl Scene<'_> {
    pub(super) fn king(&self) -> Vec<Claim> {
        if !self.is(Role::King) || self.before.params().royal_goal(self.us).any() {
            return Vec::new();
        }
        let safety = self.out_of_line().or_else(|| self.out_of_checks()).or_else(|| self.shelter());
        [self.activity(), self.king_work(), safety].into_iter().flatten().collect()
    }

    fn shield(&self, position: &Position) -> Bitboard {
        let (params, king) = (position.params(), position.royals(self.us));
        let front = params.forward(self.us, king | params.beside(king));
        (front | params.forward(self.us, front)) & position.pieces(self.us, Role::Pawn)
    }

    pub(super) fn castling(&self) -> Option<Claim> {
        let shield = self.shield(self.after);
        let is_sheltered = self.mv.kind() == MoveKind::Castle && shield.count() >= 2 && self.gains(&[Kind::Shelter]);
        is_sheltered
            .then(|| self.claim("king_shelter", Weight::Aim, "tucks the king in behind its pawns").about(shield))
    }

    fn activity(&self) -> Option<Claim> {
        let enemy: i32 =
            self.after.officers(!self.us).into_iter().map(|at| self.after.value_of(self.after.kind_on(at))).sum();
        let distance = |square: Square| {
            let centre = self.before.rules().size().centre().into_iter();
            centre.map(|at| at.file().distance(square.file()) + at.rank().distance(square.rank())).min()
        };
        let how = match () {
            _ if self.before.in_check() || !self.gains(&[]) => return None,
            _ if distance(self.to) < distance(self.from) => "nearer the middle",
            _ if self.rank(self.to) > self.rank(self.from) => "up the board",
            _ => return None,
        };
        let words = if enemy <= ENDING_CP {
            format!("activates the king, which comes {how}")
        } else {
            format!("brings the king {how}")
        };
        Some(self.claim("king_activity", if enemy <= ENDING_CP { Weight::Theme } else { Weight::Detail }, words))
    }

    /// It goes to stop a passed pawn, or to guard something that is attacked.
    fn king_work(&self) -> Option<Claim> {
        let (after, params) = (self.after, self.after.params());
        let nears = |&pawn: &Square| {
            let stop = params.forward(after.color_on(pawn), pawn.into()).first();
            stop.is_some_and(|stop| stop.distance(self.to) < stop.distance(self.from))
        };
        let passers = passed_pawns(after, !self.us).into_iter().chain(passed_pawns(after, self.us));
        let counts = |&pawn: &Square| {
            self.contrast.favours(|change| change.origin == Some(pawn) && change.holding.fact.kind == Kind::PasserKings)
        };
        if let Some(pawn) = passers.filter(nears).find(counts) {
            let words = format!("brings the king nearer the passed pawn on {pawn}");
            return Some(self.claim("king_activity", Weight::Aim, words).about([pawn]));
        }
        let wards =
            params.neighbours(self.to) & !params.neighbours(self.from) & after.side(self.us) & after.control(!self.us);
        let words = format!("brings the king to the defence of {}", piece_on(after, wards.first()?));
        Some(self.claim("support", Weight::Aim, words).about(wards.first()))
    }

    /// It leaves the line of an enemy piece that at most two others screen.
    fn out_of_line(&self) -> Option<Claim> {
        let (before, params) = (self.before, self.before.params());
        let is_lined_up = |piece: Square, king: Square| before.attacks_from(piece, Bitboard::EMPTY).contains(king);
        let is_left = |&piece: &Square| {
            let screens = (params.between(piece, self.from) & before.occupied()).count();
            is_lined_up(piece, self.from) && (1..=2).contains(&screens) && !is_lined_up(piece, self.to)
        };
        let piece = self.after.officers(!self.us).into_iter().find(is_left).filter(|_| self.gains(&[Kind::Xray]))?;
        let words = format!("takes the king out of line with {}", piece_on(before, piece));
        Some(self.claim("king_safety", Weight::Aim, words).about([self.from, piece]))
    }

    fn out_of_checks(&self) -> Option<Claim> {
        let checks = |position: &Position| {
            let position = position.with_turn(!self.us)?;
            position
                .legal_moves()
                .into_iter()
                .find(|&mv| position.play(mv).in_check() && position.exchange_gains(mv, 0))
        };
        let check = checks(self.before).filter(|_| checks(self.after).is_none() && self.after.turn() != self.us)?;
        let words = format!("takes the king out of reach of checks, such as {}'s from {}", side(!self.us), check.to());
        Some(self.claim("king_safety", Weight::Aim, words).about([check.to()]))
    }

    fn shelter(&self) -> Option<Claim> {
        let shield = self.shield(self.after);
        let is_better =
            shield.count() > self.shield(self.before).count() && self.after.pieces(!self.us, Role::Queen).any();
        let claim =
            self.claim("king_shelter", Weight::Aim, "improves the king's shelter behind its pawns").about(shield);
        (is_better && self.gains(&[Kind::Shelter])).then_some(claim)
    }
}
