//! Questions about one square that every detector asks.

use flenn_rules::{Bitboard, Color, General, Position, Role, Square, exchange_value};

pub const PAWN: i32 = exchange_value(Role::Pawn);

/// A royal's value: above every other piece's.
const ROYAL: i32 = 100 * PAWN;

/// Each method is about the piece on `square`, and returns zero, false or no squares if it is empty.
pub trait PieceQueries {
    fn value(&self, square: Square) -> i32;
    fn is_royal(&self, square: Square) -> bool;
    /// The squares that it would attack if `occupied` blocked the rays.
    fn attacks_from_with(&self, square: Square, occupied: Bitboard) -> Bitboard;
    fn attacks_from(&self, square: Square) -> Bitboard;
    /// The squares that it could go to, whatever the safety of its royals.
    fn destinations(&self, square: Square) -> Bitboard;
    fn attackers_of(&self, square: Square) -> Bitboard;
    /// Includes those that stand behind an attacking slider.
    fn defenders_of(&self, square: Square) -> Bitboard;
    /// Whether the piece on `attacker` gains by taking it, as it is worth more or has no defender.
    fn is_worth_taking(&self, square: Square, attacker: Square) -> bool;
    fn sliders(&self) -> Bitboard;
    /// A side's pieces other than pawns and royals.
    fn officers(&self, color: Color) -> Bitboard;
}

impl PieceQueries for Position {
    fn value(&self, square: Square) -> i32 {
        if self.is_royal(square) { ROYAL } else { self.role_at(square).map_or(0, exchange_value) }
    }

    fn is_royal(&self, square: Square) -> bool {
        (self.royals(Color::White) | self.royals(Color::Black)).contains(square)
    }

    fn attacks_from_with(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let Some(piece) = self.piece_at(square) else { return Bitboard::EMPTY };
        self.rules().params().attacks(piece.color, piece.role, square, occupied).without(square)
    }

    fn attacks_from(&self, square: Square) -> Bitboard {
        self.attacks_from_with(square, self.occupied())
    }

    fn destinations(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_at(square) else { return Bitboard::EMPTY };
        if piece.role != Role::Pawn {
            return self.attacks_from(square) & !self.side(piece.color);
        }
        let steps = self.rules().params().pawn_steps(piece.color, square.into());
        steps & !self.occupied() | self.attacks_from(square) & self.side(!piece.color)
    }

    fn attackers_of(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_at(square) else { return Bitboard::EMPTY };
        self.attackers::<General>(square, !piece.color, self.occupied())
    }

    fn defenders_of(&self, square: Square) -> Bitboard {
        let Some(piece) = self.piece_at(square) else { return Bitboard::EMPTY };
        let occupied = self.occupied() & !(self.attackers_of(square) & self.sliders());
        // A reflected ray can come back to its own piece.
        self.attackers::<General>(square, piece.color, occupied).without(square)
    }

    fn is_worth_taking(&self, square: Square, attacker: Square) -> bool {
        self.value(square) > self.value(attacker) || self.defenders_of(square).is_empty()
    }

    fn sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Rook) | self.role(Role::Queen)
    }

    fn officers(&self, color: Color) -> Bitboard {
        self.side(color) & !self.role(Role::Pawn) & !self.royals(color)
    }
}
