//! Time controls, and one side's clock.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use crate::SettingError;

/// `[MOVES/]SECONDS[+INCREMENT]`, as in a PGN's `TimeControl` tag. `SECONDS` may also be `MINUTES:SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The base time comes again after every so many turns.
    pub(crate) period: Option<NonZeroU32>,
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        Self::read(text).ok_or(SettingError::TimeControl)
    }
}

impl TimeControl {
    fn read(text: &str) -> Option<Self> {
        // Engines count milliseconds in 32 bits.
        const MOST_SECONDS: f64 = 1e6;
        let seconds = |text: &str| {
            let number = text.parse().ok().filter(|number| (0.0..=MOST_SECONDS).contains(number))?;
            Duration::try_from_secs_f64(number).ok()
        };
        let (period, text) = match text.split_once('/') {
            Some((period, rest)) => (Some(period.parse().ok()?), rest),
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let base = seconds(minutes)? * 60 + seconds(base)?;
        let increment = seconds(increment)?;
        (!(base + increment).is_zero()).then_some(Self { period, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(period) = self.period {
            write!(f, "{period}/")?;
        }
        write!(f, "{}", self.base.as_secs_f64())?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", self.increment.as_secs_f64()) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    control: TimeControl,
    pub left: Duration,
    turns: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        // With no base time, the first move has the increment.
        Self { control, left: if control.base.is_zero() { control.increment } else { control.base }, turns: 0 }
    }

    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    pub fn turns_to_go(&self) -> Option<u32> {
        self.control.period.map(|period| period.get() - self.turns % period)
    }

    /// Charges one half-move, and returns by how much it overran the clock.
    pub fn spend(&mut self, time: Duration) -> Duration {
        let overrun = time.saturating_sub(self.left);
        self.left = self.left.saturating_sub(time);
        overrun
    }

    /// Credits a whole turn, however many half-moves it had.
    pub fn end_turn(&mut self) {
        self.left += self.control.increment;
        if self.turns_to_go() == Some(1) {
            self.left += self.control.base;
        }
        self.turns += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_time_controls() {
        for (text, shown) in [("5+0.05", "5+0.05"), ("40/1:30+0", "40/90"), ("0.5", "0.5"), ("0+0.1", "0+0.1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), shown);
        }
        for bad in ["", "0", "0+0", "-1", "5+", "5+-1", "0/5", "nan", "inf", "1e30", "5+1+1", "fast"] {
            assert_eq!(bad.parse::<TimeControl>(), Err(SettingError::TimeControl), "{bad}");
        }
    }

    #[test]
    fn the_base_time_returns_each_period_and_the_increment_comes_too_late_to_save_a_move() {
        let seconds = Duration::from_secs;
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        for (to_go, left) in [(2, 7), (1, 14), (2, 11)] {
            assert_eq!((clock.turns_to_go(), clock.spend(seconds(4))), (Some(to_go), Duration::ZERO));
            clock.end_turn();
            assert_eq!(clock.left, seconds(left));
        }
        assert_eq!(clock.spend(seconds(12)), seconds(1));
        assert_eq!(Clock::new("0+1".parse().unwrap()).left, seconds(1));
    }
}
