//! The time control: `level`, `st`, `sd`, `nps` and `time`.

use std::time::{Duration, Instant};

use flenn_rules::Game;
use flenn_search::{Clock, Limits};

/// What the protocol assumes until it is told.
const DEFAULT_MODE: TimeMode =
    TimeMode::Periods { turns: 40, time: Duration::from_secs(300), increment: Duration::ZERO };
/// With `nps` nothing ends a search but its count of nodes, so a turn gets this even share of the clock.
const TURNS_AHEAD: u32 = 24;

#[derive(Clone, Copy)]
enum TimeMode {
    /// With no `turns`, one period lasts the whole game.
    Periods {
        turns: u32,
        time: Duration,
        increment: Duration,
    },
    EachTurn(Duration),
}

#[derive(Default)]
pub struct TimeControl {
    mode: Option<TimeMode>,
    depth: Option<u32>,
    /// This many nodes count as a second.
    node_rate: Option<f64>,
    /// The engine's time left, as the GUI last gave it and updated after each move; `None` for a full clock.
    left: Option<Duration>,
    /// What `left` was when the running search was planned.
    planned_with: Option<Duration>,
    turn_began: Option<Instant>,
    /// The half-moves that had been played when `level` came. In mid-game it counts the moves still to make.
    counts_from: usize,
}

/// A negative time counts as zero.
fn duration(number: &str, seconds_each: f64) -> Option<Duration> {
    let number = number.parse::<f64>().ok().filter(|number| number.is_finite())?;
    Duration::try_from_secs_f64((number * seconds_each).clamp(0.0, u32::MAX.into())).ok()
}

fn read_level(text: &str) -> Option<TimeMode> {
    let [turns, time, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    // The protocol reserves what follows the time for later periods.
    let time = time.split(|c: char| !c.is_ascii_digit() && !":.".contains(c)).next()?;
    let (minutes, seconds) = time.split_once(':').unwrap_or((time, "0"));
    let time = duration(minutes, 60.0)? + duration(seconds, 1.0)?;
    Some(TimeMode::Periods { turns: turns.parse().ok()?, time, increment: duration(increment, 1.0)? })
}

impl TimeControl {
    /// `played` is the game's length in half-moves. `None` if `text` is not what the command takes.
    pub fn set(&mut self, command: &str, text: &str, played: usize) -> Option<()> {
        match command {
            "level" => (self.mode, self.left, self.counts_from) = (Some(read_level(text)?), None, played),
            "st" => (self.mode, self.left) = (Some(TimeMode::EachTurn(duration(text, 1.0)?)), None),
            "sd" => self.depth = Some(text.parse().ok()?),
            // Zero asks for processor time, for which the wall clock stands in.
            "nps" => self.node_rate = Some(text.parse::<u64>().ok()? as f64).filter(|&rate| rate > 0.0),
            _ => self.left = Some(duration(text, 0.01)?),
        }
        Some(())
    }

    /// For a new game.
    pub fn reset(&mut self) {
        *self = Self { mode: self.mode, ..Self::default() };
    }

    /// For a game whose moves are counted afresh from a new position.
    pub fn restart_count(&mut self) {
        self.counts_from = 0;
    }

    /// The turns until the period ends, this one included.
    fn turns_to_go(&self, period: u32, game: &Game) -> Option<u32> {
        Some(period - ((game.moves().len().saturating_sub(self.counts_from) / 2) as u32).checked_rem(period)?)
    }

    /// The limits of a search for the side to move.
    pub fn plan(&mut self, game: &Game) -> Limits {
        self.planned_with = self.left;
        let mut limits = Limits::default();
        limits.depth = self.depth;
        let share = match self.mode.unwrap_or(DEFAULT_MODE) {
            _ if self.mode.is_none() && self.left.is_none() && self.depth.is_some() => return limits,
            TimeMode::EachTurn(time) => {
                // Cute Chess cuts `st` to whole seconds, and gives the real time as the clock.
                let time = self.left.filter(|_| time.is_zero()).unwrap_or(time);
                limits.time = Some(time);
                time
            }
            TimeMode::Periods { turns, time, increment } => {
                let (left, turns_to_go) = (self.left.unwrap_or(time), self.turns_to_go(turns, game));
                limits.clock = Some(Clock { left, increment, turns_to_go });
                (left / turns_to_go.unwrap_or(TURNS_AHEAD) + increment).min(left * 9 / 10)
            }
        };
        if let Some(rate) = self.node_rate {
            (limits.nodes, limits.time, limits.clock) = (Some((share.as_secs_f64() * rate) as u64), None, None);
        }
        limits
    }

    /// Whether a search that was planned on the opponent's time still fits the clock.
    pub fn is_as_planned(&self) -> bool {
        self.left.zip(self.planned_with).map_or(self.left.is_none(), |(left, planned)| left >= planned * 9 / 10)
    }

    pub fn start_turn(&mut self) {
        self.turn_began = Some(Instant::now());
    }

    /// Charges the clock for the move that is about to be played in `game`.
    pub fn end_turn(&mut self, game: &Game, nodes: u64) {
        let Some(TimeMode::Periods { turns, time, increment }) = self.mode else { return };
        let elapsed = self.turn_began.map(|began| began.elapsed()).unwrap_or_default();
        let spent = self.node_rate.map_or(elapsed, |rate| Duration::from_secs_f64(nodes as f64 / rate));
        let next_period = if self.turns_to_go(turns, game) == Some(1) { time } else { Duration::ZERO };
        self.left = Some(self.left.unwrap_or(time).saturating_sub(spent) + increment + next_period);
    }
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;

    fn told(commands: &str) -> TimeControl {
        let mut control = TimeControl::default();
        for (command, text) in commands.split(';').map(crate::engine::split_word) {
            control.set(command, text, 0).unwrap();
        }
        control
    }

    fn after(moves: &str) -> Game {
        let mut game = Game::new(Rules::chess().start());
        moves.split_whitespace().for_each(|text| drop(game.play_text(text)));
        game
    }

    #[test]
    fn a_level_gives_a_clock_whose_periods_repeat() {
        let clock = |commands, moves| {
            let clock = told(commands).plan(&after(moves)).clock.unwrap();
            (clock.left.as_millis(), clock.increment.as_millis(), clock.turns_to_go)
        };
        assert_eq!(clock("level 0 0:10 0.5", ""), (10_000, 500, None));
        assert_eq!(clock("level 40 25+5 0;time 1250", "e4"), (12_500, 0, Some(40)));
        assert_eq!(clock("level 2 1 0;time -7", "e4 e5 d4"), (0, 0, Some(1)));
        assert_eq!(clock("level 2 1 0", "e4 e5 d4 d5"), (60_000, 0, Some(2)));
    }

    #[test]
    fn a_level_in_mid_game_counts_the_moves_still_to_make() {
        let mut control = TimeControl::default();
        control.set("level", "3 0:10 0", 4).unwrap();
        let mut to_go = |moves| control.plan(&after(moves)).clock.unwrap().turns_to_go;
        assert_eq!([to_go("e4 e5 d4 d5"), to_go("e4 e5 d4 d5 a3"), to_go("e4 e5 d4 d5 a3 a6")], [3, 3, 2].map(Some));
    }

    #[test]
    fn each_clients_way_to_limit_a_move_is_understood() {
        let limits = |commands| {
            let limits = told(commands).plan(&after(""));
            (limits.time.map(|time| time.as_millis()), limits.nodes, limits.depth, limits.clock)
        };
        assert_eq!(limits("st 0;time 25"), (Some(250), None, None, None));
        assert_eq!(limits("st 0.25;sd 7"), (Some(250), None, Some(7), None));
        assert_eq!(limits("st 86400;time 86400"), (Some(86_400_000), None, None, None));
        assert_eq!(limits("st 1;nps 5000;time 100"), (None, Some(5000), None, None));
        assert_eq!(limits("nps 1;st 700"), (None, Some(700), None, None));
        assert_eq!(limits("sd 3"), (None, None, Some(3), None));
    }

    #[test]
    fn the_engine_keeps_its_own_clock_between_reports() {
        let mut control = told("level 1 0:10 2;nps 1000");
        control.end_turn(&after(""), 3000);
        assert_eq!(control.left, Some(Duration::from_secs(19)));
    }
}
