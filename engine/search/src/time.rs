//! Time management.

use std::time::Duration;

use flenn_rules::Position;

use crate::{Clock, Limits};

/// The turns that the time on the clock is spread over, when it must last the whole game. Fewer lose even in games
/// that are soon decided.
const HORIZON: u32 = 38;
const MOST_OF_THE_CLOCK: f64 = 0.7;
const MOST_OVER_THE_PLAN: f64 = 5.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    /// The soft limit: no iteration begins after this, once it is scaled by the search's confidence.
    soft_limit: Option<Duration>,
    /// The hard limit: the search stops even in the middle of an iteration.
    pub hard_limit: Option<Duration>,
}

/// How sure the search is of its move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Confidence {
    /// The iterations since the best move last changed.
    pub steady_for: u32,
    /// The share of the nodes that went into the best move.
    pub node_share: f64,
    /// The centipawns that the score has fallen by in the last iterations.
    pub fall: i32,
}

impl Budget {
    pub fn new(limits: &Limits, root: &Position) -> Self {
        let fixed = limits.time.map(|time| time.saturating_sub(limits.overhead.min(time / 10)));
        let Some(Clock { left, increment, turns_to_go }) = limits.clock else {
            return Self { soft_limit: None, hard_limit: fixed };
        };
        let half_moves = root.params().half_moves_per_turn(root.turn()) as f64;
        let turns = f64::from(turns_to_go.map_or(HORIZON, |turns| turns.clamp(1, HORIZON)));
        let (left, overhead) = (left.as_secs_f64(), limits.overhead.as_secs_f64());
        let to_come = left + increment.as_secs_f64() * (turns - 1.0) - overhead * half_moves * turns;
        let share = to_come.max(left / 8.0) / (turns * half_moves);
        let hard_limit = (share * MOST_OVER_THE_PLAN).min((left - overhead).max(0.0) * MOST_OF_THE_CLOCK / half_moves);
        let duration = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let hard_limit = fixed.unwrap_or(Duration::MAX).min(duration(hard_limit));
        Self { soft_limit: Some(duration(share * 0.8).min(hard_limit)), hard_limit: Some(hard_limit) }
    }

    pub fn is_on_a_clock(&self) -> bool {
        self.soft_limit.is_some()
    }

    /// Whether another iteration would be a poor use of the clock.
    pub fn is_spent(&self, elapsed: Duration, confidence: Confidence) -> bool {
        let stability_factor = 1.35 - 0.07 * f64::from(confidence.steady_for.min(7));
        let node_factor = 1.95 - 1.4 * confidence.node_share;
        let score_factor = (1.0 + f64::from(confidence.fall) / 100.0).clamp(0.9, 1.5);
        self.soft_limit.is_some_and(|soft_limit| {
            elapsed.as_secs_f64() >= soft_limit.as_secs_f64() * stability_factor * node_factor * score_factor
        })
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;

    #[test]
    fn no_clock_is_overrun() {
        let mut rng = fastrand::Rng::with_seed(1);
        let millis = |rng: &mut fastrand::Rng| Duration::from_millis(rng.u64(..) >> rng.u32(..64));
        for _ in 0..10_000 {
            let turns_to_go = rng.bool().then(|| rng.u32(..50));
            let clock = Clock { left: millis(&mut rng), increment: millis(&mut rng), turns_to_go };
            let limits = Limits { clock: Some(clock), overhead: millis(&mut rng), ..Limits::default() };
            let budget = Budget::new(&limits, &Rules::chess().start());
            assert!(budget.hard_limit.unwrap() <= clock.left.saturating_sub(limits.overhead), "{limits:?}");
            assert!(budget.soft_limit <= budget.hard_limit);
        }
    }
}
