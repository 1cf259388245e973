//! A room, as one page holds it. `token` is that page's proof of its seats.

use std::time::Duration;

use flenn_board::{Answer, Key, NewGame, Refusal, Request};
use flenn_rules::{Catalog, Move};
use wasm_bindgen::prelude::*;

use super::{Refused, read};

/// What a page's message came to.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Effect {
    Changed,
    Answered,
    NeedsSearch,
    StopsSearch,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    pub effect: Effect,
    pub answer: Option<String>,
}

#[wasm_bindgen]
pub struct Room(pub(super) flenn_board::Room);

#[wasm_bindgen]
impl Room {
    /// `wish` is the body of `POST /api/games`, and `created` the time in RFC 3339.
    pub fn create(wish: &str, token: &str, created: String) -> Result<Self, Refused> {
        let wish: NewGame = read(wish)?;
        Ok(Self(wish.into_room(&Catalog::default(), Key::of(token), created, fastrand::u32(..))?))
    }

    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refused> {
        Ok(Self(flenn_board::Room::from_bytes(bytes).map_err(|damage| Refusal::DamagedGame(damage.to_string()))?))
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn spec(&self) -> String {
        self.0.spec().to_owned()
    }

    pub fn welcome(&self, token: Option<String>) -> String {
        self.0.welcome(token.as_deref().map(Key::of).as_ref()).to_string()
    }

    pub fn state(&self, id: &str, token: Option<String>, trouble: Option<String>) -> String {
        self.0.state(id, &[token.as_deref().map(Key::of)], trouble.as_deref())
    }

    /// One of its games, or all of them.
    pub fn pgn(&self, game: Option<usize>) -> Result<String, Refused> {
        Ok(game.map_or_else(|| Ok(self.0.pgn()), |game| self.0.pgn_of(game))?)
    }

    #[wasm_bindgen(js_name = checkDeletion)]
    pub fn check_deletion(&self, token: &str) -> Result<(), Refused> {
        Ok(self.0.check_deletion(&Key::of(token))?)
    }

    /// Carries out an action, or answers a question.
    pub fn receive(&mut self, message: &str, token: Option<String>) -> Result<Reply, Refused> {
        let (effect, answer) = match Request::read(message)? {
            Request::Action(action) => {
                let present = [token.as_deref().map(Key::of)];
                self.0.act(present[0].as_ref(), action, &present)?;
                (Effect::Changed, None)
            }
            Request::Question(question) => match self.0.ask(question)? {
                Answer::Now(answer) => (Effect::Answered, Some(answer.to_string())),
                Answer::Later(_) => (Effect::NeedsSearch, None),
                Answer::Stop => (Effect::StopsSearch, None),
            },
        };
        Ok(Reply { effect, answer })
    }

    /// Brings the clock up to `now`, in milliseconds. Returns whether the game has just ended on time.
    pub fn tick(&mut self, now: f64) -> bool {
        self.0.tick(Duration::from_millis(now as u64), true)
    }

    /// The milliseconds on the clock that runs.
    #[wasm_bindgen(js_name = timeLeft)]
    pub fn time_left(&self) -> Option<f64> {
        self.0.time_left().map(|left| left.as_millis() as f64)
    }

    /// If the game waits for the engine, the milliseconds that its move should take at least.
    #[wasm_bindgen(js_name = enginePause)]
    pub fn engine_pause(&self) -> Option<f64> {
        self.0.engine_turn().map(|turn| turn.min_time.as_millis() as f64)
    }

    /// Plays what `Searcher.findMove` found in this position.
    pub fn play(&mut self, bits: u32) -> Result<(), Refused> {
        Ok(self.0.play(Move::from_bits(bits).ok_or_else(|| Refusal::failure("the engine found no move"))?)?)
    }
}
