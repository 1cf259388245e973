//! Features: families of facts that a club player has a name for. Discoveries are pairs of them.

use flenn::layers::{Fact, Kind::*};

pub struct Feature {
    /// In the name of a discovery.
    pub key: &'static str,
    /// What a side has.
    pub words: &'static str,
    pub holds: fn(Fact) -> bool,
}

macro_rules! features {
    ($($key:literal $words:literal: $kind:ident $values:pat,)*) => {
        pub const FEATURES: &[Feature] = &[$(Feature {
            key: $key,
            words: $words,
            holds: |fact| fact.kind == $kind && matches!(fact.values, $values),
        }),*];
    };
}

features! {
    "queen" "a queen": Count [4, (1..), ..],
    "no-queen" "no queen": Count [4, 0, ..],
    "two-rooks" "both rooks": Count [3, (2..), ..],
    "no-rook" "no rook": Count [3, 0, ..],
    "two-knights" "both knights": Count [1, (2..), ..],
    "few-pawns" "three pawns or fewer": Count [0, ..=3, ..],
    "many-pawns" "seven or eight pawns": Count [0, 7 | 8, ..],
    "bishop-pair" "the bishop pair": BishopPair _,
    "opposite-bishops" "a bishop of the opposite colour": OppositeBishops _,
    "central-king" "a king on the third rank or beyond": KingSquare [(2..), ..],
    "uncastled-king" "a king on d1, e1, d8 or e8, at its own end": KingSquare [0, 3 | 4, ..],
    "no-shelter" "no pawn in front of its king": Shelter [0, 4, ..],
    "stormed-king" "an enemy pawn within two ranks of its king": Shelter [_, _, ..=1, ..],
    "no-flight" "a king with no free square": Flights [0, ..],
    "back-rank" "a king with no way off the back rank": Flights [_, 1, ..],
    "weak-king-square" "an attacked square that only its king defends": WeakSquares _,
    "assault" "two or more pieces bearing on the enemy king": Assault _,
    "queen-near-king" "a queen within three steps of the enemy king": Approach [3, ..=3, ..=3, ..],
    "knight-near-king" "a knight within three steps of the enemy king": Approach [0, ..=3, ..=3, ..],
    "safe-check" "a safe check": SafeCheck _,
    "isolated-pawn" "an isolated pawn": Pawn [_, _, 0, ..],
    "backward-pawn" "a backward pawn": Pawn [_, _, 1, ..],
    "doubled-pawns" "doubled pawns": Pawn [.., 1],
    "advanced-pawn" "a pawn on the sixth rank": Pawn [5, ..],
    "locked-centre" "a centre pawn locked against an enemy pawn": Pawn [_, 3 | 4, _, 2, _],
    "passed-pawn" "a passed pawn": Passer _,
    "advanced-passer" "a passed pawn on the sixth or seventh rank": Passer [(5..), ..],
    "connected-passer" "a connected passed pawn": Passer [_, _, _, 1, _],
    "outside-passer" "a passed pawn on a rook's or knight's file": Passer [.., ..=1],
    "blockaded-passer" "a blockaded passed pawn": Passer [_, 0, ..],
    "runaway-passer" "a passed pawn far from the enemy king": PasserKings [_, _, (4..), ..],
    "knight-outpost" "a knight on an outpost": Mobility [0, _, 1, ..],
    "stuck-knight" "a knight with one safe square or none": Mobility [0, ..=1, ..],
    "free-bishop" "a bishop with seven or more safe squares": Mobility [1, (6..), ..],
    "bad-bishop" "a bishop with two or more blocked pawns on its colour": BishopPawns [_, (2..), ..],
    "open-file" "a rook on an open file": Mobility [2, _, 1, ..],
    "half-open-file" "a rook on a half-open file": Mobility [2, _, 2, ..],
    "seventh-rank" "a rook on the seventh rank": Placement [2, 6, ..],
    "advanced-queen" "a queen in the enemy's half": Placement [3, (4..), ..],
    "space" "twelve or more squares in the enemy's half": Space [(4..), ..],
    "loose-minor" "an undefended knight or bishop": Loose [1 | 2, ..],
    "pin" "a pin against the king": Xray [_, _, 1, 4, _],
    "queen-xray" "a piece aimed at the queen through another": Xray [..=1, _, _, 3, _],
    "in-hand" "a piece in hand": InHand [(1..), ..],
    "drop-check" "a safe check by a drop": DropCheck _,
    "in-blast" "a piece within reach of an explosion": InBlast _,
    "last-check" "one check to go": ChecksToGo [0, ..],
    "short-path" "a free path of two steps or fewer to the goal": Path [..=1, ..],
}
