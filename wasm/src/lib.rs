//! flenn's rules and engine for JavaScript. The npm package in `wasm/package` wraps this module, and so does
//! the static board in `wasm/site`.

#![cfg(target_family = "wasm")]

mod board;
mod game;
mod poll;
mod uci;

use wasm_bindgen::prelude::*;

/// Without the hook a panic would reach JavaScript as "unreachable", with no message.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("flenn {panic}"))));
}

fn to_js(json: &serde_json::Value) -> JsValue {
    js_sys::JSON::parse(&json.to_string()).expect("serde_json writes JSON")
}
