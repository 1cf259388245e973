//! The facts of many positions, in the flat arrays that tensors are made from.

use flenn_rules::{General, Move, Position};

use super::bags::Bags;
use crate::desirability::{material_difference, material_sign, stage};
use crate::forest::policy::MoveFeatures;
use crate::relations::Facts;
use crate::squares::white_control;

/// Positions to score.
#[derive(Default)]
pub struct Batch {
    /// The inputs that hold, for the mover and then for the opponent.
    pub inputs: Bags,
    /// The mover's control of each square, as each side sees the board.
    pub(super) control: Vec<i8>,
    pub(super) king_buckets: Vec<i64>,
    pub stages: Vec<i64>,
    pub(super) material_signs: Vec<i8>,
    pub(super) material_difference: Vec<i8>,
    pub(super) standing: Vec<u8>,
    spare_rows: Vec<i32>,
}

impl Batch {
    /// Adds a position.
    pub fn push(&mut self, position: &Position) {
        self.push_facts(position, &Facts::of(position));
    }

    /// The number of positions.
    pub fn size(&self) -> usize {
        self.stages.len()
    }

    fn push_facts(&mut self, position: &Position, facts: &Facts) {
        let mover = position.turn();
        let control = facts.contact.0.map(|contact| (white_control(contact) * mover.fold_wb(1, -1)) as i8);
        self.inputs.push([]);
        facts.for_each_row(|rows, _| {
            self.inputs.rows.push(rows[mover as usize] as i32);
            self.spare_rows.push(rows[!mover as usize] as i32);
        });
        self.inputs.push(self.spare_rows.drain(..));
        for viewer in [mover as usize, !mover as usize] {
            let view = facts.views[viewer];
            self.control.extend((0..64).map(|seen| control[usize::from(seen ^ view.flip) % 64]));
            self.king_buckets.push(view.king_bucket.into());
        }
        self.stages.push(stage(facts) as i64);
        self.material_signs.push(material_sign::<General>(position) as i8);
        self.material_difference.extend(material_difference::<General>(position).map(|count| count as i8));
        self.standing.extend((0..64).map(|counter| facts.standing.0[(counter ^ mover as usize) % 64]));
    }
}

/// Positions with moves to rate.
#[derive(Default)]
pub struct MoveBatch {
    pub(super) positions: Batch,
    /// The traits of each move.
    pub traits: Bags,
    /// The position that each move belongs to.
    pub(super) owners: Vec<i64>,
}

impl MoveBatch {
    /// Adds a position and some of its moves.
    pub fn push(&mut self, position: &Position, moves: impl IntoIterator<Item = Move>) {
        let facts = Facts::of(position);
        let features = MoveFeatures::<General>::new(position, &facts);
        for mv in moves {
            self.traits.push(features.traits(mv).map(|row| row as i32));
            self.owners.push(self.positions.size() as i64);
        }
        self.positions.push_facts(position, &facts);
    }

    /// For each move, the number of its position.
    pub fn owners(&self) -> &[i64] {
        &self.owners
    }
}
