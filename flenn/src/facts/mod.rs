//! Layer 2: facts, which are exact statements about the board. Each topic's are found in a file of its own.
//!
//! A fact has a slot that it keeps from move to move, so comparing two positions' slots shows what has changed.

mod activity;
mod kinds;
mod king;
mod material;
#[cfg(test)]
mod oracle;
mod pawns;
mod threats;
mod variants;

use std::ops::Range;

use flenn_rules::{Bitboard, Color, Family, General, Orthodox, Position, Role, Square};

use crate::lanes::{Block, LANES, with_wide_vectors};
use crate::patterns::GROUPS;
use crate::squares::{Side, main_king};
pub use kinds::{FACTS, Fact, Kind, Topic};

/// The blocks of slots that each group of patterns reads.
pub(crate) const SLOT_BLOCKS: [Range<usize>; GROUPS] = [0..1, 1..5, 5..7, 7..8, 8..12, 12..16, 16..20];
const BLOCKS: usize = SLOT_BLOCKS[GROUPS - 1].end;

/// A fact that holds in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holding {
    /// The statement.
    pub fact: Fact,
    /// The side that it holds for.
    pub color: Color,
    /// That side's piece that it is about, if there is one.
    pub subject: Option<Square>,
    /// The other pieces or squares that it counts or names.
    pub squares: Bitboard,
}

impl Fact {
    #[inline(always)]
    fn of(self, color: Color) -> Holding {
        Holding { fact: self, color, subject: None, squares: Bitboard::EMPTY }
    }
}

impl Holding {
    /// Every fact of a position.
    pub fn all_in(position: &Position) -> Vec<Self> {
        let mut holdings = Vec::new();
        find::<General, _>(position, &mut Default::default(), &mut holdings, Known::default());
        holdings
    }

    #[inline(always)]
    fn on(self, subject: Square) -> Self {
        Self { subject: Some(subject), ..self }
    }

    #[inline(always)]
    fn about(self, squares: Bitboard) -> Self {
        Self { squares, ..self }
    }
}

/// Where facts are put as they are found.
trait Notes {
    /// Whether the squares are wanted. Those that cost time are left out otherwise.
    const HAS_SQUARES: bool;

    /// `slot` counts from the first of the fact's group.
    fn put_if(&mut self, holds: bool, slot: usize, holding: Holding);

    #[inline(always)]
    fn put(&mut self, slot: usize, holding: Holding) {
        self.put_if(true, slot, holding);
    }
}

impl Notes for Vec<Holding> {
    const HAS_SQUARES: bool = true;

    fn put_if(&mut self, holds: bool, _: usize, holding: Holding) {
        self.extend(holds.then_some(holding));
    }
}

/// The facts of a position in their slots. A slot holds twice a fact's number plus its colour, or zero.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    pub slots: [Block; BLOCKS],
    /// By colour.
    pawns: [Bitboard; 2],
    kings: [Option<Square>; 2],
}

/// Which facts are there already, copied from an earlier position.
#[derive(Clone, Copy, Default)]
struct Known {
    pawns: bool,
    /// Those that depend on the pawns and the kings alone.
    shelters: bool,
}

impl Notes for Facts {
    const HAS_SQUARES: bool = false;

    #[inline(always)]
    fn put_if(&mut self, holds: bool, slot: usize, Holding { fact, color, .. }: Holding) {
        let slots: &mut [u16; BLOCKS * 2 * LANES] = bytemuck::cast_mut(&mut self.slots);
        let row = (2 * fact.number() + color as usize) as u16;
        slots[SLOT_BLOCKS[fact.kind.topic().group()].start * 2 * LANES + slot % 128] = row * u16::from(holds);
    }
}

impl Facts {
    /// The facts of a position, found from scratch.
    pub fn of(position: &Position, sides: &mut [Side; 2]) -> Self {
        let mut facts = Self::default();
        with_wide_vectors(
            #[inline(always)]
            || match position.is_orthodox() {
                true => facts.observe::<Orthodox>(position, sides, None),
                false => facts.observe::<General>(position, sides, None),
            },
        );
        facts
    }

    /// Overwrites these facts with those of `position`. `earlier` are any others under the same rules, and `sides` is
    /// scratch space.
    #[inline(always)]
    pub fn observe<F: Family>(&mut self, position: &Position, sides: &mut [Side; 2], earlier: Option<&Self>) {
        let used = if F::ORTHODOX { SLOT_BLOCKS[GROUPS - 1].start } else { BLOCKS };
        self.slots[..used].fill(Block::default());
        self.pawns = [position.pieces(Color::Black, Role::Pawn), position.pieces(Color::White, Role::Pawn)];
        self.kings = [main_king::<F>(position, Color::Black), main_king::<F>(position, Color::White)];
        let mut known = Known::default();
        if let Some(earlier) = earlier.filter(|earlier| earlier.pawns == self.pawns) {
            known = Known { pawns: true, shelters: earlier.kings == self.kings };
            self.copy(earlier, Topic::Pawns, 0..64);
            if known.shelters {
                self.copy(earlier, Topic::King, king::AMONG_PAWNS[0].clone());
                self.copy(earlier, Topic::King, king::AMONG_PAWNS[1].clone());
            }
        }
        find::<F, _>(position, sides, self, known);
    }

    #[inline(always)]
    fn copy(&mut self, earlier: &Self, topic: Topic, slots: Range<usize>) {
        let own: &mut [u16] = bytemuck::cast_slice_mut(&mut self.slots[SLOT_BLOCKS[topic.group()].clone()]);
        own[slots.clone()].copy_from_slice(&earlier.rows(topic.group())[slots]);
    }

    /// The slots of one group.
    #[inline(always)]
    pub fn rows(&self, group: usize) -> &[u16] {
        bytemuck::cast_slice(&self.slots[SLOT_BLOCKS[group].clone()])
    }
}

/// A position as one side sees it.
#[derive(Clone, Copy)]
struct View<'a> {
    position: &'a Position,
    color: Color,
    own: &'a Side,
    enemy: &'a Side,
}

impl View<'_> {
    /// The rank of a king or an officer. In a race both sides count from the first.
    #[inline(always)]
    fn rank<F: Family>(&self, square: Square) -> usize {
        let faces_up = self.color.is_white() || F::params(self.position).is_race();
        square.rank() as usize ^ if faces_up { 0 } else { 7 }
    }

    /// The squares beside the side's king that are attacked, and that only a king defends.
    #[inline(always)]
    fn weak_squares(&self) -> Bitboard {
        self.own.ring & self.enemy.control.all() & !self.own.control.without_kings()
    }
}

#[inline(always)]
fn find<F: Family, N: Notes>(position: &Position, sides: &mut [Side; 2], notes: &mut N, known: Known) {
    for color in Color::ALL {
        sides[color as usize].survey::<F>(position, color);
    }
    threats::contacts::<F, N>(position, sides, notes);
    for color in Color::ALL {
        let view = View { position, color, own: &sides[color as usize], enemy: &sides[!color as usize] };
        material::find::<F>(view, notes);
        king::find::<F>(view, notes);
        if !known.shelters {
            king::among_pawns::<F, N>(view, notes);
        }
        if !known.pawns {
            pawns::structure::<F>(view, notes);
        }
        pawns::passers::<F>(view, notes);
        activity::find::<F>(view, notes);
        threats::find::<F>(view, notes);
        if !F::ORTHODOX {
            variants::find::<F>(view, notes);
        }
    }
}
