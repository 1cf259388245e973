//! The message that tells every page of a game how it stands.

use flenn_formats::GameResult;
use flenn_rules::Color;
use serde::Serialize;

use crate::line::{Ending, Ply};
use crate::room::{Mode, Room};
use crate::seat::{Key, Side};
use crate::setup;
use crate::view::{self, ByColor, View};

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct State<'a> {
    id: &'a str,
    spec: &'a str,
    layout: String,
    presets: Vec<String>,
    mode: Mode,
    strength: Option<u32>,
    seats: ByColor<Player<'a>>,
    history: &'a [Ply],
    position: View,
    result: Option<Verdict>,
    draw_offer: Option<Side>,
    paused: bool,
    branched: bool,
    allows_reasons: bool,
    trouble: Option<&'a str>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    engine: bool,
    open: bool,
    online: bool,
}

#[derive(Serialize)]
struct Verdict {
    score: String,
    #[serde(flatten)]
    ending: Ending,
}

/// As JSON. `present` holds the key of each open socket.
pub fn describe(id: &str, room: &Room, present: &[Option<Key>], trouble: Option<&str>) -> String {
    let rules = room.line.game().start().rules();
    let player = |color| Player {
        name: &room.seat(color).name,
        engine: room.engine_plays(color),
        open: room.open_seat() == Some(color),
        online: room.seat(color).key.is_some() && present.contains(&room.seat(color).key),
    };
    let verdict =
        |ending: Ending| Verdict { score: GameResult::from_winner(ending.winner.map(Color::from)).to_string(), ending };
    let (layout, presets) = setup::parts(rules);
    let state = State {
        id,
        spec: rules.spec(),
        layout,
        presets,
        mode: room.settings.mode,
        strength: room.settings.strength,
        seats: ByColor::new(player),
        history: room.line.plies(),
        position: view::position(room.line.game()),
        result: room.line.ending().map(verdict),
        draw_offer: room.settings.draw_offer,
        paused: room.settings.paused,
        branched: room.main_line.is_some(),
        allows_reasons: room.allows_reasons(),
        trouble,
    };
    serde_json::to_string(&state).expect("every map has strings for keys")
}
