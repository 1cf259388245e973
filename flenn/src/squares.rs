//! Layer 1: who stands on each square, who controls it, and how much it matters.
//!
//! A square's node is true when the mover controls it twice and the opponent not at all, and false the other way
//! round. Its importance is learned for each place of each king.

use flenn_rules::{Bitboard, Color, Family, Position, Role, Square};

use crate::lanes::Bytes;

/// One bucket for each queenside square of the king, with and without an enemy queen.
pub(crate) const KING_BUCKETS: usize = 64;
/// A square's control runs from minus this to this.
pub const FULL_CONTROL: i16 = 2;

/// The role that the net sees as `role`, and the reverse. Where the knight is the only royal it trades places with the
/// king, so that what the net knows about kings applies to it.
#[inline(always)]
pub fn seen_role<F: Family>(position: &Position, role: Role) -> Role {
    match role {
        Role::Knight if knight_is_king::<F>(position) => Role::King,
        Role::King if knight_is_king::<F>(position) => Role::Knight,
        _ => role,
    }
}

#[inline(always)]
fn knight_is_king<F: Family>(position: &Position) -> bool {
    let params = F::params(position);
    params.is_royal_role(Role::Knight) && !params.is_royal_role(Role::King)
}

/// [`Position::piece_codes`], in the roles that the net sees.
#[inline(always)]
pub(crate) fn presence<F: Family>(position: &Position) -> Bytes {
    let mut codes = Bytes(*position.piece_codes());
    if knight_is_king::<F>(position) {
        for square in position.role(Role::Knight) | position.role(Role::King) {
            codes.0[square.to_usize()] ^= (Role::Knight as u8 ^ Role::King as u8) << 1;
        }
    }
    codes
}

/// The piece that the net takes for a side's king: a royal, by preference a king, or else a king that must not be lost.
#[inline(always)]
pub(crate) fn main_king<F: Family>(position: &Position, color: Color) -> Option<Square> {
    let royals = position.royals(color);
    if F::ORTHODOX {
        return royals.first();
    }
    ((royals | position.last_of_kind::<F>(color)) & position.role(Role::King)).first().or(royals.first())
}

/// How one side sees the board: from its own end, and mirrored so that its main king is on the queenside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View {
    /// XORed with a square's number.
    pub flip: u8,
    /// The row of the importance table.
    pub king_bucket: u8,
}

impl View {
    #[inline(always)]
    pub fn of<F: Family>(position: &Position, color: Color) -> Self {
        let upright = color.fold_wb(0, 56);
        let royal = main_king::<F>(position, color).map_or(Square::E1 as u8, |square| square as u8 ^ upright);
        let mirror = if royal & 4 == 0 { 0 } else { 7 };
        let royal = royal ^ mirror;
        let faces_queen = position.pieces(!color, Role::Queen).any();
        Self { flip: upright | mirror, king_bucket: u8::from(faces_queen) * 32 + royal / 8 * 4 + royal % 4 }
    }
}

/// The squares that one side attacks or defends.
#[derive(Clone, Copy, Default)]
pub(crate) struct Control {
    /// By `Role as usize`: the squares reached by that role or a lesser one.
    pub up_to: [Bitboard; 7],
    pub twice: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn all(&self) -> Bitboard {
        self.up_to[Role::King as usize]
    }

    /// Adds the attacks of one piece, or of pawns that do not overlap. Roles must come in rising order.
    #[inline(always)]
    pub fn add(&mut self, role: Role, attacks: Bitboard) {
        self.twice |= self.up_to[role as usize] & attacks;
        self.up_to[role as usize] |= attacks;
    }

    /// The bits of each square's [`Attackers`].
    #[inline(always)]
    pub fn planes(&self) -> [Bitboard; 4] {
        let [_, pawn, knight, bishop, rook, queen, king] = self.up_to;
        [self.twice, pawn | bishop & !knight | queen & !rook, bishop & !pawn | king & !queen, king & !bishop]
    }
}

/// One side's attackers of one square, in four bits: the least valuable one, and whether there is a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attackers(pub u8);

impl Attackers {
    /// The least valuable of them.
    pub fn least(self) -> Option<Role> {
        Role::try_from(self.0 >> 1).ok()
    }

    /// Whether there are two or more.
    #[inline(always)]
    pub fn is_double(self) -> bool {
        self.0 & 1 == 1
    }

    /// How many there are, up to two.
    #[inline(always)]
    pub fn strength(self) -> i16 {
        i16::from(self.0 != 0) + i16::from(self.is_double())
    }
}

/// White's control of a square less Black's, from its contact byte.
#[inline(always)]
pub fn white_control(contact: u8) -> i16 {
    Attackers(contact & 15).strength() - Attackers(contact >> 4).strength()
}

/// A contact byte with the attackers of `color` in its low four bits.
#[inline(always)]
pub(crate) fn contact_for(color: Color, contact: u8) -> u8 {
    contact.rotate_left(color.fold_wb(0, 4))
}
