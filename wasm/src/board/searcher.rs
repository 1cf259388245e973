//! The engine of one of the static board's workers. It searches in a copy of the page's room.

use flenn::{Evaluator, Net};
use flenn_board::{Answer, Refusal, Request};
use flenn_search::{Engine, Signals};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::Refused;
use super::room::Room;

#[wasm_bindgen]
#[derive(Default)]
pub struct Searcher(Engine);

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The net to supply before `room` is searched.
    #[wasm_bindgen(js_name = missingNet)]
    pub fn missing_net(room: &Room) -> Option<String> {
        Net::missing_for(room.0.rules()).map(str::to_owned)
    }

    #[wasm_bindgen(js_name = supplyNet)]
    pub fn supply_net(&mut self, name: &str, file: &[u8]) -> Result<(), JsError> {
        Net::supply(name, file)?;
        self.0.set_evaluator(&Evaluator::default());
        Ok(())
    }

    /// The engine's move, for `Room.play`.
    #[wasm_bindgen(js_name = findMove)]
    pub fn find_move(&mut self, room: &Room) -> Result<u32, Refused> {
        let turn = room.0.engine_turn().ok_or(Refusal::NotNow("it is not the engine's turn"))?;
        Ok(turn.search(&mut self.0, &Signals::default())?.to_bits())
    }

    /// Answers a question that needs a search. A review also has messages to `tell` on the way.
    pub fn answer(
        &mut self,
        room: &Room,
        question: &str,
        #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] tell: &Function,
    ) -> Result<String, Refused> {
        let answer = match Request::read(question)? {
            Request::Question(question) => Some(room.0.ask(question)?),
            Request::Action(_) => None,
        };
        let Some(Answer::Later(analysis)) = answer else { return Err(Refusal::NotNow("that needs no search").into()) };
        let tell = |message: serde_json::Value| _ = tell.call1(&JsValue::NULL, &message.to_string().into());
        Ok(analysis.run(&mut self.0, &Signals::default(), tell).to_string())
    }
}
