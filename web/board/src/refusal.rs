//! Why a request is not carried out.

use flenn_rules::{Color, FenError, MoveError, SpecError};
use serde_json::{Value, json};

use crate::limits::{CLOCK_SECONDS, MAX_INCREMENT_SECONDS, MAX_NAME_CHARS, MAX_NODES, MAX_PLIES, STRENGTHS};

/// Each says its cause in words that a page can show.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("{0}")]
    Text(String),
    #[error("{0}")]
    Move(String),
    #[error("it is {0}'s turn")]
    NotYourTurn(Color),
    #[error("that move was meant for another position")]
    StaleMove,
    #[error("you hold no seat in this game")]
    NoSeat,
    #[error("no seat is open")]
    SeatsTaken,
    #[error("the game is over")]
    GameOver,
    #[error("{0}")]
    NotNow(&'static str),
    #[error("a name has at most {MAX_NAME_CHARS} characters")]
    LongName,
    #[error("a game has at most {MAX_PLIES} half-moves, or {MAX_NODES} with its variations")]
    LongGame,
    #[error("the strength is from {} to {}", STRENGTHS.start(), STRENGTHS.end())]
    Strength,
    #[error("a clock has {} to {} seconds, and an increment of at most {MAX_INCREMENT_SECONDS}", CLOCK_SECONDS.start(), CLOCK_SECONDS.end())]
    Clock,
    #[error("that is larger than {0} bytes")]
    TooLarge(usize),
    #[error("the server keeps at most {0} games; delete some, or raise --max-rooms")]
    RoomsFull(usize),
    #[error("the server takes at most {0} connections")]
    SocketsFull(usize),
    #[error("this server has no such game")]
    UnknownGame,
    #[error("this game's file is damaged, and was left as it is: {0}")]
    DamagedGame(String),
    #[error("this server does not answer to that host name; see --allow-host")]
    ForeignHost,
    #[error("pages of other sites may not use this server")]
    ForeignOrigin,
    #[error("the server failed: {0}")]
    Failure(String),
}

/// A page shows the position already, so the FEN is left out.
impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        Self::Move(match error {
            MoveError::Illegal { text, .. } => format!("illegal move '{text}' in this position"),
            MoveError::Ambiguous { text, .. } => format!("'{text}' could be more than one move"),
            unreadable => unreadable.to_string(),
        })
    }
}

impl Refusal {
    /// What readers are told to call pasted text.
    pub(crate) const TEXT: &str = "the text";

    /// A reader's complaint about pasted text.
    pub(crate) fn in_text(why: impl ToString) -> Self {
        Self::Text(why.to_string().replacen(&format!("{}:", Self::TEXT), "line ", 1))
    }

    /// Something went wrong that is not the request's fault.
    pub fn failure(cause: impl ToString) -> Self {
        Self::Failure(cause.to_string())
    }

    fn code_and_status(&self) -> (&'static str, u16) {
        match self {
            Self::Malformed(_) | Self::LongName | Self::Strength | Self::Clock => ("bad-request", 400),
            Self::Spec(_) | Self::Fen(_) | Self::Text(_) => ("bad-game", 400),
            Self::Move(_) => ("illegal-move", 400),
            Self::NotYourTurn(_) => ("not-your-turn", 409),
            Self::StaleMove => ("stale-move", 409),
            Self::NoSeat => ("no-seat", 403),
            Self::SeatsTaken => ("seats-taken", 409),
            Self::GameOver => ("game-over", 409),
            Self::NotNow(_) => ("not-now", 409),
            Self::LongGame | Self::TooLarge(_) => ("too-large", 413),
            Self::RoomsFull(_) | Self::SocketsFull(_) => ("full", 503),
            Self::UnknownGame | Self::DamagedGame(_) => ("unknown-game", 404),
            Self::ForeignHost | Self::ForeignOrigin => ("foreign", 403),
            Self::Failure(_) => ("failure", 500),
        }
    }

    /// Its status in HTTP.
    pub fn status(&self) -> u16 {
        self.code_and_status().1
    }

    /// The `error` message.
    pub fn to_json(&self) -> Value {
        json!({"type": "error", "code": self.code_and_status().0, "message": self.to_string()})
    }
}
