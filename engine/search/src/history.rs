//! History heuristics: from-to, continuation, pawn and low-ply history for quiet moves, and capture history.

use bytemuck::Zeroable;
use flenn_rules::{Bitboard, Color, Family, Position, Set, Word};

use crate::move_info::MoveInfo;
use crate::system::prefetch;
use crate::tunables::*;

const LIMIT: i32 = 16_384;
const PAWN_SLOTS: usize = 256;
/// The plies that have a from-to history of their own.
const LOW_PLIES: usize = 4;
/// Each piece on each square, and one more row for no move.
pub(crate) const PIECE_TO_COUNT: usize = 12 * 64 + 1;

/// A move as its role and its target. On a larger board two squares share each entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceTo(u16);

impl PieceTo {
    pub const NONE: Self = Self(PIECE_TO_COUNT as u16 - 1);

    #[inline(always)]
    pub fn of(move_info: MoveInfo) -> Self {
        Self(u16::from(Self::row(move_info)) * 64 + move_info.to() as u16 % 64)
    }

    /// The row of 64 targets that belongs to the piece.
    #[inline(always)]
    fn row(move_info: MoveInfo) -> u8 {
        move_info.piece - 2
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0).min(PIECE_TO_COUNT - 1)
    }
}

/// A running mean of bonuses.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct HistoryScore(i16);

impl HistoryScore {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// The nearer it is to its limit, the less a bonus moves it (history gravity).
    #[inline(always)]
    pub fn update(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

pub(crate) fn history_bonus(depth: i32) -> i32 {
    (history_per_ply() * depth - history_per_ply() / 2).min(history_most())
}

/// What the history score of a quiet move depends on, besides the move.
#[derive(Clone, Copy)]
pub(crate) struct Context<F: Family> {
    pub threatened: Set<F>,
    /// The moves one, two and four plies ago.
    pub earlier: [PieceTo; 3],
    pub pawn_key: u16,
    pub ply: usize,
}

/// A quiet move's index in the from-to history: its side, its squares, and whether each is threatened.
#[derive(Clone, Copy, Default)]
pub(crate) struct FromTo(u16);

impl FromTo {
    #[inline(always)]
    pub fn of<W: Word>(move_info: MoveInfo, threatened: Bitboard<W>) -> Self {
        let danger =
            u16::from(threatened.contains(move_info.from)) * 2 + u16::from(threatened.contains(move_info.to()));
        Self((u16::from(move_info.piece & 1) * 4 + danger) << 12 | move_info.mv.to_bits() as u16 & 0xfff)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) & 0x7fff
    }

    #[inline(always)]
    fn squares(self) -> usize {
        usize::from(self.0) & 0xfff
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct History {
    from_to: [HistoryScore; 0x8000],
    /// Each row begins a cache line.
    continuations: [[HistoryScore; PIECE_TO_COUNT.next_multiple_of(32)]; PIECE_TO_COUNT],
    by_pawns: [[[HistoryScore; 64]; 12]; PAWN_SLOTS],
    low_plies: [[HistoryScore; 0x1000]; LOW_PLIES],
    /// By the victim's role, or zero.
    captures: [[HistoryScore; 8]; PIECE_TO_COUNT],
}

impl History {
    /// In a new search each ply holds other positions, and what worked in the last one counts for less.
    pub fn begin_search(&mut self) {
        bytemuck::write_zeroes(&mut self.low_plies);
        self.from_to.iter_mut().for_each(|score| score.0 -= score.0 / 4);
    }

    #[inline(always)]
    pub fn of_quiet<F: Family>(&self, move_info: MoveInfo, context: &Context<F>) -> i32 {
        self.of_quiet_like(move_info, context)(move_info)
    }

    /// [`History::of_quiet`] for any move by the same kind of piece as `model`.
    #[inline(always)]
    pub fn of_quiet_like<F: Family>(&self, model: MoveInfo, context: &Context<F>) -> impl Fn(MoveInfo) -> i32 {
        let (row, threatened) = (usize::from(PieceTo::row(model)).min(11), context.threatened);
        let [last, second, fourth] =
            context.earlier.map(|earlier| &self.continuations[earlier.index()].as_chunks::<64>().0[row]);
        let by_pawns = &self.by_pawns[usize::from(context.pawn_key) % PAWN_SLOTS][row];
        let low_ply = self.low_plies.get(context.ply);
        move |move_info| {
            let (from_to, to) = (FromTo::of(move_info, threatened), move_info.to() as usize % 64);
            self.from_to[from_to.index()].get()
                + last[to].get()
                + second[to].get()
                + fourth[to].get() / 2
                + by_pawns[to].get() * pawn_history_weight() / 16
                + low_ply.map_or(0, |table| table[from_to.squares()].get() * low_ply_history_weight() / 16)
        }
    }

    /// Prefetches the continuation history of the last move. The rows of earlier moves were just used by a sibling
    /// node.
    #[inline(always)]
    pub fn prefetch_replies(&self, last: PieceTo, mover: Color) {
        for role in 0..6 {
            let squares = &self.continuations[last.index()][(role * 2 + mover as usize) * 64..][..64];
            squares.iter().step_by(32).for_each(prefetch);
        }
    }

    #[inline(never)]
    pub fn update_quiet<F: Family>(&mut self, move_info: MoveInfo, context: &Context<F>, bonus: i32) {
        let (from_to, piece_to) = (FromTo::of(move_info, context.threatened), PieceTo::of(move_info));
        self.update_from_to(from_to, bonus);
        self.update_continuations(piece_to, &context.earlier, bonus);
        let by_pawns = self.by_pawns[usize::from(context.pawn_key) % PAWN_SLOTS].as_flattened_mut();
        by_pawns[piece_to.index()].update(bonus);
        if let Some(table) = self.low_plies.get_mut(context.ply) {
            table[from_to.squares()].update(bonus);
        }
    }

    #[inline(always)]
    pub fn update_from_to(&mut self, from_to: FromTo, bonus: i32) {
        self.from_to[from_to.index()].update(bonus);
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, piece_to: PieceTo, earlier: &[PieceTo; 3], bonus: i32) {
        for earlier in earlier.iter().filter(|&&earlier| earlier != PieceTo::NONE) {
            self.continuations[earlier.index()][piece_to.index()].update(bonus);
        }
    }

    #[inline(always)]
    pub fn of_noisy<F: Family>(&self, position: &Position<F>, move_info: MoveInfo) -> i32 {
        self.captures[PieceTo::of(move_info).index()][victim_index(position, move_info)].get()
    }

    #[inline]
    pub fn update_noisy<F: Family>(&mut self, position: &Position<F>, move_info: MoveInfo, bonus: i32) {
        self.captures[PieceTo::of(move_info).index()][victim_index(position, move_info)].update(bonus);
    }
}

#[inline(always)]
fn victim_index<F: Family>(position: &Position<F>, move_info: MoveInfo) -> usize {
    usize::from(position.code_at(move_info.to()) >> 1 & 7)
}
