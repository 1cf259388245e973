//! The UCI engine, as its worker drives it.

use std::io::{self, Write};

use flenn_uci::engine::HostedSession;
use js_sys::Function;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::game::Catalog;
use crate::to_js;

/// The engine writes whole lines.
struct Printer(Function);

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let printed = self.0.call1(&JsValue::NULL, &JsValue::from_str(&String::from_utf8_lossy(bytes)));
        printed.map(|_| bytes.len()).map_err(|thrown| io::Error::other(format!("{thrown:?}")))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A worker has one, for as long as it lives.
#[wasm_bindgen]
pub struct Session(HostedSession<'static>);

#[wasm_bindgen]
impl Session {
    /// `print` gets one or more lines, each with its end.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(text: string) => void")] print: Function,
        catalog: Catalog,
    ) -> Self {
        Self(HostedSession::new(Box::leak(Box::new(Printer(print))), catalog.0))
    }

    /// The net to supply before `line` is obeyed.
    #[wasm_bindgen(js_name = missingNet)]
    pub fn missing_net(&self, line: &str) -> Option<String> {
        self.0.missing_net(line).map(str::to_owned)
    }

    /// Takes the file of that net.
    #[wasm_bindgen(js_name = supplyNet)]
    pub fn supply_net(&mut self, name: &str, file: &[u8]) -> Result<(), JsError> {
        Ok(self.0.supply_net(name, file)?)
    }

    /// Returns whether the session goes on.
    pub fn obey(&mut self, line: &str) -> Result<bool, JsError> {
        Ok(self.0.obey(line)?)
    }

    /// The search that waits to be run.
    #[wasm_bindgen(unchecked_return_type = "{ hasNoLimit: boolean, ponders: boolean } | null")]
    pub fn pending(&self) -> JsValue {
        to_js(&json!(self.0.pending().map(|job| json!({"hasNoLimit": job.has_no_limit, "ponders": job.ponders}))))
    }

    /// Runs it to its end.
    #[wasm_bindgen(js_name = runPending)]
    pub fn run_pending() {
        HostedSession::run_pending();
    }

    /// Prints what the running search has found since the last time.
    #[wasm_bindgen(js_name = showProgress)]
    pub fn show_progress(&mut self) -> Result<(), JsError> {
        Ok(self.0.show_progress()?)
    }

    /// Prints the answer of a search that has been run, if it is due. Returns whether the session goes on.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self) -> Result<bool, JsError> {
        Ok(self.0.catch_up()?)
    }
}
