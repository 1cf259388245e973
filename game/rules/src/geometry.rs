//! Which squares a piece attacks, on a flat, reflecting or wrapped board.

use std::marker::PhantomData;
use std::ops::Deref;

use shakmaty::{Color, Role};

use crate::board::bent_lines::{OFF_ALL_EDGES, OFF_FILES, WRAPPED, around_rank, follow};
use crate::board::lines;
use crate::fairy::army::Army;
use crate::fairy::extras::Extras;
use crate::families::{Family, General, Set};
use crate::params::{Bounce, PawnStyle, RuleParams, of_side};
use crate::{Bitboard, File, Kind, Rank, Rules, Square, Word};

/// The rules as one family sees them, with its sets of squares.
#[derive(Clone, Copy)]
pub struct Params<F = General>(&'static Rules, PhantomData<F>);

impl<F: Family> Deref for Params<F> {
    type Target = RuleParams;

    #[inline(always)]
    fn deref(&self) -> &RuleParams {
        F::params(self.0)
    }
}

#[inline(always)]
fn narrow<W: Word>(squares: u64) -> Bitboard<W> {
    Bitboard(squares).fit()
}

/// The files up to the eighth, which are eight squares to a rank.
const MAIN: u128 = (1 << Square::I1 as u32) - 1;

/// The steps by which eight bits that lie eight apart come to lie four apart: a shift, and the bits in use before it.
const SQUEEZES: [(u32, u64); 3] = [(4, 0x0101_0101_0101_0101), (8, 0x0011_0011_0011_0011), (16, 0x1111_0000_1111)];

#[inline(always)]
fn h_file_to_i_file(squares: Bitboard) -> Bitboard {
    let squeeze = |bits: u64, &(shift, used): &(u32, u64)| bits & used | (bits & used) >> shift;
    let (low, high) = (SQUEEZES.iter().fold(squares.0 as u64 >> 7, squeeze), (squares.0 >> 71) as u64);
    Bitboard(u128::from(low & 0x1111_1111 | (high & 1 | high >> 4 & 0x10) << 32) << Square::I1 as u32)
}

#[inline(always)]
fn i_file_to_h_file(squares: Bitboard) -> Bitboard {
    let spread = |bits: u64, &(shift, used): &(u32, u64)| (bits | bits << shift) & used;
    let side = (squares.0 >> Square::I1 as u32) as u64;
    let (low, high) = (SQUEEZES.iter().rev().fold(side & 0x1111_1111, spread), side >> 32 & 1 | side >> 28 & 0x100);
    Bitboard(u128::from(low << 7) | u128::from(high << 7) << 64)
}

fn between_on_any_board(a: Square, b: Square) -> Bitboard {
    let (files, ranks) = (b.file() as i32 - a.file() as i32, b.rank() as i32 - a.rank() as i32);
    if files == 0 || ranks == 0 {
        // Along a rank or a file the squares' numbers rise.
        let span = u128::MAX << a as u32 ^ u128::MAX << b as u32;
        let line = if files == 0 { Bitboard::from(a.file()) } else { a.rank().into() };
        return line & Bitboard(span & span.wrapping_sub(1));
    }
    let square = |steps: i32| {
        let (file, rank) = (a.file() as i32 + steps * files.signum(), a.rank() as i32 + steps * ranks.signum());
        Square::from_coords(File::new(file as u32), Rank::new(rank as u32))
    };
    (1..if files.abs() == ranks.abs() { files.abs() } else { 0 }).map(square).collect()
}

impl<F: Family> Params<F> {
    #[inline(always)]
    pub(crate) fn of(rules: &'static Rules) -> Self {
        Self(rules, PhantomData)
    }

    /// Whether the game has more than the board and the pieces of chess.
    #[inline(always)]
    pub fn is_fairy(self) -> bool {
        F::is_fairy(self.0)
    }

    /// Whether the board may be larger than eight by eight.
    #[inline(always)]
    fn is_large(self) -> bool {
        F::Word::IS_WIDE && self.is_fairy()
    }

    /// The pieces' tables, in a fairy game.
    #[inline(always)]
    pub(crate) fn army(self) -> Option<&'static Army> {
        self.is_fairy().then_some(&self.0.army)
    }

    #[inline(always)]
    pub(crate) fn extras(self) -> &'static Extras {
        if self.is_fairy() { &self.0.params.extras } else { &Extras::NONE }
    }

    /// The board's size, which is a constant in most families.
    #[inline(always)]
    pub fn size(self) -> &'static crate::Size {
        if self.is_fairy() { &self.0.params.size } else { &crate::Size::CHESS }
    }

    /// Every square of the board.
    #[inline(always)]
    pub fn board(self) -> Set<F> {
        self.size().squares().fit()
    }

    /// The squares on which `color` may drop a piece.
    #[inline(always)]
    pub fn drop_squares(self, color: Color) -> Set<F> {
        of_side(self.drop_on, color).fit()
    }

    /// The squares on which a pawn of `color` promotes.
    #[inline(always)]
    pub fn promotion_squares(self, color: Color) -> Set<F> {
        of_side(self.promotion_on, color).fit()
    }

    /// The squares on which a piece of either side wins the game; empty in most games.
    #[inline(always)]
    pub fn goal_squares(self) -> Set<F> {
        (self.goals[0] | self.goals[1]).fit()
    }

    /// The squares on which a royal of `color` wins the game.
    #[inline(always)]
    pub fn royal_goal(self, color: Color) -> Set<F> {
        of_side(self.goals, color).fit().only_if(of_side(self.goal_roles, color).is_empty())
    }

    /// `squares` moved one rank towards the far side for `color`.
    #[inline(always)]
    pub fn forward(self, color: Color, squares: Set<F>) -> Set<F> {
        if !self.is_large() {
            let Bitboard::<u64>(squares) = squares.fit();
            return self.board() & narrow(if color.is_white() { squares << 8 } else { squares >> 8 });
        }
        let (main, side) = (squares.0.wide() & MAIN, squares.0.wide() & !MAIN);
        let (main, side) = if color.is_white() { (main << 8, side << 4) } else { (main >> 8, side >> 4) };
        Bitboard(main & MAIN | side & !MAIN).fit() & self.board()
    }

    /// The file and the rank of the like square in chess, which is the same one unless the board is another.
    #[inline(always)]
    pub fn as_in_chess(self, square: Square) -> (usize, usize) {
        let like = self.army().map_or(square as usize, |army| army.like_in_chess[square as usize].into());
        (like % 8, like / 8 % 8)
    }

    /// The ranks from `first` to `last`, as `color` counts them from zero in chess, or the like ones of another board.
    #[inline(always)]
    pub fn ranks_like(self, color: Color, first: usize, last: usize) -> Set<F> {
        let (first, last) = if color.is_white() { (first, last) } else { (7 - last, 7 - first) };
        match self.army() {
            Some(army) => (army.ranks_below[last + 1] & !army.ranks_below[first]).fit(),
            None => narrow(u64::MAX << (8 * first) & u64::MAX >> (8 * (7 - last))),
        }
    }

    /// Whether a pawn can promote to a piece that is worth a rook.
    #[inline(always)]
    pub fn promotions_decide(self, color: Color) -> bool {
        let is_strong =
            |army: &Army| of_side(self.promotions, color).iter().any(|kind| army.values[kind.number()] >= 400);
        self.army().is_none_or(|army| is_strong(army) && !of_side(self.extras().pawns, color).is_empty())
    }

    /// The squares on the files of `squares` that lie ahead of them, as `color` sees it.
    #[inline(always)]
    pub fn ahead_of(self, color: Color, squares: Set<F>) -> Set<F> {
        let first = self.forward(color, squares);
        if !self.is_large() {
            let fill = |all: u64, by: u32| all | if color.is_white() { all << by } else { all >> by };
            return self.board() & narrow([8, 16, 32].into_iter().fold(first.fit::<u64>().0, fill));
        }
        let fill = |all: u128, by: u32| all | if color.is_white() { all << by } else { all >> by };
        let main = [8, 16, 32, 64].into_iter().fold(first.0.wide() & MAIN, fill) & MAIN;
        let side = [4, 8, 16, 32].into_iter().fold(first.0.wide() & !MAIN, fill) & !MAIN;
        Bitboard(main | side).fit() & self.board()
    }

    /// `squares` moved one rank back, but never onto the first rank.
    #[inline(always)]
    pub(crate) fn backward(self, color: Color, squares: Set<F>) -> Set<F> {
        self.forward(!color, squares).without(self.size().relative(color, Rank::First))
    }

    /// `squares` moved by `files`, which is -1, 0 or 1.
    #[inline(always)]
    pub(crate) fn sideways(self, squares: Set<F>, files: i32) -> Set<F> {
        if self.is_fairy() && files != 0 {
            return self.sideways_on_any_board(squares.fit(), files).fit();
        }
        let [Bitboard::<u64>(all), a_file, h_file] = [squares.fit(), File::A.into(), File::H.into()];
        let (inside, around) = match files {
            0 => return squares,
            1 => ((all & !h_file.0) << 1, (all & h_file.0) >> 7),
            _ => ((all & !a_file.0) >> 1, (all & a_file.0) << 7),
        };
        narrow(if self.wraps { inside | around } else { inside })
    }

    #[inline(always)]
    fn sideways_on_any_board(self, squares: Bitboard, files: i32) -> Bitboard {
        // The next number is on another rank at the board's edge, and between the eighth file and the ninth.
        let mut moved = match files {
            1 => Bitboard(squares.without(File::H).without(File::L).0 << 1),
            _ => Bitboard(squares.without(File::A).without(File::I).0 >> 1),
        };
        if F::Word::IS_WIDE && self.size().files().len() > 8 {
            moved |= if files > 0 { h_file_to_i_file(squares) } else { i_file_to_h_file(squares) };
        }
        if self.wraps {
            moved |= self.around_the_edge(squares, files);
        }
        moved & self.size().squares()
    }

    #[inline(never)]
    fn around_the_edge(self, squares: Bitboard, files: i32) -> Bitboard {
        let edges = [File::A, File::new(self.size().files().len() as u32 - 1)];
        let [from, to] = if files > 0 { [edges[1], edges[0]] } else { edges };
        (squares & from).into_iter().map(|at| Square::from_coords(to, at.rank())).collect()
    }

    /// The squares between two that are on one rank, file or diagonal of the flat board.
    #[inline(always)]
    pub fn between(self, a: Square, b: Square) -> Set<F> {
        if !self.is_large() || a.max(b) <= Square::H8 {
            return narrow(lines::between(a, b));
        }
        between_on_any_board(a, b).fit()
    }

    /// The line on which a piece on `pinned` stays between `royal` and its attacker, or more of it.
    #[inline(always)]
    pub fn pin_line(self, royal: Square, pinned: Square) -> Set<F> {
        if !self.is_fairy() {
            return narrow(lines::joining(royal, pinned));
        }
        let [files, ranks] =
            [pinned.file() as i32 - royal.file() as i32, pinned.rank() as i32 - royal.rank() as i32].map(i32::signum);
        (1..12)
            .map_while(|steps| {
                self.size().square(royal.file() as i32 + steps * files, royal.rank() as i32 + steps * ranks)
            })
            .collect()
    }

    /// The square that a double step skips. It may be diagonal, and may wrap.
    #[inline]
    pub(crate) fn halfway(self, from: Square, to: Square) -> Option<Square> {
        let (width, ranks) = (self.size().files().len() as i32, to.rank() as i32 - from.rank() as i32);
        let is_at = |files: &i32| {
            to.file() as i32
                == if self.wraps {
                    (from.file() as i32 + 2 * files).rem_euclid(width)
                } else {
                    from.file() as i32 + 2 * files
                }
        };
        let files = [0, 1, -1].into_iter().find(is_at).filter(|_| ranks.abs() == 2 || ranks == 0)?;
        self.size().square((from.file() as i32 + files).rem_euclid(width), from.rank() as i32 + ranks / 2)
    }

    /// The squares to the left and right of `squares`.
    #[inline(always)]
    pub fn beside(self, squares: Set<F>) -> Set<F> {
        self.sideways(squares, 1) | self.sideways(squares, -1)
    }

    /// How many files lie between two squares, the shorter way round.
    #[inline(always)]
    pub fn file_distance(self, a: Square, b: Square) -> u32 {
        let flat = a.fit::<F::Word>().file().distance(b.fit::<F::Word>().file());
        if self.wraps { flat.min(flat.abs_diff(self.size().files().len() as u32)) } else { flat }
    }

    /// How many steps a king needs from one square to another on an empty board.
    #[inline(always)]
    pub fn distance(self, a: Square, b: Square) -> u32 {
        self.file_distance(a, b).max(a.fit::<F::Word>().rank().distance(b.fit::<F::Word>().rank()))
    }

    /// Whether all pawns step and capture in the directions of chess, and so keep to their files.
    #[inline(always)]
    pub fn pawns_keep_to_files(self) -> bool {
        self.pawns == [PawnStyle::Orthodox; 2]
            && self.extra_steps == RuleParams::CHESS.extra_steps
            && self.army().is_none_or(|army| army.has_only_chess_pawns)
    }

    /// Whether [`Params::pawn_attacks`] is right for every piece that has the role of a pawn.
    #[inline(always)]
    pub fn pawns_attack_alike(self) -> bool {
        self.army().is_none_or(|army| army.pawns_attack_alike)
    }

    /// Whether every piece with this role is worth what the piece of chess is.
    #[inline(always)]
    pub fn has_usual_value(self, role: Role) -> bool {
        self.army().is_none_or(|army| army.whole_roles.contains(role))
    }

    /// Whether every ray is a straight line on the flat board.
    #[inline(always)]
    pub fn rays_are_straight(self) -> bool {
        !self.wraps && self.bounce == [Bounce::Never; 2]
    }

    /// The squares that `pawns` of `color` attack ahead of them; only these captures can be made en passant.
    #[inline(always)]
    pub(crate) fn pawn_attacks_ahead(self, style_of: Color, towards: Color, pawns: Set<F>) -> Set<F> {
        let ahead = self.forward(towards, pawns);
        if of_side(self.pawns, style_of) == PawnStyle::Orthodox { self.beside(ahead) } else { ahead }
    }

    #[inline(always)]
    fn pawn_attacks_towards(self, style_of: Color, towards: Color, pawns: Set<F>) -> Set<F> {
        let ahead = self.pawn_attacks_ahead(style_of, towards, pawns);
        if of_side(self.pawns, style_of) == PawnStyle::BerolinaSideways { ahead | self.beside(pawns) } else { ahead }
    }

    /// The squares that `pawns` of `color` attack.
    #[inline(always)]
    pub fn pawn_attacks(self, color: Color, pawns: Set<F>) -> Set<F> {
        self.pawn_attacks_towards(color, color, pawns)
    }

    /// The squares that `pawns` of `color` reach by one step forward on an empty board.
    #[inline(always)]
    pub fn pawn_steps(self, color: Color, pawns: Set<F>) -> Set<F> {
        let ahead = self.forward(color, pawns);
        match of_side(self.pawns, color) {
            PawnStyle::Orthodox if of_side(self.extra_steps, color).diagonal => ahead | self.beside(ahead),
            PawnStyle::Orthodox => ahead,
            _ => self.beside(ahead),
        }
    }

    /// The squares that `pawns` of `color` reach by one step in any direction on an empty board.
    pub fn pawn_steps_any_way(self, color: Color, pawns: Set<F>) -> Set<F> {
        let extra = of_side(self.extra_steps, color);
        let only_if = |allowed: bool, squares: Set<F>| if allowed { squares } else { Set::<F>::EMPTY };
        self.pawn_steps(color, pawns)
            | only_if(extra.sideways, self.beside(pawns))
            | only_if(extra.backward, self.backward(color, pawns))
    }

    /// The squares that `pawns` of `color` reach by a double step over a square of `open`.
    pub fn pawn_double_steps(self, color: Color, pawns: Set<F>, open: Set<F>) -> Set<F> {
        let directions: &[i32] = if of_side(self.pawns, color).is_orthodox() { &[0] } else { &[-1, 1] };
        let step = |squares: Set<F>, files: i32| self.sideways(self.forward(color, squares), files);
        let pawns = pawns & of_side(self.double_step_from, color).fit::<F::Word>();
        directions.iter().fold(Set::<F>::EMPTY, |all, &files| all | step(step(pawns, files) & open, files))
    }

    /// The squares from which a pawn of `color` would attack `square`.
    #[inline(always)]
    pub fn pawn_sources(self, color: Color, square: Square) -> Set<F> {
        if !self.wraps && !self.is_fairy() && of_side(self.pawns, color) == PawnStyle::Orthodox {
            return narrow(lines::pawn(color.is_black(), square));
        }
        self.pawn_attacks_towards(color, !color, square.into())
    }

    #[inline(always)]
    pub(crate) fn knight_attacks(self, square: Square) -> Set<F> {
        if !self.wraps {
            return narrow(lines::knight(square));
        }
        let one = self.beside(square.into());
        let [Bitboard::<u64>(one), Bitboard(two)] = [one.fit(), self.beside(one).without(square).fit()];
        narrow(one << 16 | one >> 16 | two << 8 | two >> 8)
    }

    /// The squares that touch `square`.
    #[inline(always)]
    pub fn neighbours(self, square: Square) -> Set<F> {
        match self.army() {
            Some(army) => army.neighbours[square as usize].fit(),
            None if self.wraps => self.around(square.into()),
            None => narrow(lines::king(square)),
        }
    }

    /// The squares that touch any of `squares`.
    #[inline(always)]
    pub fn around(self, squares: Set<F>) -> Set<F> {
        let beside = self.beside(squares);
        beside | self.forward(Color::White, beside | squares) | self.forward(Color::Black, beside | squares)
    }

    #[inline(always)]
    pub(crate) fn diagonal_attacks(self, color: Color, square: Square, occupied: Set<F>) -> Set<F> {
        let Bitboard::<u64>(occupied) = occupied.fit();
        narrow(match of_side(self.bounce, color) {
            Bounce::Never if !self.wraps => lines::bishop(square, occupied),
            Bounce::Never => follow(&WRAPPED[square as usize % 64], occupied),
            Bounce::OffFiles => follow(&OFF_FILES[square as usize % 64], occupied),
            Bounce::OffAllEdges => follow(&OFF_ALL_EDGES[square as usize % 64], occupied),
        })
    }

    #[inline(always)]
    pub(crate) fn orthogonal_attacks(self, square: Square, occupied: Set<F>) -> Set<F> {
        let Bitboard::<u64>(occupied) = occupied.fit();
        let flat = lines::rook(square, occupied);
        narrow(if self.wraps { flat | around_rank(square, occupied) } else { flat })
    }

    /// What a bishop, a rook or a queen would attack on the flat board of chess.
    #[inline(always)]
    pub fn straight_attacks(self, role: Role, square: Square, occupied: Set<F>) -> Set<F> {
        let Bitboard::<u64>(occupied) = occupied.fit();
        let diagonal = if role == Role::Rook { 0 } else { lines::bishop(square, occupied) };
        narrow(diagonal | if role == Role::Bishop { 0 } else { lines::rook(square, occupied) })
    }

    /// The attacks of a bishop and of a rook on an empty board.
    #[inline(always)]
    pub(crate) fn lines_through(self, color: Color, square: Square) -> [Set<F>; 2] {
        match self.rays_are_straight() && !self.is_fairy() {
            true => lines::through(square).map(narrow),
            false => [Role::Bishop, Role::Rook].map(|role| self.attacks(color, role, square, Set::<F>::EMPTY)),
        }
    }

    /// The squares that a piece on `square` attacks. A role stands for the piece of chess, even in a game without it.
    #[inline(always)]
    pub fn attacks(self, color: Color, kind: impl Into<Kind>, square: Square, occupied: Set<F>) -> Set<F> {
        let kind = kind.into();
        if let Some(army) = self.army() {
            return army.movement(kind.code(color)).captures[square as usize].among(occupied);
        }
        match kind.role() {
            Role::Pawn => self.pawn_attacks(color, square.into()),
            Role::Knight => self.knight_attacks(square),
            Role::Bishop => self.diagonal_attacks(color, square, occupied),
            Role::Rook => self.orthogonal_attacks(square, occupied),
            Role::Queen => self.diagonal_attacks(color, square, occupied) | self.orthogonal_attacks(square, occupied),
            Role::King => self.neighbours(square),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_sideways_goes_to_the_next_file_on_the_largest_board() {
        let params = Rules::parse("layout:k11/12/12/12/12/12/12/12/12/1R9K").unwrap().params();
        for (square, files) in Square::ALL.into_iter().flat_map(|square| [(square, -1), (square, 1)]) {
            let next = params.size().square(square.file() as i32 + files, square.rank() as i32);
            assert_eq!(params.sideways(square.into(), files), next.into_iter().collect(), "{square} {files}");
        }
    }
}
