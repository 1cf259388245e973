//! What training reads off a net whose layers are done.

use flenn_rules::Position;
use flenn_tactics::Motif;
use tch::{Kind, Tensor};

use crate::concepts::Concept;
use crate::forest::cues::{self, Cues};
use crate::net::Part;
use crate::{Evaluator, Net, naming};

/// The cues of every legal move.
pub fn survey(evaluator: &mut Evaluator, position: &Position) -> Vec<Cues> {
    cues::survey(evaluator, position).1
}

/// A table of [`Part::Concepts`] for the patterns as they fire in `positions`.
pub fn concepts(net: &Net, positions: &[Position]) -> Tensor {
    Tensor::from_slice(naming::name_patterns(net, positions).as_flattened()).to_kind(Kind::Float)
}

/// A copy whose first patterns are to mean `motifs`, and whose others have no concept yet.
pub fn with_names(net: &Net, motifs: &[Motif]) -> Net {
    Net::assemble(net.recipe().to_owned(), |part, values| match part {
        Part::Concepts => {
            values.chunks_mut(2).zip(motifs).for_each(|(codes, &motif)| codes.fill(Concept::Named(motif).code()))
        }
        _ => values.copy_from_slice(net.values(part)),
    })
}
