//! The referee of engine matches, with Elo and SPRT.
//!
//! ```no_run
//! use flenn_rules::{Catalog, Rules};
//! use flenn_tournament::{Entrant, Limit, Match, Plan};
//!
//! let entrants = ["./new", "./old"].map(|command| Entrant::new(command, Limit::Nodes(20_000)));
//! let plan = Plan { games: 5000, sprt: Some("0,10".parse()?), ..Plan::new(Rules::parse("atomic")?, entrants.into()) };
//! let report = Match::prepare(plan, &Catalog::default())?.play()?;
//! println!("{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod checksum;
pub mod client;
mod clock;
mod command_line;
mod elo;
mod error;
mod game_pgn;
mod journal;
mod match_loop;
pub mod openings;
mod plan;
mod player;
mod referee;
mod report;
mod schedule;
mod sprt;
mod worker;
mod writer_lock;

pub use adjudication::{Adjudication, Adjudicator, DrawRule, ResignRule};
pub use clock::TimeControl;
pub use elo::Pentanomial;
pub use error::{MatchError, SettingError};
pub use game_pgn::pgn_date;
pub use match_loop::Match;
pub use plan::{Entrant, Limit, Plan, Protocol};
pub use player::{InProcess, Player};
pub use report::{Forfeit, Report, Standing};
pub use sprt::{Hypothesis, Sprt};
