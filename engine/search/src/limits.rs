//! What a search is asked for, and how it is told to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use flenn_rules::Move;

use crate::RuleSet;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub left: Duration,
    /// What each turn adds.
    pub increment: Duration,
    /// The turns until the clock is topped up, this one included.
    pub turns_to_go: Option<u32>,
}

/// A search ends at the first limit that it meets. Even then it gives a move. The default has no limit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// Half-moves of depth.
    pub depth: Option<u32>,
    /// Moves made.
    pub nodes: Option<u64>,
    /// Exactly this long.
    pub time: Option<Duration>,
    /// The search decides how much of it to use.
    pub clock: Option<Clock>,
    /// The move overhead: time that each move loses between the engine and the GUI's clock.
    pub overhead: Duration,
    /// Until a win in this many turns or fewer is found, or it is proven that there is none.
    pub mate: Option<u32>,
    /// The moves to choose among; all of them if this holds no legal move.
    pub moves: Vec<Move>,
    /// How many of the best moves to score exactly; zero counts as one.
    pub lines: usize,
    /// Play about this well, from [`MIN_ELO`](crate::MIN_ELO) to [`MAX_ELO`](crate::MAX_ELO). It is a limit by itself.
    /// The move is drawn at random, and its line comes first even if another is better.
    pub elo: Option<u32>,
    /// Below 2500, the rule `weak-opponent` looks deeper at the mover's checks and threats. An `elo` overrides it.
    pub opponent_rating: Option<u32>,
    /// The rules of logical pruning that are on.
    pub rules: RuleSet,
    /// Keep what [`Engine::firings`](crate::Engine::firings) and [`Engine::cut_of`](crate::Engine::cut_of) tell. That
    /// slows the search, and changes none of its nodes.
    pub logs_rules: bool,
    /// Bias the rules in favour of the mover's first two moves. That solves more puzzles, and plays worse.
    pub broad: bool,
    /// The node limit of play at a chosen Elo. Unlike `nodes`, it lets depth 1 finish.
    pub(crate) level_nodes: Option<u64>,
}

impl Limits {
    /// To this depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// For this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

/// Steers a running search from another thread.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    pondering: AtomicBool,
}

#[cfg(target_family = "wasm")]
static POLL: std::sync::OnceLock<fn(&Signals)> = std::sync::OnceLock::new();

impl Signals {
    /// WebAssembly has no other thread, so there every search calls `poll` instead, each time it looks for a stop.
    #[cfg(target_family = "wasm")]
    pub fn poll_with(poll: fn(&Self)) {
        _ = POLL.set(poll);
    }

    /// Ends the search.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`Signals::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        #[cfg(target_family = "wasm")]
        POLL.get().inspect(|poll| poll(self));
        self.stop.load(Relaxed)
    }

    /// While it ponders, a search ignores its limits of time.
    pub fn set_pondering(&self, pondering: bool) {
        self.pondering.store(pondering, Relaxed);
    }

    /// Whether it ponders.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}
