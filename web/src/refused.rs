//! A refusal as an answer in HTTP.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use flenn_board::Refusal;
use flenn_rules::excerpt;

use crate::limits::MAX_BODY_BYTES;

pub struct Refused(pub Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl From<JsonRejection> for Refused {
    fn from(rejection: JsonRejection) -> Self {
        if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE {
            return Self(Refusal::TooLarge(MAX_BODY_BYTES));
        }
        let text = rejection.body_text();
        Self(Refusal::Malformed(excerpt(text.split_once(": ").map_or(&text, |(_, cause)| cause))))
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.0.status()).expect("it is a status"), Json(self.0.to_json())).into_response()
    }
}
