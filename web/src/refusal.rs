//! Why a request is not carried out.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use flenn_rules::{Color, FenError, MoveError, SpecError};
use serde_json::{Value, json};

use crate::limits::{MAX_NAME_CHARS, MAX_PLIES, MAX_SOCKETS, STRENGTHS};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("the browser board shows only the board and the pieces of chess; `flenn play` shows this game")]
    Fairy,
    #[error("{0}")]
    Pgn(String),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("it is {0}'s turn")]
    NotYourTurn(Color),
    #[error("that move was meant for another position")]
    StaleMove,
    #[error("you hold no seat in this game")]
    NoSeat,
    #[error("both seats are taken")]
    SeatsTaken,
    #[error("the game is over")]
    GameOver,
    #[error("{0}")]
    NotNow(&'static str),
    #[error("a name has at most {MAX_NAME_CHARS} characters")]
    LongName,
    #[error("a game has at most {MAX_PLIES} half-moves")]
    LongGame,
    #[error("the strength is from {} to {}", STRENGTHS.start(), STRENGTHS.end())]
    Strength,
    #[error("that is larger than {0} bytes")]
    TooLarge(usize),
    #[error("the server keeps at most {0} games; delete some, or raise --max-rooms")]
    RoomsFull(usize),
    #[error("the server takes at most {MAX_SOCKETS} connections")]
    SocketsFull,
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

impl Refusal {
    fn code_and_status(&self) -> (&'static str, StatusCode) {
        match self {
            Self::Malformed(_) | Self::LongName | Self::Strength => ("bad-request", StatusCode::BAD_REQUEST),
            Self::Spec(_) | Self::Fen(_) | Self::Fairy | Self::Pgn(_) => ("bad-game", StatusCode::BAD_REQUEST),
            Self::Move(_) => ("illegal-move", StatusCode::BAD_REQUEST),
            Self::NotYourTurn(_) => ("not-your-turn", StatusCode::CONFLICT),
            Self::StaleMove => ("stale-move", StatusCode::CONFLICT),
            Self::NoSeat => ("no-seat", StatusCode::FORBIDDEN),
            Self::SeatsTaken => ("seats-taken", StatusCode::CONFLICT),
            Self::GameOver => ("game-over", StatusCode::CONFLICT),
            Self::NotNow(_) => ("not-now", StatusCode::CONFLICT),
            Self::LongGame | Self::TooLarge(_) => ("too-large", StatusCode::PAYLOAD_TOO_LARGE),
            Self::RoomsFull(_) | Self::SocketsFull => ("full", StatusCode::SERVICE_UNAVAILABLE),
            Self::UnknownGame | Self::DamagedGame(_) => ("unknown-game", StatusCode::NOT_FOUND),
            Self::ForeignHost | Self::ForeignOrigin => ("foreign", StatusCode::FORBIDDEN),
            Self::Failure(_) => ("failure", StatusCode::INTERNAL_SERVER_ERROR),
        }
    }

    pub fn failure(cause: impl ToString) -> Self {
        Self::Failure(cause.to_string())
    }

    pub fn to_json(&self) -> Value {
        json!({"type": "error", "code": self.code_and_status().0, "message": self.to_string()})
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.code_and_status().1, Json(self.to_json())).into_response()
    }
}

/// Runs slow work off the threads that answer requests. Once begun it is finished, even if its caller goes away.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::failure)?
}
