//! An alpha-beta search that asks the rules, and so plays any variant.
//!
//! ```
//! use flenn_rules::{Game, Rules};
//! use flenn_search::{Engine, Limits, Score};
//!
//! let game = Game::new(Rules::chess().position("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?);
//! let report = Engine::default().search(&game, &Limits::depth(4));
//! assert_eq!(report.best().map(|mv| game.position().san(mv)).as_deref(), Some("Ra8#"));
//! assert_eq!(report.lines[0].score, Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod calibration;
mod correction;
mod disputes;
mod duck;
mod engine;
mod helpers;
mod history;
mod limits;
mod logic;
mod margins;
mod mate;
mod move_info;
mod move_loop;
mod move_picker;
mod move_stack;
mod node;
mod ordering;
mod policy_cache;
mod pruning;
mod quiescence;
mod repetition;
mod report;
mod root;
mod score;
mod static_eval;
mod strength;
mod system;
mod tablebase;
mod threats;
mod time;
mod tt;
mod tunables;
mod vote;
mod wdl;
mod worker;

pub use bench::{BENCH_DEPTH, bench_positions};
pub use calibration::Calibration;
pub use engine::{DEFAULT_HASH_MB, Engine, MAX_HASH_MB, MAX_THREADS, ThreadsError};
pub use limits::{Clock, Limits, Signals};
pub use logic::{
    Cut, DEEPEST_FITTED, FITTED_DEPTHS, RULES, Rule, RuleSet, Sample, Threshold, Thresholds, depth_shares,
};
pub use report::{Bound, Line, Report};
pub use score::Score;
pub use strength::{MAX_ELO, MIN_ELO};
pub use tablebase::Tablebases;
pub use tt::HashError;
#[cfg(feature = "tune")]
pub use tunables::{TUNABLES, Tunable};
pub use wdl::{Chances, WinModel};
