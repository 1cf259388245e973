//! The layers that a net can be trained without, to measure what each is worth.
//!
//! Such a net has zeros for their weights, so any build can play it. A `tune` build also skips computing them, so that
//! a match at equal time is fair.

use crate::inputs::is_relation;
use crate::motifs::{NODES, PATTERNS, WIDTH};
use crate::net::Part;

/// What a net can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The control and importance of the squares.
    Squares,
    /// Every input of the patterns that depends on the pieces' attacks or neighbours.
    Relations,
    /// The gates over the patterns.
    Gates,
    /// The possibilities of moves.
    Forest,
}

impl Layer {
    pub(crate) const ALL: [Self; 4] = [Self::Squares, Self::Relations, Self::Gates, Self::Forest];

    /// The table that has its weights.
    pub fn part(self) -> Part {
        match self {
            Self::Squares => Part::Importance,
            Self::Relations => Part::Evidence,
            Self::Gates => Part::Worth,
            Self::Forest => Part::Service,
        }
    }

    /// For each weight of that table, whether it is this layer's.
    pub fn weights(self) -> impl Iterator<Item = bool> {
        (0..self.part().size()).map(move |at| match self {
            Self::Squares | Self::Forest => true,
            Self::Relations => is_relation(at / WIDTH),
            Self::Gates => at % NODES >= PATTERNS,
        })
    }
}

/// The layers that the simd back end computes.
#[derive(Clone, Copy)]
pub(crate) struct Layers([bool; Layer::ALL.len()]);

impl Layers {
    pub const ALL: Self = Self([true; Layer::ALL.len()]);
    const CAN_SKIP: bool = cfg!(any(test, feature = "tune"));

    pub fn in_use<'a>(values: impl Fn(Part) -> &'a [i16]) -> Self {
        let has_weight =
            |layer: Layer| layer.weights().zip(values(layer.part())).any(|(is_its, &weight)| is_its && weight != 0);
        if Self::CAN_SKIP { Self(Layer::ALL.map(has_weight)) } else { Self::ALL }
    }

    #[inline(always)]
    pub fn have(self, layer: Layer) -> bool {
        !Self::CAN_SKIP || self.0[layer as usize]
    }

    /// Whether any of them asks who attacks a square.
    #[inline(always)]
    pub fn need_control(self) -> bool {
        self.have(Layer::Relations) || self.have(Layer::Squares) || self.have(Layer::Forest)
    }
}
