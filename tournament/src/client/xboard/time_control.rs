//! Translates a search limit into XBoard's time control commands.

use std::time::Duration;

use flenn_rules::Game;

use super::features::Features;
use crate::client::{ClientError, Go};

/// The time control that an engine was last given in this game.
#[derive(Default)]
pub(super) struct SentTimeControl(Option<Control>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Control {
    EachMove(Go),
    /// `period_ends` is a move number, or 0 where the clock is for the whole game.
    Clock {
        period_ends: usize,
        increment: Duration,
    },
}

impl SentTimeControl {
    pub fn check(go: &Go, features: &Features) -> Result<(), ClientError> {
        if matches!(go, Go::Nodes(_)) && !features.nps { Err(ClientError::NoNodeLimit) } else { Ok(()) }
    }

    /// What must precede `go`. A search to a depth is given `timeout` as its time.
    pub fn commands(&mut self, go: &Go, game: &Game, features: &Features, timeout: Duration) -> String {
        const SECOND: Duration = Duration::from_secs(1);
        // Engines count milliseconds in 32 bits, and multiply them.
        let timeout = timeout.clamp(SECOND, 3600 * SECOND);
        let each_move = Control::EachMove(*go);
        let (control, setting, [own, other]) = match *go {
            Go::Depth(depth) => (each_move, format!("st {}\nsd {}\n", timeout.as_secs(), depth.max(1)), [timeout; 2]),
            Go::Nodes(nodes) => (each_move, format!("st 1\nnps {}\n", nodes.max(1)), [SECOND; 2]),
            Go::MoveTime(time) if time.subsec_nanos() == 0 => {
                (each_move, format!("st {}\n", time.as_secs().max(1)), [time; 2])
            }
            // `st` takes whole seconds.
            Go::MoveTime(time) => (each_move, level(1, time, Duration::ZERO), [time; 2]),
            Go::Clock { white, black, white_increment, black_increment, moves_to_go } => {
                let mover = game.position().turn();
                let increment = mover.fold_wb(white_increment, black_increment);
                let clocks = mover.fold_wb([white, black], [black, white]);
                let period_ends = moves_to_go.map_or(0, |moves| game.moves().len() / 2 + moves as usize);
                // In mid-game, `level` counts the moves that are still to be made.
                let setting = level(moves_to_go.unwrap_or(0) as usize, clocks[0], increment);
                (Control::Clock { period_ends, increment }, setting, clocks)
            }
        };
        let mut commands = if self.0.replace(control) == Some(control) { String::new() } else { setting };
        if features.time {
            let centiseconds = |time: Duration| (time.as_millis() / 10).max(1);
            commands += &format!("time {}\notim {}\n", centiseconds(own), centiseconds(other));
        }
        commands
    }
}

fn level(moves: usize, base: Duration, increment: Duration) -> String {
    let seconds = base.as_secs().max(1);
    format!("level {moves} {}:{:02} {}\n", seconds / 60, seconds % 60, increment.as_secs_f64())
}
