//! The message that tells every page of a game how it stands.

use serde::Serialize;

use crate::clock::TimeControl;
use crate::record::Tags;
use crate::room::{Mode, Room};
use crate::seat::{Key, Side};
use crate::setup::Description;
use crate::tree::{Node, NodeId};
use crate::view::{ByColor, Verdict, View};

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct State<'a> {
    id: &'a str,
    #[serde(flatten)]
    rules: Description,
    mode: Mode,
    strength: Option<u32>,
    seats: ByColor<Player<'a>>,
    game: usize,
    games: usize,
    unread: usize,
    tags: Option<&'a Tags>,
    tree: Vec<&'a Node>,
    main_end: NodeId,
    history: Vec<&'a Node>,
    position: View,
    result: Option<Verdict>,
    clock: Option<Clocks>,
    draw_offer: Option<Side>,
    rematch_offer: Option<Side>,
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
struct Clocks {
    #[serde(flatten)]
    control: TimeControl,
    /// In milliseconds.
    left: ByColor<u64>,
    running: Option<Side>,
}

impl Room {
    /// The `state` message, as JSON. `present` holds the key of each open page.
    pub fn state(&self, id: &str, present: &[Option<Key>], trouble: Option<&str>) -> String {
        let (settings, record) = (&self.settings, &self.record);
        let player = |color| Player {
            name: &self.seat(color).name,
            engine: self.engine_plays(color),
            open: self.open_seat() == Some(color),
            online: self.seat(color).is_among(present),
        };
        let state = State {
            id,
            rules: Description::of(record.tree.start()),
            mode: settings.mode,
            strength: settings.strength,
            seats: ByColor::new(player),
            game: self.shelf.open(),
            games: self.shelf.count(),
            unread: self.shelf.unread.len(),
            tags: record.source.as_ref().map(|source| &source.tags),
            tree: record.tree.nodes().collect(),
            main_end: record.main_end,
            history: record.tree.path(record.tip()),
            position: self.view(record.tip(), record.game()),
            result: record.ending().map(Verdict::from),
            clock: settings.clock.as_ref().map(|clock| Clocks {
                control: clock.control,
                left: ByColor::new(|color| clock.left(color).as_millis() as u64),
                running: clock.running().map(Side::from),
            }),
            draw_offer: settings.draw_offer,
            rematch_offer: settings.rematch_offer,
            paused: settings.paused,
            branched: record.tip() != record.main_end,
            allows_reasons: self.allows_reasons(),
            trouble,
        };
        serde_json::to_string(&state).expect("every map has strings for keys")
    }
}
