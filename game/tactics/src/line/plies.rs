//! A line played out, and a cursor over its moves.

use flenn_rules::{Bitboard, Color, Move, MoveKind, Position, Role, Square};

use super::{Finding, Placed, Theme};
use crate::queries::PieceQueries;

pub struct Line {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The move that led to the start, and the position that it was played in.
    pub prelude: Option<(Position, Move)>,
}

impl Line {
    pub fn new(prelude: Option<(Position, Move)>, start: &Position, moves: &[Move]) -> Self {
        let mut line = Self { positions: vec![*start], moves: Vec::new(), prelude };
        let mut position = *start;
        for &mv in moves {
            if !position.is_legal(mv) {
                break;
            }
            position = position.play(mv);
            line.positions.push(position);
            line.moves.push(mv);
        }
        line
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn plies(&self) -> impl DoubleEndedIterator<Item = Ply<'_>> {
        (0..self.moves.len()).map(|index| Ply { line: self, index })
    }

    pub fn solver_plies(&self) -> impl DoubleEndedIterator<Item = Ply<'_>> {
        self.plies().filter(|ply| ply.mover() == self.start().turn())
    }
}

/// One half-move of a line.
#[derive(Clone, Copy)]
pub struct Ply<'a> {
    pub line: &'a Line,
    pub index: usize,
}

impl<'a> Ply<'a> {
    pub fn before(self) -> &'a Position {
        &self.line.positions[self.index]
    }

    pub fn after(self) -> &'a Position {
        &self.line.positions[self.index + 1]
    }

    pub fn mv(self) -> Move {
        self.line.moves[self.index]
    }

    pub fn mover(self) -> Color {
        self.before().turn()
    }

    pub fn role(self) -> Role {
        self.before().moved_role(self.mv())
    }

    pub fn from(self) -> Square {
        self.mv().from()
    }

    /// Where the piece ends up: for castling, the rook, and for a hit, where it was.
    pub fn to(self) -> Square {
        let (us, mv) = (self.mover(), self.mv());
        if mv.kind() == MoveKind::Castle {
            self.before().castling_targets(mv.from(), mv.to()).1
        } else if self.victim().is_some() && self.after().side(us).contains(mv.from()) {
            mv.from()
        } else {
            mv.to()
        }
    }

    /// The square of the piece that is captured.
    pub fn victim(self) -> Option<Square> {
        self.before().victim_square(self.mv())
    }

    pub fn gives_check(self) -> bool {
        self.checked().any()
    }

    /// The enemy royals that are in check after the move.
    pub fn checked(self) -> Bitboard {
        self.after().checked_royals() & self.after().side(!self.mover())
    }

    pub fn wins(self) -> bool {
        let is_last = self.index + 1 == self.line.moves.len();
        is_last && self.after().outcome().is_some_and(|outcome| outcome.winner == Some(self.mover()))
    }

    /// The same side's previous half-move.
    pub fn previous(self) -> Option<Self> {
        (0..self.index).rev().map(|index| Self { index, ..self }).find(|ply| ply.mover() == self.mover())
    }

    /// The same side's next half-move.
    pub fn next(self) -> Option<Self> {
        self.line.plies().skip(self.index + 1).find(|ply| ply.mover() == self.mover())
    }

    /// The opponent's half-move that comes straight after.
    pub fn reply(self) -> Option<Self> {
        let reply = Self { index: self.index + 1, ..self };
        (reply.index < self.line.moves.len() && reply.mover() != self.mover()).then_some(reply)
    }

    /// The same side's previous half-move, and the reply to it.
    pub fn lead_up(self) -> Option<(Self, Self)> {
        self.previous().and_then(|previous| Some((previous, previous.reply()?)))
    }

    fn placed(self, square: Square, color: Color) -> Option<Placed> {
        let mut pieces = [self.after(), self.before()]
            .into_iter()
            .filter_map(|position| position.piece_at(square).zip(position.name_at(square)));
        // A piece that explodes stands on its target in neither position.
        let exploded = (square == self.to() && color == self.mover())
            .then(|| (self.role().of(color), self.before().name_of(self.before().moved_kind(self.mv()))));
        pieces.find(|(piece, _)| piece.color == color).or(exploded).map(|(piece, name)| Placed { square, piece, name })
    }

    /// A finding at this move, whose targets are enemy pieces.
    pub fn finding(self, theme: Theme, actor: Square, targets: impl IntoIterator<Item = Square>) -> Option<Finding> {
        let targets = targets.into_iter().map(|square| self.placed(square, !self.mover())).collect::<Option<_>>()?;
        Some(Finding { theme, ply: self.index, actor: self.placed(actor, self.mover())?, targets, partner: None })
    }

    pub fn with_partner(self, finding: Option<Finding>, partner: Square) -> Option<Finding> {
        finding.map(|finding| Finding { partner: self.placed(partner, self.mover()), ..finding })
    }
}

/// Whether the piece on `square` is attacked, and has no defender or a cheaper attacker.
pub fn is_en_prise(position: &Position, square: Square) -> bool {
    position.attackers_of(square).into_iter().any(|attacker| position.is_worth_taking(square, attacker))
}

/// Whether the piece on `slider` reaches `target`, but would not if `square` were occupied.
pub fn passes_through(position: &Position, slider: Square, square: Square, target: Square) -> bool {
    position.reach_of(slider).contains(target)
        && !position.attacks_from_with(slider, position.occupied().with(square)).contains(target)
}
