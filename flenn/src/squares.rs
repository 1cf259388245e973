//! Layer 1: what stands on each square, and who controls it, by the attacks of the rules in force.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use flenn_rules::{Bitboard, Color, Family, Params, Position, Role, Set, Square, Word};

/// The officers of one side that have facts of their own. Any more still control their squares.
pub(crate) const MAX_OFFICERS: usize = 24;

/// The role that the net sees as `role`, and the reverse. Where the knight is the only royal it trades places with the
/// king, so that what the net knows about kings applies to it.
#[inline(always)]
pub fn seen_role<F: Family>(position: &Position<F>, role: Role) -> Role {
    let params = position.params();
    let knight_is_king = params.is_royal(Role::Knight) && !params.is_royal(Role::King);
    match role {
        Role::Knight if knight_is_king => Role::King,
        Role::King if knight_is_king => Role::Knight,
        _ => role,
    }
}

/// The piece that the net takes for a side's king: a royal, by preference a king, or else a king that must not be lost.
#[inline(always)]
pub fn main_king<F: Family>(position: &Position<F>, color: Color) -> Option<Square> {
    let royals = position.royals(color);
    if F::ORTHODOX {
        return royals.first();
    }
    ((royals | position.last_of_kind(color)) & position.role(Role::King)).first().or(royals.first())
}

/// The squares that one side attacks or defends.
#[derive(Clone, Copy, Default)]
pub(crate) struct Control<W> {
    /// By `Role as usize`: the squares reached by that role or a lesser one.
    pub up_to: [Bitboard<W>; 7],
    pub twice: Bitboard<W>,
}

impl<W: Word> Control<W> {
    /// Shows `visit` the seen role, the square and the attacks of each of the side's pieces but the pawns.
    #[inline(always)]
    pub fn of<F: Family<Word = W>>(
        position: &Position<F>,
        color: Color,
        mut visit: impl FnMut(Role, Square, Set<F>),
    ) -> Self {
        let (params, mut control) = (position.params(), Self::default());
        // Two pawns that attack one square stand two files apart.
        const ALTERNATE_FILE_PAIRS: Bitboard = Bitboard(0x33_3333_3333_3333_3333_3333_3333_3333);
        let pawns = position.pieces(color, Role::Pawn);
        if !params.pawns_attack_alike() {
            pawns
                .into_iter()
                .for_each(|pawn| control.add(Role::Pawn, position.attacks_from(pawn, position.occupied())));
        } else {
            control.add(Role::Pawn, params.pawn_attacks(color, pawns & ALTERNATE_FILE_PAIRS.fit()));
            control.add(Role::Pawn, params.pawn_attacks(color, pawns & !ALTERNATE_FILE_PAIRS.fit()));
        }
        macro_rules! add {
            ($($role:ident),*) => {$(
                control.up_to[Role::$role as usize] = control.up_to[Role::$role as usize - 1];
                let real = seen_role(position, Role::$role);
                for square in position.pieces(color, real) {
                    let attacks = position.attacks_of(color, real, square);
                    control.add(Role::$role, attacks);
                    visit(Role::$role, square, attacks);
                }
            )*};
        }
        // Unrolled, so that each role's attacks compile to its own lookup.
        add!(Knight, Bishop, Rook, Queen, King);
        control
    }

    #[inline(always)]
    fn add(&mut self, role: Role, attacks: Bitboard<W>) {
        self.twice |= self.up_to[role as usize] & attacks;
        self.up_to[role as usize] |= attacks;
    }

    #[inline(always)]
    pub fn by_pawns(&self) -> Bitboard<W> {
        self.up_to[Role::Pawn as usize]
    }

    #[inline(always)]
    pub fn without_kings(&self) -> Bitboard<W> {
        self.up_to[Role::Queen as usize]
    }

    #[inline(always)]
    pub fn all(&self) -> Bitboard<W> {
        self.up_to[Role::King as usize]
    }

    /// The bits of each square's [`Attackers`].
    #[inline(always)]
    pub fn planes(&self) -> [Bitboard<W>; 4] {
        let [_, pawn, knight, bishop, rook, queen, king] = self.up_to;
        [self.twice, pawn | bishop & !knight | queen & !rook, bishop & !pawn | king & !queen, king & !bishop]
    }
}

/// One side's attackers of one square, in four bits: the least valuable one's role, and whether there is a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attackers(pub u8);

impl Attackers {
    #[inline(always)]
    pub fn on<W: Word>(square: Square, planes: &[Bitboard<W>; 4]) -> Self {
        let bit = |plane: usize| u8::from(planes[plane].contains(square)) << plane;
        Self(bit(0) | bit(1) | bit(2) | bit(3))
    }

    /// As `Role as usize`, or zero.
    #[inline(always)]
    pub fn least(self) -> usize {
        usize::from(self.0 >> 1)
    }

    #[inline(always)]
    pub fn is_double(self) -> bool {
        self.0 & 1 == 1
    }
}

/// For each square, how many more pieces White has on it than Black, counting up to two of each.
pub fn white_control(position: &Position) -> [i8; Square::ALL.len()] {
    let [white, black] = [Color::White, Color::Black].map(|color| Control::of(position, color, |_, _, _| ()));
    let count = |control: &Control<u128>, at: Square| {
        i8::from(control.all().contains(at)) + i8::from(control.twice.contains(at))
    };
    Square::ALL.map(|square| count(&white, square) - count(&black, square))
}

/// A piece that is neither a pawn nor its side's main king.
#[derive(Clone, Copy)]
pub(crate) struct Officer<W> {
    pub square: Square,
    /// As the net sees it.
    pub role: Role,
    /// Its place among its side's officers, which seldom changes from move to move.
    pub slot: u8,
    pub attacks: Bitboard<W>,
    /// The same, as far as a pin to its king allows.
    pub reach: Bitboard<W>,
    /// The enemy's pieces, pawns aside, that it would attack along a straight line if one piece left it.
    pub behind: Bitboard<W>,
}

/// What the facts of one side are found from.
#[derive(Clone, Default)]
pub(crate) struct Side<W> {
    pub control: Control<W>,
    pub king: Option<Square>,
    /// The squares beside the king.
    pub ring: Bitboard<W>,
    pub pinned: Bitboard<W>,
    pub officers: ArrayVec<Officer<W>, MAX_OFFICERS>,
    /// By `Role as usize`: all that the officers of that role reach.
    pub reach: [Bitboard<W>; 7],
    /// A bit for each officer that attacks a square beside the enemy king,
    pub besiegers: u32,
    /// for each that attacks two pieces other than pawns,
    pub forkers: u32,
    /// and for each with a target behind a screen.
    pub xrayers: u32,
}

impl<W: Word> Side<W> {
    /// The officers with these bits.
    #[inline(always)]
    pub fn those(&self, bits: u32) -> impl Iterator<Item = &Officer<W>> {
        Bitboard(u64::from(bits)).into_iter().map(|at| &self.officers[at as usize])
    }

    /// Overwrites this with `color`'s side of `position`.
    #[inline(always)]
    pub fn survey<F: Family<Word = W>>(&mut self, position: &Position<F>, color: Color) {
        let (params, occupied, own) = (position.params(), position.occupied(), position.side(color));
        let (king, pawns) = (main_king(position, color), position.role(Role::Pawn));
        let pinned = match king.filter(|&king| params.rays_are_straight() && position.royals(color).contains(king)) {
            Some(king) => position.slider_blockers(king, !color) & own,
            None => Bitboard::EMPTY,
        };
        let targets = position.side(!color) & !pawns;
        let enemy_ring = main_king(position, !color).map_or(Bitboard::EMPTY, |king| params.neighbours(king));
        let (mut left, mut next, mut bit) = ((own & !pawns).count(), 0, 1u32);
        let (mut all_reach, mut besiegers, mut forkers, mut xrayers) = ([Bitboard::EMPTY; 7], 0, 0, 0);
        let officers = &mut self.officers;
        officers.clear();
        self.control = Control::of(
            position,
            color,
            #[inline(always)]
            |role, square, attacks| {
                let is_king = if F::ORTHODOX { role == Role::King } else { Some(square) == king };
                if is_king || officers.is_full() {
                    return;
                }
                // Each role starts at a slot of its own if there is room, so that a capture moves no other role's.
                let slot = (4 * (role as usize - 2)).min(MAX_OFFICERS.saturating_sub(left)).max(next);
                let pin_line = king.filter(|_| pinned.contains(square)).map(|king| params.pin_line(king, square));
                let beyond = occupied & !attacks;
                let behind = match role {
                    Role::Bishop | Role::Rook | Role::Queen if params.is_fairy() => {
                        position.attacks_from(square, beyond)
                    }
                    Role::Bishop | Role::Rook | Role::Queen => params.straight_attacks(role, square, beyond),
                    _ => Bitboard::EMPTY,
                };
                let (reach, behind) = (attacks & pin_line.unwrap_or(Bitboard::FULL), behind & !attacks & targets);
                officers.push(Officer { square, role, slot: slot as u8, attacks, reach, behind });
                all_reach[role as usize] |= reach;
                besiegers |= select_unpredictable(attacks.intersects(enemy_ring), bit, 0);
                forkers |= select_unpredictable((attacks & targets).more_than_one(), bit, 0);
                xrayers |= select_unpredictable(behind.any(), bit, 0);
                (left, next, bit) = (left - 1, slot + 1, bit << 1);
            },
        );
        (self.reach, self.besiegers, self.forkers, self.xrayers) = (all_reach, besiegers, forkers, xrayers);
        (self.king, self.pinned) = (king, pinned);
        self.ring = king.map_or(Bitboard::EMPTY, |king| params.neighbours(king));
    }
}

/// The whole files of `squares`.
#[inline(always)]
pub(crate) fn files_of<F: Family>(params: Params<F>, squares: Set<F>) -> Set<F> {
    if params.is_fairy() && F::Word::IS_WIDE {
        return squares | params.ahead_of(Color::White, squares) | params.ahead_of(Color::Black, squares);
    }
    let files = [8, 16, 32].into_iter().fold(squares.fit::<u64>().0, |bits, by| bits | bits.rotate_left(by));
    params.board() & Bitboard(files).fit()
}
