//! What training may assume about the inputs before it has seen any data.

use flenn::layers::{INPUTS, Input, Standing, officer};
use flenn::torch::Bags;
use flenn_rules::Role;
use tch::Tensor;

use super::backprop::TransposedBags;

const FAMILIES_OF_A_PIECE: usize = 64;
/// The number of families.
pub const FAMILIES: usize = 12 * FAMILIES_OF_A_PIECE;

/// The centipawns of each role in a new net. A king's count only in games where the sides can have unequal numbers.
pub const MATERIAL_PRIORS: [f32; 6] = [80.0, 330.0, 350.0, 520.0, 1000.0, 350.0];

/// A feature factoriser. It holds the families of each input: the simpler facts that it implies. Weights learned for a
/// family let a rare combination start out as the sum of its parts.
pub struct Factoriser(Bags, TransposedBags);

impl Default for Factoriser {
    fn default() -> Self {
        let mut bags = Bags::default();
        (0..INPUTS).for_each(|row| bags.push(families_of(row).into_iter().map(|family| family as i32)));
        let transposed = TransposedBags::of(&bags, FAMILIES);
        Self(bags, transposed)
    }
}

impl Factoriser {
    /// For each input, the sum of its families' rows.
    pub fn inherit(&self, families: &Tensor) -> Tensor {
        self.0.sum(families)
    }

    /// Adds to `family_gradients` what follows from the gradients of the inputs.
    pub fn backward(&self, gradients: &Tensor, family_gradients: &mut Tensor) {
        self.1.backward(gradients, family_gradients);
    }
}

fn families_of(row: usize) -> Vec<usize> {
    let (role, families): (Role, Vec<u8>) = match Input::of(row) {
        Some(Input::Presence(role, _)) => (role, vec![0]),
        Some(Input::Contact { role, attack, defence }) => {
            let is_hanging = attack.0 != 0 && defence.0 == 0;
            (role, [1 + attack.0, 17 + defence.0].into_iter().chain(is_hanging.then_some(33)).collect())
        }
        Some(Input::Activity(role, code)) => {
            let flags = (officer::SIEGE_SHIFT..8).filter(|bit| code >> bit & 1 == 1).map(|bit| 42 + bit);
            (role, flags.chain([34 + (code & officer::MOBILITY)]).collect())
        }
        _ => return Vec::new(),
    };
    let piece = (role as usize - 1) * 2 + row % 2;
    families.into_iter().map(|family| piece * FAMILIES_OF_A_PIECE + usize::from(family)).collect()
}

/// The standing weights of a new net, in centipawns.
pub fn standing_priors() -> [f32; 64] {
    let mut weights = [0.0; 64];
    for what in Standing::all() {
        (weights[what.counter()], weights[what.counter() + 1]) = (prior(what), -prior(what));
    }
    weights
}

/// A guess at its worth in centipawns, which training starts from and chess games never move.
fn prior(what: Standing) -> f32 {
    match what {
        Standing::InPocket(role) => [120.0, 400.0, 380.0, 460.0, 850.0, 300.0][role as usize - 1],
        Standing::Hurt(role) => [-35.0, -130.0, -130.0, -200.0, -380.0, -300.0][role as usize - 1],
        Standing::CheckGiven(number) => [220.0, 480.0][usize::from(number) - 1],
        Standing::MidTurn => 0.0,
        Standing::NearHill(steps) => [380.0, 150.0, 50.0][usize::from(steps) - 1],
        Standing::NearFinish(ranks) => [1900.0, 1350.0, 900.0, 560.0, 310.0, 130.0][usize::from(ranks) - 1],
    }
}
