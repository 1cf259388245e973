//! A game's two clocks, with an increment.

use std::time::Duration;

use flenn_rules::Color;
use serde::{Deserialize, Serialize};

use crate::limits::{CLOCK_SECONDS, MAX_INCREMENT_SECONDS};
use crate::refusal::Refusal;

/// In seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    pub base: u64,
    #[serde(default)]
    pub increment: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    /// The milliseconds that White has left.
    white: u64,
    black: u64,
    /// Whose clock runs, and when it was last read. It is not saved, so time passes only while the game is served.
    #[serde(skip)]
    running: Option<(Color, u64)>,
}

impl TimeControl {
    pub fn checked(self) -> Result<Self, Refusal> {
        (CLOCK_SECONDS.contains(&self.base) && self.increment <= MAX_INCREMENT_SECONDS)
            .then_some(self)
            .ok_or(Refusal::Clock)
    }
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let full = control.base.saturating_mul(1000);
        Self { control, white: full, black: full, running: None }
    }

    pub fn left(&self, color: Color) -> Duration {
        Duration::from_millis(color.fold_wb(self.white, self.black))
    }

    pub fn running(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    /// Charges the time until `now`, and then runs the clock of `next`. Returns the side whose time has just run out.
    pub fn run(&mut self, now: Duration, next: Option<Color>) -> Option<Color> {
        let now = now.as_millis() as u64;
        let (color, since) = std::mem::replace(&mut self.running, next.map(|color| (color, now)))?;
        let left = color.fold_wb(&mut self.white, &mut self.black);
        *left = left.saturating_sub(now.saturating_sub(since));
        self.running.take_if(|_| *left == 0);
        (*left == 0).then_some(color)
    }

    pub fn add_increment(&mut self, color: Color) {
        let left = color.fold_wb(&mut self.white, &mut self.black);
        *left = left.saturating_add(self.control.increment.saturating_mul(1000));
    }

    /// The time left, as PGN notes it after a move.
    pub fn command(&self, color: Color) -> String {
        let seconds = self.left(color).as_secs();
        format!("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}
