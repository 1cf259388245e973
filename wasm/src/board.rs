//! What the static board has in place of a server. Messages are JSON text, and a refusal is thrown as its message.

mod room;
mod searcher;

use flenn_board::Refusal;
use flenn_board::setup::{self, Preview};
use flenn_rules::{Catalog, excerpt};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::to_js;

pub struct Refused(Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl From<Refused> for JsValue {
    fn from(Refused(refusal): Refused) -> Self {
        to_js(&refusal.to_json())
    }
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    serde_json::from_str(json).map_err(|cause| Refusal::Malformed(excerpt(&cause.to_string())))
}

#[derive(Deserialize)]
struct Movement {
    moves: String,
}

#[derive(Deserialize)]
struct Pasted {
    text: String,
}

/// Answers a route that concerns no room.
#[wasm_bindgen(js_name = answerRoute)]
pub fn answer_route(route: &str, body: &str) -> Result<String, Refused> {
    let answer = match route {
        "choices" => setup::choices(&Catalog::default()),
        "preview" => read::<Preview>(body)?.answer(&Catalog::default())?,
        "piece" => setup::piece(&read::<Movement>(body)?.moves)?,
        "definitions" => setup::definitions(&read::<Pasted>(body)?.text)?,
        _ => return Err(Refusal::NotNow("that needs a server: run flenn serve").into()),
    };
    Ok(answer.to_string())
}
