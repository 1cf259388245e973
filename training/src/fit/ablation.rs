//! What a net can be trained without, to measure what that is worth. Any build can play such a net.

use std::ops::Range;

use flenn::layers::{CHESS_PAIRS, GROUPS, Kind, Part, Topic, WIDTH, Wiring};
use serde::{Deserialize, Serialize};

use super::families::ROW;

/// docs/fitting.md explains each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LeftOut {
    Squares,
    Relations,
    Gates,
    Topics,
    Forest,
}

impl LeftOut {
    /// The weights of `part` that it holds at zero.
    pub fn zeros(self, part: Part) -> Vec<Range<usize>> {
        let is_left_out = |kind: &&Kind| match self {
            Self::Squares => matches!(kind, Kind::Placement | Kind::KingSquare | Kind::Space),
            _ => kind.topic() != Topic::Material && !matches!(kind, Kind::Placement | Kind::KingSquare | Kind::Pawn),
        };
        let span = |kind: &Kind| kind.numbers().start * ROW..kind.numbers().end * ROW;
        match (self, part) {
            (Self::Squares | Self::Relations, Part::Evidence) => {
                Kind::ALL.iter().filter(is_left_out).map(span).collect()
            }
            (Self::Forest, Part::Service) => std::iter::once(0..part.size()).collect(),
            _ => Vec::new(),
        }
    }

    /// Both keep the numbers of patterns to sum and of gates, so that the net takes the same time.
    pub fn rewire(self, wiring: &mut Wiring) {
        const LAST: usize = WIDTH - 1;
        let within = |group: usize, pair: [usize; 2]| pair.map(|block| group * WIDTH + block);
        let (of_chess, of_variants): (Vec<_>, Vec<_>) = match self {
            Self::Gates => {
                let pairs = |group| [[0, 1], [2, 3], [4, 5]].map(|pair| within(group, pair));
                let squares = [Topic::King, Topic::Activity, Topic::Threats].map(|topic| within(topic.group(), [6, 6]));
                let variants = (0..GROUPS).map(|at| within(GROUPS - 1, [at, at + 1]));
                ((0..GROUPS - 1).flat_map(pairs).chain(squares).collect(), variants.collect())
            }
            Self::Topics => {
                wiring.is_merged = true;
                let of_chess = (0..CHESS_PAIRS).map(|at| [at % LAST, (at + at / LAST) % LAST]);
                (of_chess.collect(), (0..GROUPS).map(|at| [at, LAST]).collect())
            }
            _ => return,
        };
        wiring.inputs.copy_from_slice(&[of_chess, of_variants].concat());
    }
}
