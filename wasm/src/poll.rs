//! How a worker steers a search. It gets no messages while one runs, so the search calls it back instead.

use std::cell::OnceCell;

use flenn_search::Signals;
use js_sys::Function;
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

thread_local! {
    static CALLBACK: OnceCell<Function> = const { OnceCell::new() };
}

/// What a running search is told to do.
#[wasm_bindgen]
pub enum Order {
    GoOn,
    Stop,
    PonderHit,
}

/// Has every search of this worker call `callback`, many times a millisecond.
#[wasm_bindgen(js_name = pollWith)]
pub fn poll_with(#[wasm_bindgen(unchecked_param_type = "() => Order")] callback: Function) {
    CALLBACK.with(|slot| _ = slot.set(callback));
    Signals::poll_with(|signals| {
        let answer = CALLBACK.with(|slot| slot.get()?.call0(&JsValue::NULL).ok());
        match answer.and_then(|answer| Order::try_from_js_value(answer).ok()) {
            Some(Order::GoOn) => {}
            Some(Order::PonderHit) => signals.set_pondering(false),
            // If the callback is broken, nothing else could ever end the search.
            Some(Order::Stop) | None => signals.stop(),
        }
    });
}
