//! The facts of many positions and the traits of their moves, in flat arrays: what training and libtorch work on.

use std::ops::Range;

use flenn_rules::{General, Move, Orthodox, Position};

use crate::desirability::{PIECE, material_difference, material_sign, stage};
use crate::facts::Facts;
use crate::forest::policy::{MoveFeatures, TRAITS};
use crate::patterns::GROUPS;

/// What layer 5 and the policy need of a position besides its facts.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where the rows of each group's facts begin, and where the last group's end.
    pub starts: [u32; GROUPS + 1],
    /// Its stage of the game.
    pub stage: usize,
    /// Whether the variants' patterns and gates are left out.
    pub is_chess: bool,
    /// One, or minus one where material is a burden.
    pub sign: f32,
    /// The mover's lead in each role.
    pub material: [f32; 6],
    /// Where its moves lie in [`Batch::traits`].
    pub moves: Range<usize>,
}

/// Positions to score, with any moves to rate.
#[derive(Default)]
pub struct Batch {
    /// One for each position.
    pub entries: Vec<Entry>,
    /// For each fact that holds: twice its number, plus one if it is the opponent's.
    pub rows: Vec<u16>,
    /// For each move, its rows of [`Part::Service`](crate::layers::Part::Service).
    pub traits: Vec<[u16; TRAITS]>,
}

impl Batch {
    /// Adds a position, and those of its moves that are to be rated.
    pub fn push(&mut self, position: &Position, moves: &[Move]) {
        let (facts, mover, is_chess) = (Facts::of(position), position.turn() as u16, position.is_orthodox());
        let mut starts = [self.rows.len() as u32; GROUPS + 1];
        for group in 0..GROUPS {
            // Every slot is written and only the used ones are kept, since a branch would be hard to predict.
            let (mut rows, mut count) = ([0; 256], 0u8);
            for &row in facts.rows(group) {
                rows[usize::from(count)] = row ^ mover;
                count = count.wrapping_add((row != 0).into());
            }
            self.rows.extend_from_slice(&rows[..count.into()]);
            starts[group + 1] = self.rows.len() as u32;
        }
        let first_move = self.traits.len();
        match moves {
            [] => (),
            _ if is_chess => self.push_traits(&MoveFeatures::<Orthodox>::new(&position.cast()), moves),
            _ => self.push_traits(&MoveFeatures::<General>::new(position), moves),
        }
        self.entries.push(Entry {
            starts,
            stage: stage(position),
            is_chess,
            sign: material_sign(position) as f32,
            material: material_difference(position).map(|parts| parts as f32 / PIECE as f32),
            moves: first_move..self.traits.len(),
        });
    }

    fn push_traits<F: flenn_rules::Family>(&mut self, features: &MoveFeatures<F>, moves: &[Move]) {
        self.traits.extend(moves.iter().map(|&mv| features.traits(mv).map(|row| row as u16)));
    }

    /// The rows of one group's facts in one position.
    #[inline(always)]
    pub fn rows_of(&self, entry: &Entry, group: usize) -> &[u16] {
        &self.rows[entry.starts[group] as usize..entry.starts[group + 1] as usize]
    }
}
