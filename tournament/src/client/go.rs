//! The limit of a search.

use std::fmt;
use std::time::Duration;

use flenn_rules::Color;

/// The limit of a search. It displays as its `go` command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Go {
    /// This many half-moves deep.
    Depth(u32),
    /// This many nodes.
    Nodes(u64),
    /// This long.
    MoveTime(Duration),
    /// As long as the engine sees fit, given the clocks.
    Clock {
        /// White's time left.
        white: Duration,
        /// Black's time left.
        black: Duration,
        /// What White gains after each turn.
        white_increment: Duration,
        /// What Black gains after each turn.
        black_increment: Duration,
        /// The mover's turns until its clock is topped up, this one included.
        moves_to_go: Option<u32>,
    },
}

impl Go {
    /// The most time that `mover` may take, if time is the limit.
    pub fn time_for(&self, mover: Color) -> Option<Duration> {
        match *self {
            Self::Depth(_) | Self::Nodes(_) => None,
            Self::MoveTime(time) => Some(time),
            Self::Clock { white, black, .. } => Some(mover.fold_wb(white, black)),
        }
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Many engines read a limit of zero as no limit at all.
        let millis = |time: Duration| time.as_millis().max(1);
        match *self {
            Self::Depth(depth) => write!(f, "go depth {}", depth.max(1)),
            Self::Nodes(nodes) => write!(f, "go nodes {}", nodes.max(1)),
            Self::MoveTime(time) => write!(f, "go movetime {}", millis(time)),
            Self::Clock { white, black, white_increment, black_increment, moves_to_go } => {
                write!(f, "go wtime {} btime {}", millis(white), millis(black))?;
                write!(f, " winc {} binc {}", white_increment.as_millis(), black_increment.as_millis())?;
                moves_to_go.map_or(Ok(()), |moves| write!(f, " movestogo {moves}"))
            }
        }
    }
}
