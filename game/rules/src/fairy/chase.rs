//! Perpetual chases, which lose in xiangqi.

use shakmaty::{Color, Role};

use crate::{Bitboard, Move, Position, Square, Stage};

impl Position {
    /// The captures that `color` threatens and that count as chasing, as the squares of hunter and prey. The prey must be
    /// unprotected or clearly worth more. Royals and soldiers may chase, and a soldier that has not crossed the river may be
    /// chased.
    fn hunts(&self, color: Color) -> Vec<(Square, Square)> {
        let (params, army, mut hunts) = (self.params(), &self.rules.army, Vec::new());
        let mut position = Self { turn: color, en_passant: None, verdict: None, ..*self };
        position.checkers = position.checkers_of(color);
        let is_at_home = |&at: &Square| params.size.relative(!color, at.rank()) < params.extras().river;
        let hunters = self.side(color) & !self.royals & !self.role(Role::Pawn);
        let prey =
            self.side(!color) & !self.pieces(!color, Role::Pawn).into_iter().filter(is_at_home).collect::<Bitboard>();
        position.for_each_move(Stage::Noisy, hunters, prey, |capture| {
            let (from, to) = (capture.from(), capture.to());
            let can_take = |position: &Self, from: Bitboard, to: Square| {
                let mut found = false;
                position.for_each_move(Stage::Noisy, from, to.into(), |_| found = true);
                found
            };
            let [hunter, victim] = [from, to].map(|at| army.piece(self.kind_on(at)));
            let is_offer = hunter.kind == victim.kind && can_take(&Self { turn: !color, ..position }, to.into(), from);
            let rank = |name: &str| {
                ["horse", "cannon", "rook", "rook"].iter().rposition(|&known| known == name).map_or(0, |at| 1 + at / 2)
            };
            let is_richer = rank(&victim.name) > rank(&hunter.name);
            if is_richer || !is_offer && !can_take(&position.play(capture), Bitboard::FULL, to) {
                hunts.push((from, to));
            }
        });
        hunts
    }

    /// Whether each move of `color` in a `line` from here starts a new attack on one and the same piece.
    pub(crate) fn chases_throughout(&self, color: Color, line: &[Move]) -> bool {
        let mut chased = Bitboard::FULL;
        for (before, mv) in self.along(line.iter().copied()) {
            if before.turn == color {
                let moved = |(from, to)| (if from == mv.from() { mv.to() } else { from }, to);
                let old: Vec<_> = before.hunts(color).into_iter().map(moved).collect();
                let new = before.play(mv).hunts(color).into_iter().filter(|hunt| !old.contains(hunt));
                chased &= new.map(|(_, prey)| prey).collect::<Bitboard>();
            } else if chased.contains(mv.from()) {
                chased = chased.without(mv.from()).with(mv.to());
            }
        }
        chased.any()
    }
}
