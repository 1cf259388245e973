//! What training may assume about the inputs before it has seen any data.

use flenn_rules::Role;

use crate::inputs::Input;
use crate::relations::officer;
use crate::standing::Standing;

const FAMILIES_OF_A_PIECE: usize = 64;
/// The number of families.
pub const FAMILIES: usize = 12 * FAMILIES_OF_A_PIECE;

/// The families of an input: the simpler facts that it implies. Weights learned for a family let a rare combination
/// start out as the sum of its parts.
pub fn kin(row: usize) -> Vec<usize> {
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
        (weights[what.counter()], weights[what.counter() + 1]) = (what.prior(), -what.prior());
    }
    weights
}
