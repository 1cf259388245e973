//! Questions about one square that every detector asks.

use flenn_rules::{Bitboard, Color, Position, Role, Square, exchange_value};

pub const PAWN: i32 = exchange_value(Role::Pawn);

/// A royal's value: above every other piece's.
const ROYAL: i32 = 100 * PAWN;

/// Each method is about the piece on `square`, and returns zero, false or no squares if it is empty.
pub trait PieceQueries {
    fn value(&self, square: Square) -> i32;
    fn is_royal(&self, square: Square) -> bool;
    /// The squares that it would attack if `occupied` blocked the rays.
    fn attacks_from_with(&self, square: Square, occupied: Bitboard) -> Bitboard;
    fn reach_of(&self, square: Square) -> Bitboard;
    /// The squares that it could go to, whatever the safety of its royals.
    fn destinations(&self, square: Square) -> Bitboard;
    fn attackers_of(&self, square: Square) -> Bitboard;
    /// Includes those that stand behind an attacking slider.
    fn defenders_of(&self, square: Square) -> Bitboard;
    /// Whether the piece on `attacker` gains by taking it, as it is worth more or has no defender.
    fn is_worth_taking(&self, square: Square, attacker: Square) -> bool;
    fn sliders(&self) -> Bitboard;
}

impl PieceQueries for Position {
    fn value(&self, square: Square) -> i32 {
        if self.is_royal(square) { ROYAL } else { self.kind_at(square).map_or(0, |kind| self.value_of(kind)) }
    }

    fn is_royal(&self, square: Square) -> bool {
        (self.royals(Color::White) | self.royals(Color::Black)).contains(square)
    }

    fn attacks_from_with(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.kind_at(square).map_or(Bitboard::EMPTY, |_| self.attacks_from(square, occupied).without(square))
    }

    fn reach_of(&self, square: Square) -> Bitboard {
        self.attacks_from_with(square, self.occupied())
    }

    fn destinations(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_at(square) else { return Bitboard::EMPTY };
        if let Some(steps) = self.fairy_steps_from(square) {
            return steps | self.reach_of(square) & self.side(!piece.color);
        }
        if piece.role != Role::Pawn {
            return self.reach_of(square) & !self.side(piece.color);
        }
        let steps = self.rules().params().pawn_steps(piece.color, square.into());
        steps & !self.occupied() | self.reach_of(square) & self.side(!piece.color)
    }

    fn attackers_of(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_at(square) else { return Bitboard::EMPTY };
        self.attackers(square, !piece.color, self.occupied())
    }

    fn defenders_of(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_at(square) else { return Bitboard::EMPTY };
        let occupied =
            self.occupied() & !(self.attackers_of(square) & self.sliders()).only_if(!self.rules().is_fairy());
        // A reflected ray can come back to its own piece.
        self.attackers(square, piece.color, occupied).without(square)
    }

    fn is_worth_taking(&self, square: Square, attacker: Square) -> bool {
        self.value(square) > self.value(attacker) || self.defenders_of(square).is_empty()
    }

    fn sliders(&self) -> Bitboard {
        let of_chess = self.role(Role::Bishop) | self.role(Role::Rook) | self.role(Role::Queen);
        if self.rules().is_fairy() { self.occupied() } else { of_chess }
    }
}
