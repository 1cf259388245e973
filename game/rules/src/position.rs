//! The state of a game at one moment, and questions about it.

use shakmaty::{Bitboard, Color, Piece, Role, Square};

use crate::families::{Family, General};
use crate::params::{Capture, RuleParams};
use crate::sink::Each;
use crate::zobrist::PIECE_KEYS;
use crate::{Move, MoveGenerator, MoveKind, Outcome, Rules, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EnPassant {
    pub skipped: Square,
    pub pawn: Square,
}

/// A playable position under fixed rules. It displays as its FEN.
///
/// Methods that take a [`Family`] are for hot loops; each that is needed elsewhere also has a form without the type
/// parameter.
#[derive(Clone, Copy)]
pub struct Position {
    pub(crate) codes: [u8; 64],
    pub(crate) by_role: [Bitboard; 6],
    pub(crate) by_color: [Bitboard; 2],
    pub(crate) royals: Bitboard,
    pub(crate) hurt: Bitboard,
    /// Pieces that go back to a pocket as pawns; empty in games without pockets.
    pub(crate) promoted: Bitboard,
    pub(crate) castling_rooks: Bitboard,
    /// The pieces that attack the mover's royals while it is in check.
    pub(crate) checkers: Bitboard,
    /// By colour and `Role as usize`.
    pub(crate) pockets: [[u8; 8]; 2],
    pub(crate) hash: u64,
    pub(crate) pawn_key: u64,
    pub(crate) piece_keys: [u64; 2],
    pub(crate) rules: &'static Rules,
    pub(crate) move_number: u32,
    pub(crate) quiet_half_moves: u16,
    pub(crate) castlers: [Square; 2],
    /// Set only while the capture is legal.
    pub(crate) en_passant: Option<EnPassant>,
    pub(crate) checks_given: [u8; 2],
    pub(crate) transfer_spent: [bool; 2],
    pub(crate) verdict: Option<Outcome>,
    pub(crate) turn: Color,
    pub(crate) mid_turn: bool,
    /// Whether captures are compulsory and the mover has one.
    pub(crate) is_compelled: bool,
}

impl Position {
    pub(crate) fn empty(rules: &'static Rules) -> Self {
        Self {
            codes: [0; 64],
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            royals: Bitboard::EMPTY,
            hurt: Bitboard::EMPTY,
            promoted: Bitboard::EMPTY,
            castling_rooks: Bitboard::EMPTY,
            checkers: Bitboard::EMPTY,
            pockets: [[0; 8]; 2],
            hash: 0,
            pawn_key: 0,
            piece_keys: [0; 2],
            rules,
            move_number: 1,
            quiet_half_moves: 0,
            castlers: [Square::E8, Square::E1],
            en_passant: None,
            checks_given: [0; 2],
            transfer_spent: [false; 2],
            verdict: None,
            turn: Color::White,
            mid_turn: false,
            is_compelled: false,
        }
    }

    #[inline(always)]
    fn toggle<const N: usize>(&mut self, piece: Piece, squares: [Square; N]) {
        let (mut set, mut key) = (Bitboard::EMPTY, 0);
        for square in squares {
            set.add(square);
            key ^= PIECE_KEYS[usize::from(piece_code(piece))][square.to_usize()];
        }
        self.by_role[piece.role as usize - 1] ^= set;
        self.by_color[piece.color as usize] ^= set;
        let pawn_key = if piece.role == Role::Pawn { key } else { 0 };
        self.pawn_key ^= pawn_key;
        self.piece_keys[piece.color as usize] ^= key ^ pawn_key;
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, [square]);
        self.codes[square.to_usize()] = piece_code(piece);
    }

    #[inline(always)]
    pub(crate) fn lift(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, [square]);
        self.codes[square.to_usize()] = 0;
    }

    /// `to` must be empty.
    #[inline(always)]
    pub(crate) fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.toggle(piece, [from, to]);
        self.codes[from.to_usize()] = 0;
        self.codes[to.to_usize()] = piece_code(piece);
    }

    /// The rules in force.
    #[inline(always)]
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// Whether the [`Orthodox`](crate::Orthodox) family may be used for this position and all that follow from it.
    #[inline]
    pub fn is_orthodox(&self) -> bool {
        self.rules.orthodox && Color::ALL.iter().all(|&color| self.pieces(color, Role::King).single_square().is_some())
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Whether the side to move has made the first half-move of a two-move turn.
    #[inline(always)]
    pub fn is_mid_turn(&self) -> bool {
        self.mid_turn
    }

    /// Half-moves since the last capture or pawn move.
    #[inline(always)]
    pub fn quiet_half_moves(&self) -> u16 {
        self.quiet_half_moves
    }

    /// The move number, which rises when Black's turn ends.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// A hash of everything in the FEN but its two counters.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// A hash of the pawns alone.
    #[inline(always)]
    pub fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    /// A hash of one side's pieces other than pawns.
    #[inline(always)]
    pub fn piece_key(&self, color: Color) -> u64 {
        self.piece_keys[color as usize]
    }

    /// For each square, `role as u8 * 2 + color as u8`, or zero where it is empty.
    #[inline(always)]
    pub fn piece_codes(&self) -> &[u8; 64] {
        &self.codes
    }

    /// The role on `square`.
    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        Role::try_from(self.codes[square.to_usize()] >> 1).ok()
    }

    /// [`Position::role_at`] for a square that is occupied.
    #[inline(always)]
    pub(crate) fn role_on(&self, square: Square) -> Role {
        self.role_at(square).unwrap_or(Role::Pawn)
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.role_at(square).map(|role| role.of(Color::from_white(self.codes[square.to_usize()] & 1 == 1)))
    }

    /// Every occupied square.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// One side's pieces.
    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    /// Both sides' pieces of one role.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.by_role[role as usize - 1]
    }

    /// One side's pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    /// One side's royals.
    #[inline(always)]
    pub fn royals(&self, color: Color) -> Bitboard {
        self.royals & self.side(color)
    }

    /// The pieces that have one hit point left.
    #[inline(always)]
    pub fn hurt(&self) -> Bitboard {
        self.hurt
    }

    /// The rooks that keep the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square that a pawn has just skipped, if it can be taken there.
    #[inline(always)]
    pub fn en_passant_square(&self) -> Option<Square> {
        self.en_passant.map(|ep| ep.skipped)
    }

    /// How many pieces of `role` a side holds in its pocket.
    #[inline(always)]
    pub fn pocket(&self, color: Color, role: Role) -> u8 {
        self.pockets[color as usize][role as usize]
    }

    /// The checks that a side has given, in games that count them.
    #[inline(always)]
    pub fn checks_given(&self, color: Color) -> u8 {
        self.checks_given[color as usize]
    }

    /// [`Move::from`], with no test for a drop in a family that has none.
    #[doc(hidden)]
    #[inline(always)]
    pub fn origin<F: Family>(&self, mv: Move) -> Square {
        if F::params(self).has_drops() { mv.from() } else { mv.origin_on_board() }
    }

    /// The piece that `mv` moves or drops, as in [`Position::piece_codes`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn moved_code<F: Family>(&self, mv: Move) -> u8 {
        if F::params(self).has_drops()
            && let MoveKind::Drop(role) = mv.kind()
        {
            return piece_code(role.of(self.turn));
        }
        self.codes[mv.origin_on_board().to_usize()]
    }

    /// The role that `mv` moves or drops.
    #[inline(always)]
    pub fn moved_role(&self, mv: Move) -> Role {
        match mv.kind() {
            MoveKind::Drop(role) => role,
            _ => self.role_on(mv.origin_on_board()),
        }
    }

    /// The square of the piece that `mv` captures or hits.
    #[inline(always)]
    pub fn victim_square(&self, mv: Move) -> Option<Square> {
        if self.side(!self.turn).contains(mv.to()) {
            Some(mv.to())
        } else if mv.kind() == MoveKind::EnPassant {
            self.en_passant.map(|ep| ep.pawn)
        } else {
            None
        }
    }

    /// The role that `mv` captures or hits.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Role> {
        self.victim_square(mv).and_then(|square| self.role_at(square))
    }

    /// Whether `mv` captures, hits or promotes: what [`Stage::Noisy`](crate::Stage::Noisy) generates.
    #[inline(always)]
    pub fn is_noisy(&self, mv: Move) -> bool {
        self.side(!self.turn).contains(mv.to()) | mv.is_noisy_by_kind()
    }

    /// Calls `visit` with each legal move of `stage` from a square of `from` to a square of `to`.
    #[inline]
    pub fn for_each_move(&self, stage: Stage, from: Bitboard, to: Bitboard, visit: impl FnMut(Move)) {
        MoveGenerator::<General>::new(self).generate(stage, from, to, &mut Each(visit));
    }

    /// This position with `color` to move, for asking what it threatens. `None` if the other side is to move and in check.
    pub fn with_turn(&self, color: Color) -> Option<Self> {
        if self.turn == color {
            return Some(*self);
        }
        // In mid-turn the waiting side may already be in check.
        let checkers = self.checkers_of::<General>(color);
        (!self.in_check()).then(|| Self { mid_turn: false, checkers, ..*self }.after_pass::<General>())
    }

    /// The pieces that a capture would only hurt.
    #[inline(always)]
    pub(crate) fn sturdy(&self, params: &RuleParams) -> Bitboard {
        if params.capture == Capture::HurtsFirst { self.occupied() & !self.hurt } else { Bitboard::EMPTY }
    }

    /// The pieces of `by` that attack `square` when `occupied` blocks the rays.
    #[inline(always)]
    pub fn attackers<F: Family>(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let params = F::params(self);
        let queens = self.role(Role::Queen);
        // Every attack but a pawn's runs both ways, along reflected and wrapped rays too.
        let reaching = params.pawn_sources(by, square) & self.role(Role::Pawn)
            | params.knight_attacks(square) & self.role(Role::Knight)
            | params.neighbours(square) & self.role(Role::King)
            | params.diagonal_attacks(by, square, occupied) & (self.role(Role::Bishop) | queens)
            | params.orthogonal_attacks(square, occupied) & (self.role(Role::Rook) | queens);
        reaching & self.side(by)
    }

    /// Every square that `color` attacks or defends.
    #[inline(always)]
    pub fn control<F: Family>(&self, color: Color) -> Bitboard {
        let (params, occupied) = (F::params(self), self.occupied());
        let queens = self.pieces(color, Role::Queen);
        let mut reached = params.pawn_attacks(color, self.pieces(color, Role::Pawn));
        for square in self.pieces(color, Role::Knight) {
            reached |= params.knight_attacks(square);
        }
        for square in self.pieces(color, Role::Bishop) | queens {
            reached |= params.diagonal_attacks(color, square, occupied);
        }
        for square in self.pieces(color, Role::Rook) | queens {
            reached |= params.orthogonal_attacks(square, occupied);
        }
        for square in self.pieces(color, Role::King) {
            reached |= params.neighbours(square);
        }
        reached
    }
}

#[inline(always)]
fn piece_code(piece: Piece) -> u8 {
    (piece.role as u8) << 1 | piece.color as u8
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ; {self}", self.rules.spec())
    }
}
