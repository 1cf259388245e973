//! The state of a game at one moment, and questions about it.

use bytemuck::Zeroable;
use shakmaty::{Color, Piece, Role};

use crate::{Bitboard, Square};

use crate::fairy::play::FairyState;
use crate::families::{Family, General, Set};
use crate::piece::KindSet;
use crate::zobrist::piece_key;
use crate::{Kind, Move, MoveKind, Outcome, Params, Rules, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EnPassant {
    pub skipped: Square,
    pub pawn: Square,
}

/// A playable position under fixed rules. It displays as its FEN.
///
/// Hot loops [`cast`](Position::cast) it to the fastest [`Family`] for its game.
#[derive(Clone, Copy)]
pub struct Position<F: Family = General> {
    /// By square: [`Kind::code`], or zero.
    pub(crate) codes: <F::Word as Word>::BySquare,
    pub(crate) by_role: [Set<F>; 6],
    pub(crate) by_color: [Set<F>; 2],
    pub(crate) royals: Set<F>,
    pub(crate) hurt: Set<F>,
    /// Pieces that go back to a pocket as pawns; empty in games without pockets.
    pub(crate) promoted: Set<F>,
    pub(crate) castling_rooks: Set<F>,
    /// The pieces that attack the mover's royals while it is in check.
    pub(crate) checkers: Set<F>,
    /// By colour and [`Kind::number`].
    pub(crate) pockets: [F::ByKind; 2],
    pub(crate) fairy: FairyState<F>,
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

impl<F: Family> Position<F> {
    pub(crate) fn empty(rules: &'static Rules) -> Self {
        Self {
            codes: Zeroable::zeroed(),
            by_role: [Set::<F>::EMPTY; 6],
            by_color: [Set::<F>::EMPTY; 2],
            royals: Set::<F>::EMPTY,
            hurt: Set::<F>::EMPTY,
            promoted: Set::<F>::EMPTY,
            castling_rooks: Set::<F>::EMPTY,
            checkers: Set::<F>::EMPTY,
            pockets: [Zeroable::zeroed(); 2],
            fairy: FairyState::default(),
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

    /// The same position in another family, which must include its game.
    #[inline]
    pub fn cast<G: Family>(&self) -> Position<G> {
        fn copied<T: Zeroable + AsMut<[u8]>>(bytes: &[u8]) -> T {
            let mut copy = T::zeroed();
            let length = bytes.len().min(copy.as_mut().len());
            copy.as_mut()[..length].copy_from_slice(&bytes[..length]);
            copy
        }
        Position {
            codes: copied(self.codes.as_ref()),
            by_role: self.by_role.map(Bitboard::fit),
            by_color: self.by_color.map(Bitboard::fit),
            royals: self.royals.fit(),
            hurt: self.hurt.fit(),
            promoted: self.promoted.fit(),
            castling_rooks: self.castling_rooks.fit(),
            checkers: self.checkers.fit(),
            pockets: [copied(self.pockets[0].as_ref()), copied(self.pockets[1].as_ref())],
            fairy: self.fairy.fit(),
            hash: self.hash,
            pawn_key: self.pawn_key,
            piece_keys: self.piece_keys,
            rules: self.rules,
            move_number: self.move_number,
            quiet_half_moves: self.quiet_half_moves,
            castlers: self.castlers,
            en_passant: self.en_passant,
            checks_given: self.checks_given,
            transfer_spent: self.transfer_spent,
            verdict: self.verdict,
            turn: self.turn,
            mid_turn: self.mid_turn,
            is_compelled: self.is_compelled,
        }
    }

    #[inline(always)]
    fn toggle<const N: usize>(&mut self, code: u8, squares: [Square; N]) {
        let (mut set, mut key, role) = (Set::<F>::EMPTY, 0, Kind::numbered(u32::from(code) >> 1).role());
        for square in squares {
            set ^= square;
            key ^= piece_key::<F>(code, square);
        }
        self.by_role[role as usize - 1] ^= set;
        self.by_color[usize::from(code & 1)] ^= set;
        let pawn_key = if role == Role::Pawn { key } else { 0 };
        self.pawn_key ^= pawn_key;
        self.piece_keys[usize::from(code & 1)] ^= key ^ pawn_key;
    }

    #[inline(always)]
    fn set_code(&mut self, square: Square, code: u8) {
        self.codes.as_mut()[square as usize % F::Word::SQUARES] = code;
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, code: u8, square: Square) {
        self.toggle(code, [square]);
        self.set_code(square, code);
    }

    /// Removes any piece on `square`, and returns its code.
    #[inline(always)]
    pub(crate) fn lift(&mut self, square: Square) -> u8 {
        let code = self.code_at(square);
        if code != 0 {
            self.toggle(code, [square]);
            self.set_code(square, 0);
        }
        code
    }

    /// `to` must be empty, or else be `from`.
    #[inline(always)]
    pub(crate) fn shift(&mut self, from: Square, to: Square) {
        let code = self.code_at(from);
        self.toggle(code, [from, to]);
        self.set_code(from, 0);
        self.set_code(to, code);
    }

    /// The parameters of the rules in force.
    #[inline(always)]
    pub fn params(&self) -> Params<F> {
        Params::of(self.rules)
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

    /// Twice the [`Kind::number`] of the piece on `square` plus its colour, or zero where it is empty.
    #[inline(always)]
    pub fn code_at(&self, square: Square) -> u8 {
        self.codes.as_ref()[square as usize % F::Word::SQUARES]
    }

    /// The kind of piece on `square`.
    #[inline(always)]
    pub fn kind_at(&self, square: Square) -> Option<Kind> {
        (self.code_at(square) != 0).then(|| self.kind_on(square))
    }

    /// [`Position::kind_at`] for a square that is occupied.
    #[inline(always)]
    pub fn kind_on(&self, square: Square) -> Kind {
        Kind::numbered(u32::from(self.code_at(square)) >> 1)
    }

    /// The role of the piece on `square`.
    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.kind_at(square).map(Kind::role)
    }

    /// The colour and the role of the piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.role_at(square).map(|role| role.of(self.color_on(square)))
    }

    /// What the game calls a kind of piece.
    pub fn name_of(&self, kind: Kind) -> &'static str {
        &self.rules.piece(kind).name
    }

    /// The same for the piece on `square`.
    pub fn name_at(&self, square: Square) -> Option<&'static str> {
        self.kind_at(square).map(|kind| self.name_of(kind))
    }

    /// One side's pieces of exactly one kind.
    pub fn of_kind(&self, color: Color, kind: Kind) -> Set<F> {
        self.of_kinds(color, KindSet::NONE.with(kind))
    }

    /// The colour of the piece on a square that is occupied.
    #[inline(always)]
    pub fn color_on(&self, square: Square) -> Color {
        Color::from_white(self.code_at(square) & 1 == 1)
    }

    /// What the piece on a square that is occupied attacks, when `occupied` and any walls block its rays.
    #[inline(always)]
    pub fn attacks_from(&self, square: Square, occupied: Set<F>) -> Set<F> {
        self.params().attacks(self.color_on(square), self.kind_on(square), square, occupied | self.walls())
    }

    /// [`Position::attacks_from`], for a caller that knows the piece's colour and role.
    #[doc(hidden)]
    #[inline(always)]
    pub fn attacks_of(&self, color: Color, role: Role, square: Square) -> Set<F> {
        match self.params().is_fairy() {
            true => self.attacks_from(square, self.occupied()),
            false => self.params().attacks(color, role, square, self.occupied()),
        }
    }

    /// What `color` attacks or defends with its pieces of one role.
    #[doc(hidden)]
    #[inline(always)]
    pub fn control_by(&self, color: Color, role: Role) -> Set<F> {
        let (pieces, mut reached) = (self.pieces(color, role), Set::<F>::EMPTY);
        if role == Role::Pawn && self.params().pawns_attack_alike() {
            return self.params().pawn_attacks(color, pieces);
        }
        for square in pieces {
            reached |= self.attacks_of(color, role, square);
        }
        reached
    }

    /// The squares that no piece may enter or pass, such as that of the duck.
    #[inline(always)]
    pub fn walls(&self) -> Set<F> {
        self.fairy.walls.get()
    }

    /// The squares of the board that hold neither a piece nor a wall.
    #[inline(always)]
    pub fn vacant(&self) -> Set<F> {
        self.params().board() & !self.occupied() & !self.walls()
    }

    /// One side's pieces of these kinds.
    #[inline(always)]
    pub(crate) fn of_kinds(&self, color: Color, kinds: KindSet) -> Set<F> {
        let of_role = |role: Role| self.role(role).only_if(!kinds.in_role(role).is_empty());
        let similar = Role::ALL.into_iter().fold(Set::<F>::EMPTY, |all, role| all | of_role(role)) & self.side(color);
        if self.params().is_fairy() {
            similar.into_iter().filter(|&at| kinds.contains(self.kind_on(at))).collect()
        } else {
            similar
        }
    }

    /// One side's pieces of `kind`, with the promoted ones that count as it.
    #[inline(always)]
    pub fn like(&self, color: Color, kind: Kind) -> Set<F> {
        match self.params().army() {
            Some(army) if !army.whole_roles.contains(kind) => self.of_alike(color, army.alike[kind.number()]),
            _ => self.pieces(color, kind.role()),
        }
    }

    #[inline(always)]
    fn of_alike(&self, color: Color, kinds: KindSet) -> Set<F> {
        if kinds.is_empty() { Set::<F>::EMPTY } else { self.of_kinds(color, kinds) }
    }

    /// Every occupied square.
    #[inline(always)]
    pub fn occupied(&self) -> Set<F> {
        self.by_color[0] | self.by_color[1]
    }

    /// One side's pieces.
    #[inline(always)]
    pub fn side(&self, color: Color) -> Set<F> {
        self.by_color[color as usize]
    }

    /// Both sides' pieces of one role.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Set<F> {
        self.by_role[role as usize - 1]
    }

    /// One side's pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Set<F> {
        self.side(color) & self.role(role)
    }

    /// One side's royals.
    #[inline(always)]
    pub fn royals(&self, color: Color) -> Set<F> {
        self.royals & self.side(color)
    }

    /// A side's pieces other than pawns and royals.
    pub fn officers(&self, color: Color) -> Set<F> {
        self.side(color) & !self.role(Role::Pawn) & !self.royals
    }

    /// The pieces that have one hit point left.
    #[inline(always)]
    pub fn hurt(&self) -> Set<F> {
        self.hurt
    }

    /// The rooks that keep the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Set<F> {
        self.castling_rooks
    }

    /// The square that a pawn has just skipped, if it can be taken there.
    #[inline(always)]
    pub fn en_passant_square(&self) -> Option<Square> {
        self.en_passant.map(|ep| ep.skipped)
    }

    /// How many pieces of `kind` a side holds in its pocket.
    #[inline(always)]
    pub fn held(&self, color: Color, kind: Kind) -> u8 {
        let pocket = self.pockets[color as usize].as_ref();
        pocket[kind.number() % pocket.len()]
    }

    /// The same for all kinds with one role.
    #[inline(always)]
    pub fn pocket(&self, color: Color, role: Role) -> u8 {
        self.pockets[color as usize].as_ref().as_chunks::<8>().0.iter().map(|kinds| kinds[role as usize]).sum()
    }

    /// How many pieces a side holds in its pocket.
    #[inline(always)]
    pub fn pocket_size(&self, color: Color) -> usize {
        if self.params().has_drops() { self.pockets[color as usize].as_ref().iter().sum::<u8>().into() } else { 0 }
    }

    /// The checks that a side has given, in games that count them.
    #[inline(always)]
    pub fn checks_given(&self, color: Color) -> u8 {
        self.checks_given[color as usize]
    }

    /// Whether a side has yet to use its one transfer of royalty.
    #[inline(always)]
    pub fn has_transfer(&self, color: Color) -> bool {
        self.params().transfers && !self.transfer_spent[color as usize]
    }

    /// [`Move::from`], with no test for a drop in a family that has none.
    #[doc(hidden)]
    #[inline(always)]
    pub fn origin(&self, mv: Move) -> Square {
        let mv = mv.fit::<F>();
        if self.params().has_drops() { mv.from() } else { mv.origin_on_board() }
    }

    /// The piece that `mv` moves or drops, as in [`Position::code_at`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn moved_code(&self, mv: Move) -> u8 {
        if self.params().has_drops()
            && let MoveKind::Drop(kind) = mv.kind()
        {
            return kind.code(self.turn);
        }
        self.code_at(mv.fit::<F>().origin_on_board())
    }

    /// The kind of piece that `mv` moves or drops.
    #[inline(always)]
    pub fn moved_kind(&self, mv: Move) -> Kind {
        Kind::numbered(u32::from(self.moved_code(mv)) >> 1)
    }

    /// The role of that piece.
    #[inline(always)]
    pub fn moved_role(&self, mv: Move) -> Role {
        self.moved_kind(mv).role()
    }

    /// What that piece is once it has arrived.
    #[inline(always)]
    pub fn arriving_kind(&self, mv: Move) -> Kind {
        match (mv.kind(), self.params().army()) {
            (MoveKind::Promotion(kind), _) => kind,
            (MoveKind::Flip, Some(army)) => army.piece(self.moved_kind(mv)).other_side.unwrap_or(self.moved_kind(mv)),
            _ => self.moved_kind(mv),
        }
    }

    /// The square of the piece that `mv` captures or hits.
    #[inline(always)]
    pub fn victim_square(&self, mv: Move) -> Option<Square> {
        let mv = mv.fit::<F>();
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
        self.side(!self.turn).contains(mv.fit::<F>().to()) | mv.is_noisy_by_kind()
    }

    /// This position with `color` to move, for asking what it threatens. `None` if the other side is to move and in check.
    pub fn with_turn(&self, color: Color) -> Option<Self> {
        if self.turn == color {
            return Some(*self);
        }
        // In mid-turn the waiting side may already be in check.
        let checkers = self.checkers_of(color);
        (!self.in_check()).then(|| Self { mid_turn: false, checkers, ..*self }.after_pass())
    }

    /// The pieces that a capture would only hurt.
    #[inline(always)]
    pub(crate) fn sturdy(&self) -> Set<F> {
        if self.params().has_hit_points() { self.occupied() & !self.hurt } else { Set::<F>::EMPTY }
    }

    /// The pieces of `by` that attack `square` when `occupied` blocks the rays.
    #[inline(always)]
    pub fn attackers(&self, square: Square, by: Color, occupied: Set<F>) -> Set<F> {
        let params = self.params();
        if let Some(army) = params.army() {
            return self.fairy_attackers(army, square, by, occupied);
        }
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
    pub fn control(&self, color: Color) -> Set<F> {
        let (params, occupied) = (self.params(), self.occupied());
        if params.is_fairy() {
            return self
                .side(color)
                .into_iter()
                .fold(Set::<F>::EMPTY, |all, from| all | self.attacks_from(from, occupied));
        }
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

impl<F: Family> std::fmt::Debug for Position<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ; {}", self.rules.spec(), self.cast::<General>())
    }
}

const _: () = assert!(size_of::<Position<crate::Orthodox>>() <= 256, "a larger position is copied by a call");
