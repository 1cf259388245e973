//! The weights, as the integers that the search uses.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};

use crate::LOGIT_UNIT;
use crate::facts::FACTS;
use crate::forest::cues::Cue;
use crate::huge_pages::HugeBox;
use crate::lanes::{Block, Bytes, LANES};
use crate::older::OlderNet;
pub use crate::part::Part;
use crate::patterns::{Evidence, Gates, WIDTH, Wiring};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CompactRow(pub [Bytes; WIDTH]);

/// Numbers that the search has fitted to a net and its game, by name. The net only keeps them.
pub type SearchTables = BTreeMap<String, Vec<i16>>;

/// A trained network.
pub struct Net {
    parts: [Box<[Block]>; Part::ALL.len()],
    pub(crate) wiring: Wiring,
    /// [`Part::Evidence`] again. A search waits on these rows, so they should fill few cache lines.
    compact_evidence: OnceLock<HugeBox<[CompactRow; FACTS]>>,
    /// The first row of [`Part::Risk`] less half of the second, and the same of their biases.
    pub(crate) danger: (Gates, i32),
    /// A net of format 2 or 3, which stands in for all parts but those that rate moves.
    pub(crate) older: Option<OlderNet>,
    /// Cached, since it takes milliseconds to compute and is needed whenever a GUI changes the game.
    pub(crate) identity: OnceLock<String>,
    pub(crate) search_tables: SearchTables,
    recipe: String,
}

impl Net {
    /// How the net was trained, as JSON.
    pub fn recipe(&self) -> &str {
        &self.recipe
    }

    /// Whether it is of format 2 or 3. Such a net plays, but has no facts or topics to read and cannot be trained.
    pub fn is_older(&self) -> bool {
        self.older.is_some()
    }

    /// A net that knows nothing: the forest follows the policy, a move's difficulty grows with its surprise, and each
    /// risk is one in five.
    pub fn untaught() -> Self {
        const ONE: i16 = LOGIT_UNIT as i16;
        Self::assemble("{}".to_owned(), Wiring::default(), |part, values| match part {
            Part::RiskBias => values.fill(-ONE * 7 / 5),
            Part::Foresight => values[Cue::Policy as usize] = ONE,
            Part::Difficulty => (values[Cue::Always as usize], values[Cue::Surprise as usize]) = (-3 * ONE, 2 * ONE),
            Part::Skill => values.copy_from_slice(&[ONE / 4, ONE / 2, 0]),
            _ => (),
        })
    }

    /// Makes a net: `fill` writes the values of each part over zeros.
    #[doc(hidden)]
    pub fn assemble(recipe: String, wiring: Wiring, mut fill: impl FnMut(Part, &mut [i16])) -> Self {
        let parts = Part::ALL.map(|part| {
            let mut blocks = bytemuck::zeroed_slice_box(part.size().div_ceil(2 * LANES));
            let values = &mut bytemuck::cast_slice_mut(&mut blocks)[..part.size()];
            fill(part, values);
            if part.is_by_fact() {
                // An empty slot reads the first row.
                values[..part.size() / FACTS].fill(0);
            }
            if part == Part::Evidence {
                values.iter_mut().for_each(|value| *value = (*value).clamp(i8::MIN.into(), i8::MAX.into()));
            }
            blocks
        });
        let (compact_evidence, danger, identity, search_tables) = Default::default();
        let mut net = Self { parts, wiring, compact_evidence, danger, older: None, identity, search_tables, recipe };
        let ((peril, chances), biases) =
            (net.values(Part::Risk).split_at(Part::Risk.size() / 2), net.values(Part::RiskBias));
        let danger: [i16; Part::Risk.size() / 2] = std::array::from_fn(|at| peril[at].saturating_sub(chances[at] / 2));
        net.danger = (bytemuck::cast(danger), i32::from(biases[0]) - i32::from(biases[1]) / 2);
        net
    }

    /// A copy with another recipe, and with these weights in place of its own.
    #[doc(hidden)]
    pub fn with(&self, recipe: String, tables: &[(Part, impl AsRef<[f32]>)]) -> Self {
        let net = Self::assemble(recipe, self.wiring, |part, values| {
            match tables.iter().find(|(replaced, _)| *replaced == part) {
                Some((_, table)) => {
                    values.iter_mut().zip(table.as_ref()).for_each(|(value, &weight)| *value = part.rounded(weight))
                }
                None => values.copy_from_slice(self.values(part)),
            }
        });
        net.calibrated_like(self)
    }

    /// Empty until the net has been calibrated.
    pub fn search_tables(&self) -> &SearchTables {
        &self.search_tables
    }

    /// A copy with another recipe, and with these tables for the search.
    #[doc(hidden)]
    pub fn with_search_tables(&self, recipe: String, search_tables: SearchTables) -> Self {
        Self { search_tables, ..self.with(recipe, &[] as &[(Part, [f32; 0])]) }
    }

    /// The same net, with the search tables of `other`.
    #[doc(hidden)]
    pub fn calibrated_like(self, other: &Self) -> Self {
        Self { search_tables: other.search_tables.clone(), ..self }
    }

    /// Which patterns feed which gates.
    #[doc(hidden)]
    pub fn wiring(&self) -> &Wiring {
        &self.wiring
    }

    /// One table of weights, row after row.
    #[inline(always)]
    pub fn values(&self, part: Part) -> &[i16] {
        &self.rows(part)[..part.size()]
    }

    /// The same in truths, centipawns or logits.
    pub fn weights(&self, part: Part) -> Vec<f32> {
        self.values(part).iter().map(|&value| f32::from(value) / part.unit()).collect()
    }

    /// [`Part::Evidence`], by the number of the fact.
    #[doc(hidden)]
    #[inline(always)]
    pub fn evidence(&self) -> &[Evidence] {
        self.rows(Part::Evidence)
    }

    /// The same in bytes. They are made when first wanted, since training makes a net at every step and never asks.
    #[inline(always)]
    pub(crate) fn compact_evidence(&self) -> &[CompactRow] {
        &**self.compact_evidence.get_or_init(|| {
            let mut rows = HugeBox::<[CompactRow; FACTS]>::zeroed();
            let bytes = bytemuck::cast_slice_mut::<CompactRow, i8>(&mut *rows).iter_mut();
            bytes.zip(self.values(Part::Evidence)).for_each(|(byte, &value)| *byte = value as i8);
            rows
        })
    }

    /// One table of weights, in rows of any whole number of blocks or of any part of one.
    #[doc(hidden)]
    #[inline(always)]
    pub fn rows<Row: Pod>(&self, part: Part) -> &[Row] {
        bytemuck::cast_slice(&self.parts[part as usize][..part.size().div_ceil(2 * LANES)])
    }
}
