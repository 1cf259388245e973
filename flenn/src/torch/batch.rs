//! The facts of many positions, in the flat arrays that tensors are made from.

use flenn_rules::{General, Move, Position};

use super::bags::{Bags, Turned};
use crate::desirability::{stage, surplus, taste};
use crate::forest::glance::{Prospect, TRAIT_ROWS};
use crate::inputs::INPUTS;
use crate::relations::Facts;
use crate::squares::white_control;

/// Positions to score.
#[derive(Default)]
pub struct Batch {
    /// The inputs that hold, for the mover and then for the opponent.
    pub(super) inputs: Bags,
    pub(super) turned: Turned,
    /// The mover's control of each square, as each side sees the board.
    pub(super) control: Vec<i8>,
    pub(super) outlooks: Vec<i64>,
    pub(super) stages: Vec<i64>,
    pub(super) tastes: Vec<i8>,
    pub(super) surplus: Vec<i8>,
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

    /// Readies a full batch for its gradient.
    pub fn seal(&mut self) {
        self.turned = self.inputs.turned(INPUTS);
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
            self.outlooks.push(view.outlook.into());
        }
        self.stages.push(stage(facts) as i64);
        self.tastes.push(taste::<General>(position) as i8);
        self.surplus.extend(surplus::<General>(position).map(|count| count as i8));
        self.standing.extend((0..64).map(|counter| facts.standing.0[(counter ^ mover as usize) % 64]));
    }
}

/// Positions with moves to rate.
#[derive(Default)]
pub struct MoveBatch {
    pub(super) positions: Batch,
    pub(super) traits: Bags,
    pub(super) turned: Turned,
    /// The position that each move belongs to.
    pub(super) owners: Vec<i64>,
}

impl MoveBatch {
    /// Adds a position and some of its moves.
    pub fn push(&mut self, position: &Position, moves: impl IntoIterator<Item = Move>) {
        let facts = Facts::of(position);
        let prospect = Prospect::<General>::new(position, &facts);
        for mv in moves {
            self.traits.push(prospect.traits(mv).map(|row| row as i32));
            self.owners.push(self.positions.size() as i64);
        }
        self.positions.push_facts(position, &facts);
    }

    /// Readies a full batch for its gradient.
    pub fn seal(&mut self) {
        self.turned = self.traits.turned(TRAIT_ROWS);
    }

    /// For each move, the number of its position.
    pub fn owners(&self) -> &[i64] {
        &self.owners
    }
}
