//! The rows of weights that the facts of layers 1 and 2 switch on. Their numbering is part of the net file's format.

use flenn_rules::{Bitboard, Color, Role, Square};

use crate::ablation::{Layer, Layers};
use crate::lanes::{Bytes, Lanes, Portable};
use crate::relations::{Facts, Mark};
use crate::squares::{Attackers, contact_for};
use crate::standing::Standing;
use crate::variant_facts::VariantFact;

// Within each block the last bit of a row's number is set if the piece is the viewer's enemy.
const PRESENCE: usize = 0;
const CONTACT: usize = PRESENCE + 6 * 64 * 2;
const ACTIVITY: usize = CONTACT + 6 * 256 * 2;
const MARKS: usize = ACTIVITY + 6 * 256 * 2;
const STANDING: usize = MARKS + 64;
pub(crate) const VARIANT_FACTS: usize = STANDING + 64;
/// The number of rows.
pub const INPUTS: usize = VARIANT_FACTS + 64;

pub(crate) fn is_relation(row: usize) -> bool {
    matches!(row, CONTACT..STANDING | VARIANT_FACTS..)
}

/// One fact's row for each viewer, by `Color as usize`.
pub(crate) type Rows = [usize; 2];

/// An accumulator of rows of weights.
pub(crate) trait RowSum {
    fn add(&mut self, rows: Rows);
    fn remove(&mut self, rows: Rows);
}

/// `black_row` is the fact's row for Black, whose enemy is the colour with the last bit set.
#[inline(always)]
fn for_both(black_row: usize) -> Rows {
    [black_row, black_row ^ 1]
}

impl Facts {
    /// The role, from zero, and the colour bit of the piece on `square`.
    #[inline(always)]
    fn piece_on(&self, square: Square) -> (usize, usize) {
        let code = usize::from(self.pieces.0[square.to_usize()]);
        ((code >> 1).wrapping_sub(1).min(5), code & 1)
    }

    #[inline(always)]
    fn presence_rows(&self, (role, color): (usize, usize), square: Square) -> Rows {
        let seen = |viewer: usize| (square.to_usize() ^ usize::from(self.views[viewer].flip)) & 63;
        [PRESENCE + (role * 64 + seen(0)) * 2 + color, PRESENCE + (role * 64 + seen(1)) * 2 + (color ^ 1)]
    }

    #[inline(always)]
    fn contact_rows(&self, (role, color): (usize, usize), square: Square) -> Rows {
        let contact = contact_for(Color::from_white(color == 1), self.contact.0[square.to_usize()]);
        for_both(CONTACT + (role * 256 + usize::from(contact)) * 2 + color)
    }

    #[inline(always)]
    fn activity_rows(&self, (role, color): (usize, usize), square: Square) -> Rows {
        for_both(ACTIVITY + (role * 256 + usize::from(self.activity.0[square.to_usize()])) * 2 + color)
    }

    /// Who attacks and who defends `square`: White's [`Attackers`] in the low half, and Black's in the high.
    pub fn contact_at(&self, square: Square) -> u8 {
        self.contact.0[square.to_usize()]
    }

    /// The count of a [`Standing::counter`].
    pub fn standing_count(&self, counter: usize) -> u8 {
        self.standing.0[counter]
    }

    /// Calls `visit` for every fact that holds, with the square of its piece if it has one.
    pub fn for_each_row(&self, mut visit: impl FnMut(Rows, Option<Square>)) {
        for square in self.occupied {
            let piece = self.piece_on(square);
            for rows in
                [self.presence_rows(piece, square), self.contact_rows(piece, square), self.activity_rows(piece, square)]
            {
                visit(rows, Some(square));
            }
        }
        for (block, counts) in [(MARKS, &self.marks), (STANDING, &self.standing), (VARIANT_FACTS, &self.variant_facts)]
        {
            for counter in Portable.differences(counts, &Bytes::ZERO).into_iter().map(Square::to_usize) {
                (0..counts.0[counter]).for_each(|_| visit(for_both(block + counter), None));
            }
        }
    }

    /// Whether [`Changes`] can lead from `earlier` to these facts. They cannot if a view's mirroring has changed, since
    /// that changes every piece's row.
    #[inline(always)]
    pub fn can_follow(&self, earlier: &Self) -> bool {
        self.views[0].flip == earlier.views[0].flip && self.views[1].flip == earlier.views[1].flip
    }
}

/// The difference between the facts of two positions.
pub(crate) struct Changes<'a> {
    old: &'a Facts,
    new: &'a Facts,
    moved: Bitboard,
    contact: Bitboard,
    activity: Bitboard,
    marks: Bitboard,
    standing: Bitboard,
    variant_facts: Bitboard,
}

impl<'a> Changes<'a> {
    /// `old` must be [`Facts::NONE`], or facts that `new` can follow.
    #[inline(always)]
    pub fn between(lanes: impl Lanes, old: &'a Facts, new: &'a Facts) -> Self {
        let moved = lanes.differences(&old.pieces, &new.pieces);
        let stayed = new.occupied & !moved;
        Self {
            old,
            new,
            moved,
            contact: lanes.differences(&old.contact, &new.contact) & stayed,
            activity: lanes.differences(&old.activity, &new.activity) & stayed,
            marks: lanes.differences(&old.marks, &new.marks),
            standing: lanes.differences(&old.standing, &new.standing),
            variant_facts: lanes.differences(&old.variant_facts, &new.variant_facts),
        }
    }

    #[inline(always)]
    pub fn apply(&self, sum: &mut impl RowSum, layers: Layers) {
        let (old, new) = (self.old, self.new);
        for counter in self.standing.into_iter().map(Square::to_usize) {
            recount(sum, for_both(STANDING + counter), old.standing.0[counter], new.standing.0[counter]);
        }
        if !layers.have(Layer::Relations) {
            return self.apply_presence(sum);
        }
        for square in self.moved & old.occupied {
            let piece = old.piece_on(square);
            sum.remove(old.presence_rows(piece, square));
            sum.remove(old.contact_rows(piece, square));
            sum.remove(old.activity_rows(piece, square));
        }
        for square in self.moved & new.occupied {
            let piece = new.piece_on(square);
            sum.add(new.presence_rows(piece, square));
            sum.add(new.contact_rows(piece, square));
            sum.add(new.activity_rows(piece, square));
        }
        for square in self.contact {
            let piece = new.piece_on(square);
            sum.remove(old.contact_rows(piece, square));
            sum.add(new.contact_rows(piece, square));
        }
        for square in self.activity {
            let piece = new.piece_on(square);
            sum.remove(old.activity_rows(piece, square));
            sum.add(new.activity_rows(piece, square));
        }
        for counter in self.marks.into_iter().map(Square::to_usize) {
            recount(sum, for_both(MARKS + counter), old.marks.0[counter], new.marks.0[counter]);
        }
        for counter in self.variant_facts.into_iter().map(Square::to_usize) {
            recount(sum, for_both(VARIANT_FACTS + counter), old.variant_facts.0[counter], new.variant_facts.0[counter]);
        }
    }

    #[inline(always)]
    fn apply_presence(&self, sum: &mut impl RowSum) {
        for square in self.moved & self.old.occupied {
            let piece = self.old.piece_on(square);
            sum.remove(self.old.presence_rows(piece, square));
        }
        for square in self.moved & self.new.occupied {
            let piece = self.new.piece_on(square);
            sum.add(self.new.presence_rows(piece, square));
        }
    }
}

#[inline(always)]
fn recount(sum: &mut impl RowSum, rows: Rows, old: u8, new: u8) {
    for _ in old..new {
        sum.add(rows);
    }
    for _ in new..old {
        sum.remove(rows);
    }
}

/// What a row means. The last bit of its number says whose piece it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The square is as the viewer sees it.
    Presence(Role, Square),
    /// A piece, with who attacks and who defends it.
    Contact {
        /// Its kind.
        role: Role,
        /// The enemy's pieces that reach it.
        attack: Attackers,
        /// Its own side's.
        defence: Attackers,
    },
    /// A piece, with its activity byte.
    Activity(Role, u8),
    /// A piece with a mark.
    Marked(Role, Mark),
    /// One count of a variant.
    Standing(Standing),
    /// One fact that a variant's rules bring about.
    VariantFact(VariantFact),
}

impl Input {
    /// The kind of piece that it is about.
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Presence(role, _) | Self::Contact { role, .. } | Self::Activity(role, _) | Self::Marked(role, _) => {
                Some(role)
            }
            Self::Standing(Standing::InPocket(role) | Standing::Hurt(role)) => Some(role),
            Self::Standing(_) => None,
            Self::VariantFact(fact) => fact.role(),
        }
    }

    /// `None` for a row that is kept free.
    pub fn of(row: usize) -> Option<Self> {
        let split = |block: usize, codes: usize| (Role::ALL[(row - block) / 2 / codes], (row - block) / 2 % codes);
        Some(match row {
            PRESENCE..CONTACT => {
                let (role, square) = split(PRESENCE, 64);
                Self::Presence(role, Square::new(square as u32))
            }
            CONTACT..ACTIVITY => {
                let (role, code) = split(CONTACT, 256);
                Self::Contact { role, attack: Attackers(code as u8 >> 4), defence: Attackers(code as u8 & 15) }
            }
            ACTIVITY..MARKS => {
                let (role, code) = split(ACTIVITY, 256);
                Self::Activity(role, code as u8)
            }
            MARKS..STANDING => {
                let counter = row - MARKS;
                Self::Marked(Role::try_from(counter % 16 / 2).ok()?, *Mark::ALL.get(counter / 16)?)
            }
            STANDING..VARIANT_FACTS => {
                Self::Standing(Standing::all().find(|what| STANDING + what.counter() == row & !1)?)
            }
            _ => Self::VariantFact(VariantFact::all().find(|fact| VARIANT_FACTS + fact.counter() == row & !1)?),
        })
    }
}
