//! One piece that attacks several.

use flenn_rules::{Bitboard, Color, Position, Role, Square};
use serde::Serialize;

use crate::names;
use crate::queries::PieceQueries;

/// A piece that attacks two or more enemy pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fork {
    /// The attacker.
    #[serde(serialize_with = "names::one")]
    pub square: Square,
    /// The attacker's side.
    #[serde(serialize_with = "names::one")]
    pub color: Color,
    /// The pieces that it attacks.
    #[serde(serialize_with = "names::each")]
    pub targets: Bitboard,
    /// A target is royal.
    pub is_check_fork: bool,
    /// One target is royal and another is a queen.
    pub is_royal_fork: bool,
    /// See [`wins_material`](crate::wins_material).
    pub wins_material: bool,
}

/// Every piece of `owner` that attacks two enemy pieces, whether or not that counts as a fork. `wins_material` is left
/// false.
pub fn double_attacks(position: &Position, owner: Color) -> impl Iterator<Item = Fork> {
    position.side(owner).into_iter().filter_map(move |square| {
        let targets = position.reach_of(square) & position.side(!owner);
        let (royals, queens) = (targets & position.royals(!owner), targets & position.role(Role::Queen));
        targets.more_than_one().then(|| Fork {
            square,
            color: owner,
            targets,
            is_check_fork: royals.any(),
            is_royal_fork: royals.any() && queens.any() && (royals | queens).more_than_one(),
            wins_material: false,
        })
    })
}

impl Fork {
    pub(crate) fn counts_as_fork(&self, position: &Position) -> bool {
        self.is_check_fork
            || position.is_royal(self.square)
            || self.targets.into_iter().any(|target| position.value(target) > position.value(self.square))
            || position.defenders_of(self.square).any()
    }
}
