//! The referee of engine matches, with Elo and SPRT.
//!
//! ```no_run
//! use flenn_rules::{Catalog, Rules};
//! use flenn_tournament::{Entrant, Limit, Match, Plan};
//!
//! let entrants = ["./new", "./old"].map(|command| Entrant::new(command, Limit::Nodes(20_000)));
//! let plan = Plan { games: 5000, sprt: Some("0,10".parse()?), ..Plan::new(Rules::parse("atomic")?, entrants.into()) };
//! let report = Match::prepare(plan, &Catalog::default())?.play(|_, _| {})?;
//! println!("{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod board;
mod book;
pub mod client;
mod clock;
mod director;
mod elo;
mod error;
mod journal;
mod openings;
mod plan;
mod player;
mod random_opening;
mod referee;
mod report;
mod schedule;
mod scoresheet;
mod sprt;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use clock::TimeControl;
pub use director::Match;
pub use elo::Pentanomial;
pub use error::{MatchError, SettingError};
pub use plan::{Entrant, Limit, Plan, Protocol};
pub use report::{Forfeit, Report, Standing};
pub use scoresheet::pgn_date;
pub use sprt::{Hypothesis, Sprt};
