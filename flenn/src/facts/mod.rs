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

use flenn_rules::{Bitboard, Classic, Color, Family, Orthodox, Position, Set, Square, Word};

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
        find(position, &mut holdings, Known::default());
        holdings
    }

    #[inline(always)]
    fn on(self, subject: Square) -> Self {
        Self { subject: Some(subject), ..self }
    }

    #[inline(always)]
    fn about<W: Word>(self, squares: Bitboard<W>) -> Self {
        Self { squares: squares.fit(), ..self }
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
    pawn_key: u64,
    /// By colour.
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
    pub fn of(position: &Position) -> Self {
        let mut facts = Self::default();
        with_wide_vectors(
            #[inline(always)]
            || match position.is_orthodox() {
                true => facts.observe::<Orthodox>(&position.cast(), None),
                false if !position.rules().is_fairy() => facts.observe::<Classic>(&position.cast(), None),
                false => facts.observe(position, None),
            },
        );
        facts
    }

    /// Overwrites these facts with those of `position`. `earlier` are any others under the same rules.
    #[inline(always)]
    pub fn observe<F: Family>(&mut self, position: &Position<F>, earlier: Option<&Self>) {
        let used = if F::ORTHODOX { SLOT_BLOCKS[GROUPS - 1].start } else { BLOCKS };
        self.slots[..used].fill(Block::default());
        self.pawn_key = position.pawn_key();
        self.kings = [main_king(position, Color::Black), main_king(position, Color::White)];
        let mut known = Known::default();
        if let Some(earlier) = earlier.filter(|earlier| {
            earlier.pawn_key == self.pawn_key
                && (!position.params().is_fairy() || position.params().pawns_keep_to_files())
        }) {
            known = Known { pawns: true, shelters: earlier.kings == self.kings };
            self.copy(earlier, Topic::Pawns, 0..64);
            if known.shelters {
                self.copy(earlier, Topic::King, king::AMONG_PAWNS[0].clone());
                self.copy(earlier, Topic::King, king::AMONG_PAWNS[1].clone());
            }
        }
        find(position, self, known);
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

/// Hands out the slots of facts that each belong to a square. On a larger board two squares may want the same.
struct Slots(u64);

impl Slots {
    fn first(count: u32) -> Self {
        Self(u64::MAX >> (64 - count))
    }

    /// `wanted`, or else the next that is free.
    #[inline(always)]
    fn take<F: Family>(&mut self, position: &Position<F>, wanted: usize) -> Option<usize> {
        if !position.params().is_fairy() || !F::Word::IS_WIDE {
            return Some(wanted);
        }
        let slot = (wanted + self.0.rotate_right(wanted as u32).trailing_zeros() as usize) % 64;
        (self.0 != 0).then(|| {
            self.0 ^= 1 << slot;
            slot
        })
    }
}

/// A position as one side sees it.
#[derive(Clone, Copy)]
struct View<'a, F: Family> {
    position: &'a Position<F>,
    color: Color,
    own: &'a Side<F::Word>,
    enemy: &'a Side<F::Word>,
}

impl<F: Family> View<'_, F> {
    /// The rank of a king or an officer. In a race both sides count from the first.
    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        let faces_up = self.color.is_white() || self.position.params().is_race();
        self.position.params().as_in_chess(square).1 ^ if faces_up { 0 } else { 7 }
    }

    /// The same for a pawn, which never stands on the last rank in chess.
    #[inline(always)]
    fn pawn_rank(&self, square: Square) -> usize {
        let (params, rank) =
            (self.position.params(), self.position.params().as_in_chess(square).1 ^ self.color.fold_wb(0, 7));
        if params.is_fairy() { rank.clamp(1, 6) } else { rank }
    }

    #[inline(always)]
    fn file(&self, square: Square) -> usize {
        self.position.params().as_in_chess(square).0
    }

    /// The squares on which a piece that moves there could be taken. A king cannot take one that is defended.
    #[inline(always)]
    fn guarded_squares(&self) -> Set<F> {
        self.enemy.control.without_kings() | self.enemy.control.all() & !self.own.control.twice
    }

    /// The squares beside the side's king that are attacked, and that only a king defends.
    #[inline(always)]
    fn weak_squares(&self) -> Set<F> {
        self.own.ring & self.enemy.control.all() & !self.own.control.without_kings()
    }
}

#[inline(always)]
fn find<F: Family, N: Notes>(position: &Position<F>, notes: &mut N, known: Known) {
    // An array of the two would be made and then copied.
    let (mut black, mut white) = (Side::default(), Side::default());
    for (side, color) in [(&mut white, Color::White), (&mut black, Color::Black)] {
        side.survey(position, color);
    }
    let sides = [&black, &white];
    threats::contacts(position, sides, notes);
    let mut pawn_slots = Slots::first(64);
    for color in Color::ALL {
        let view = View { position, color, own: sides[color as usize], enemy: sides[!color as usize] };
        material::find(view, notes);
        king::find(view, notes);
        if !known.shelters {
            king::among_pawns::<F, N>(view, notes);
        }
        if !known.pawns {
            pawns::structure(view, &mut pawn_slots, notes);
        }
        pawns::passers(view, notes);
        activity::find(view, notes);
        threats::find(view, notes);
        if !F::ORTHODOX {
            variants::find(view, notes);
        }
    }
}
