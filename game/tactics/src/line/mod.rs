//! The themes of a line of moves.

mod attacks;
mod decoys;
mod gains;
mod mates;
mod plies;
mod scorecard;
mod theme;

use flenn_rules::{Game, Move, Piece, Position, Square};
use serde::Serialize;
use serde::ser::SerializeStruct;

use plies::{Line, Ply};
pub use scorecard::{Scorecard, Tally};
pub use theme::Theme;

/// A piece and its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// Where it stands.
    pub square: Square,
    /// What it is.
    pub piece: Piece,
    /// What the game calls it.
    pub name: &'static str,
}

/// Where a theme happens. Each [`Theme`] says which pieces are its actor and its targets.
///
/// Pieces are given where they stand after the move, and a captured one where it stood before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What happens.
    pub theme: Theme,
    /// The index in the line of the solver's move that brings it about.
    pub ply: usize,
    /// The solver's piece that acts.
    pub actor: Placed,
    /// The pieces that it acts on.
    pub targets: Vec<Placed>,
    /// A second piece of the solver's that takes part.
    pub partner: Option<Placed>,
}

/// Each looks for its theme at one move of the solver's, which it may trace back to an earlier one.
const DETECTORS: &[fn(Ply) -> Option<Finding>] = &[
    attacks::fork,
    attacks::pin,
    attacks::skewer,
    attacks::discovered_attack,
    attacks::double_check,
    attacks::x_ray,
    decoys::deflection,
    decoys::attraction,
    decoys::interference,
    decoys::clearance,
    decoys::capturing_defender,
    gains::hanging_piece,
    gains::trapped_piece,
    gains::intermezzo,
    gains::sacrifice,
    gains::quiet_move,
    gains::promotion,
    mates::back_rank_mate,
    mates::smothered_mate,
    mates::mate_in,
];

/// The first instance of each theme of `line`, in the order of play. The solver is the side to move in `position`.
/// The line is read up to its first illegal move.
///
/// A position does not show whether a capture is a recapture, so that is guessed; [`findings_after`] knows.
pub fn findings(position: &Position, line: &[Move]) -> Vec<Finding> {
    detect(&Line::new(None, position, line))
}

/// The [`findings`] of a line that goes on from the end of `game`.
pub fn findings_after(game: &Game, line: &[Move]) -> Vec<Finding> {
    detect(&Line::new(game.replay().last(), game.position(), line))
}

fn detect(line: &Line) -> Vec<Finding> {
    let mut found: Vec<Finding> = DETECTORS.iter().filter_map(|detect| line.solver_plies().find_map(detect)).collect();
    found.sort_by_key(|finding| (finding.ply, finding.theme));
    found
}

/// The themes of [`findings`], in the order of play.
pub fn themes(position: &Position, line: &[Move]) -> Vec<Theme> {
    findings(position, line).iter().map(|finding| finding.theme).collect()
}

impl Serialize for Placed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Placed", 3)?;
        fields.serialize_field("square", &self.square.to_string())?;
        fields.serialize_field("color", &self.piece.color.to_string())?;
        fields.serialize_field("role", self.name)?;
        fields.end()
    }
}
