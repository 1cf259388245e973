//! Which well-known piece a new one moves most like, so that a net can use what it has learned about that one.

use std::sync::LazyLock;

use super::betza::{Betza, Step};
use super::worth::chance_to_arrive;

/// The pieces that others are likened to. Nets know them by their places, so the list must never change.
#[rustfmt::skip]
pub const MODEL_PIECES: [&str; 28] = [
    "knight", "bishop", "rook", "queen", "commoner", "wazir", "fers", "alfil", "camel", "champion", "wizard", "centaur",
    "archbishop", "chancellor", "amazon", "nightrider", "grasshopper", "knibis", "biskni", "lance", "shogi-knight",
    "silver", "gold", "dragon-horse", "dragon", "horse", "elephant", "cannon",
];

/// The files and ranks around a piece that are compared.
const RADIUS: i32 = 4;
const SIDE: usize = 2 * RADIUS as usize + 1;

/// The chance in per cent of reaching each square near by, with a move and with a capture.
type Footprint = [[[u8; SIDE]; SIDE]; 2];

fn footprint(steps: &[Step]) -> Footprint {
    let mut footprint = Footprint::default();
    for step in steps.iter().filter(|step| !step.is_initial) {
        for times in 1..=RADIUS {
            let place = |stride: i8| usize::try_from(RADIUS + times * i32::from(stride)).ok().filter(|&at| at < SIDE);
            let Some((file, rank)) = place(step.right).zip(place(step.forward)) else { break };
            let chance = &mut footprint[usize::from(step.captures)][file][rank];
            *chance = (*chance).max((100.0 * chance_to_arrive(step, times)).round() as u8);
        }
    }
    footprint
}

/// The place in [`MODEL_PIECES`] of the one whose moves differ least from `steps`.
pub fn nearest_model(steps: &[Step]) -> u8 {
    static MODELS: LazyLock<[Footprint; MODEL_PIECES.len()]> =
        LazyLock::new(|| MODEL_PIECES.map(|name| footprint(&Betza::read(name).expect("it is a name").steps)));
    let own = footprint(steps);
    let difference = |&place: &usize| -> u32 {
        let pairs = own.as_flattened().as_flattened().iter().zip(MODELS[place].as_flattened().as_flattened());
        pairs.map(|(own, model)| u32::from(own.abs_diff(*model))).sum()
    };
    (0..MODEL_PIECES.len()).min_by_key(difference).unwrap_or_default() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model_of(piece: &str) -> &'static str {
        MODEL_PIECES[usize::from(nearest_model(&Betza::read(piece).unwrap().steps))]
    }

    #[test]
    fn a_model_is_most_like_itself() {
        assert_eq!(MODEL_PIECES.map(model_of), MODEL_PIECES);
    }

    #[test]
    fn a_new_piece_is_likened_to_the_nearest() {
        for (piece, model) in [("R4", "rook"), ("aiwok", "chancellor"), ("pR", "cannon"), ("fR3", "lance")] {
            assert_eq!(model_of(piece), model, "{piece}");
        }
    }
}
