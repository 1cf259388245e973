//! Exact tactical motifs, from the attacks and royals of the rules in force.
//!
//! [`Report`] lists every motif of a position, for both sides. [`Motif`] asks for one shape, cheaply.
//! [`themes`] names what a line of moves does, and [`findings`] says where.
//!
//! ```
//! use flenn_rules::{Color, Rules, Square};
//! use flenn_tactics::{Motif, Report};
//!
//! let position = Rules::chess().position("3k3r/5N2/8/8/8/8/8/4K3 b")?;
//! assert!(Motif::Fork.squares(&position, Color::White).contains(Square::F7));
//! assert!(Report::of(&position).forks[0].wins_material);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alignments;
mod forks;
mod line;
mod loose;
mod material;
mod motif;
mod names;
mod pawns;
mod queries;
mod report;
mod royals;

pub use alignments::{Alignment, Pin};
pub use forks::Fork;
pub use line::{Finding, Placed, Scorecard, Tally, Theme, findings, findings_after, themes};
pub use loose::{Hanging, Overloaded, Trapped};
pub use material::wins_material;
pub use motif::Motif;
pub use pawns::{PassedPawn, PawnRace};
pub use report::Report;
pub use royals::{BackRankWeakness, DoubleCheck, ExposedKing, MateThreat};
