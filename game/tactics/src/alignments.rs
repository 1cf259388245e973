//! A slider and the first two pieces on one of its rays: pins, skewers, x-rays and discoveries.

use flenn_rules::{Color, Position, Square};
use serde::Serialize;

use crate::queries::PieceQueries;
use crate::{Motif, names};

/// A slider that would reach `behind` if `front` were gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Alignment {
    /// The slider.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// The slider's side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The first piece on the ray: the one that is pinned, is skewered, or masks the attack.
    #[serde(serialize_with = "names::one")]
    pub front: Square,
    /// The second.
    #[serde(serialize_with = "names::one")]
    pub behind: Square,
}

/// An enemy piece that shields a dearer one from a slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pin {
    /// The three pieces.
    #[serde(flatten)]
    pub line: Alignment,
    /// The piece behind is royal.
    pub is_absolute: bool,
}

/// The alignments of the sliders of `owner` whose front piece belongs to `front_side`.
pub fn alignments(position: &Position, owner: Color, front_side: Color) -> impl Iterator<Item = Alignment> {
    let occupied = position.occupied();
    (position.sliders() & position.side(owner)).into_iter().flat_map(move |square| {
        let direct = position.reach_of(square);
        (direct & position.side(front_side)).into_iter().flat_map(move |front| {
            let uncovered = position.attacks_from_with(square, occupied.without(front)) & !direct & occupied;
            uncovered.into_iter().map(move |behind| Alignment { square, color: owner, front, behind })
        })
    })
}

/// The alignments of `owner` that make `motif`.
pub fn with_motif(position: &Position, owner: Color, motif: Motif) -> impl Iterator<Item = Alignment> {
    let is_discovery = matches!(motif, Motif::DiscoveredAttack | Motif::DiscoveredCheck);
    alignments(position, owner, if is_discovery { owner } else { !owner })
        .filter(move |line| line.motif(position) == Some(motif))
}

impl Alignment {
    fn motif(&self, position: &Position) -> Option<Motif> {
        let enemies = position.side(!self.color);
        match (enemies.contains(self.front), enemies.contains(self.behind)) {
            (true, true) => Some(self.pin_or_skewer(position).unwrap_or(Motif::XRay)),
            (true, false) => Some(Motif::XRay),
            (false, true) if self.unmasking_squares(position).next().is_none() => None,
            (false, true) if position.is_royal(self.behind) => Some(Motif::DiscoveredCheck),
            (false, true) => position.is_worth_taking(self.behind, self.square).then_some(Motif::DiscoveredAttack),
            (false, false) => None,
        }
    }

    fn pin_or_skewer(&self, position: &Position) -> Option<Motif> {
        let [slider, front, behind] = [self.square, self.front, self.behind].map(|square| position.value(square));
        if behind > front && position.is_royal(self.behind) {
            Some(Motif::AbsolutePin)
        } else if behind <= slider && position.defenders_of(self.behind).without(self.front).any() {
            None
        } else if behind > front {
            Some(Motif::RelativePin)
        } else {
            let must_move = position.is_royal(self.front) || position.is_worth_taking(self.front, self.square);
            must_move.then_some(Motif::Skewer)
        }
    }

    /// Where the front piece can go to open the ray.
    pub(crate) fn unmasking_squares(self, position: &Position) -> impl Iterator<Item = Square> {
        let vacated = position.occupied().without(self.front);
        let opens = move |&to: &Square| position.attacks_from_with(self.square, vacated.with(to)).contains(self.behind);
        position.destinations(self.front).without(self.behind).into_iter().filter(opens)
    }
}
