//! A request for a game, and the room that it becomes.

use flenn_rules::{Catalog, Color, Position, Rules};
use serde::Deserialize;

use crate::clock::{Clock, TimeControl};
use crate::limits::STRENGTHS;
use crate::pgn;
use crate::record::Record;
use crate::refusal::Refusal;
use crate::room::{Mode, Room, RoomSettings};
use crate::seat::{Key, Seat, player_name};
use crate::setup::{is_usual_start, start_position};
use crate::shelf::{Shelf, Shelved};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wish {
    #[default]
    White,
    Black,
    Random,
}

/// The body of `POST /api/games`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    mode: Mode,
    spec: Option<String>,
    fen: Option<String>,
    pgn: Option<String>,
    #[serde(default)]
    color: Wish,
    #[serde(default)]
    name: String,
    strength: Option<u32>,
    clock: Option<TimeControl>,
}

impl NewGame {
    /// `created` is the time in RFC 3339. `random` draws a colour and a Chess960 array, where those are left open.
    pub fn into_room(self, catalog: &Catalog, host: Key, created: String, random: u32) -> Result<Room, Refusal> {
        if self.strength.is_some_and(|strength| !STRENGTHS.contains(&strength)) {
            return Err(Refusal::Strength);
        }
        let (start, is_study) = (self.start(catalog, random / 2)?, self.mode == Mode::Analysis);
        let (mut record, shelf) = match (self.pgn, &self.fen) {
            (Some(_), Some(_)) => return Err(Refusal::Malformed("give a FEN or a PGN, not both".to_owned())),
            (Some(text), None) => read_games(text, catalog, self.spec.is_some().then(|| start.rules()))?,
            (None, _) => (Record::new(start), Shelf::default()),
        };
        if !is_study {
            // Whoever plays on from a recorded game makes a new one.
            (record.declared, record.source) = (None, None);
        }
        let held = |name| Seat { name, key: Some(host.clone()) };
        let hosts_color = match self.color {
            Wish::White => Color::White,
            Wish::Black => Color::Black,
            Wish::Random => Color::from_white(random.is_multiple_of(2)),
        };
        let (white, black) = match (self.mode, hosts_color) {
            (Mode::Watch, _) => Default::default(),
            (Mode::Analysis, _) => (held(String::new()), held(String::new())),
            (_, Color::White) => (held(player_name(&self.name)?), Seat::default()),
            (_, Color::Black) => (Seat::default(), held(player_name(&self.name)?)),
        };
        let settings = RoomSettings {
            mode: self.mode,
            created,
            strength: self.strength.filter(|_| matches!(self.mode, Mode::Engine | Mode::Watch)),
            host,
            white,
            black,
            draw_offer: None,
            rematch_offer: None,
            paused: false,
            clock: self.clock.filter(|_| !is_study).map(TimeControl::checked).transpose()?.map(Clock::new),
        };
        let mut room = Room { settings, record, shelf };
        if is_study {
            room.name_seats_by_tags();
        }
        Ok(room)
    }

    /// A Chess960 game that names no array draws one.
    fn start(&self, catalog: &Catalog, random: u32) -> Result<Position, Refusal> {
        let spec = self.spec.as_deref().unwrap_or("chess");
        let start = start_position(catalog, spec, self.fen.as_deref())?;
        let rules = start.rules();
        let is_numbered = [spec, rules.spec()].iter().any(|spec| spec.to_ascii_lowercase().contains("chess960:"));
        let is_given = is_numbered || self.fen.is_some() || self.pgn.is_some() || !is_usual_start(&start);
        if is_given || !rules.is_chess960() {
            return Ok(start);
        }
        Ok(rules.on_chess960_array(random as usize).map_or(start, |rules| rules.start()))
    }
}

/// The first game that can be read, and the others. With none, the fault of the first is the error.
fn read_games(text: String, catalog: &Catalog, rules: Option<&'static Rules>) -> Result<(Record, Shelf), Refusal> {
    let (mut first, mut shelf, mut faults) = (None, Shelf::default(), Vec::new());
    for game in pgn::import(text, catalog, rules)? {
        match game {
            Ok(record) if first.is_none() => first = Some(record),
            Ok(record) => {
                shelf.push(Shelved::of(&record, record.source.as_ref().map_or(&Vec::new(), |source| &source.tags)))
            }
            Err(fault) => faults.push(fault),
        }
    }
    let Some(first) = first else { return Err(faults.swap_remove(0)) };
    shelf.unread = faults.iter().map(Refusal::to_string).collect();
    Ok((first, shelf))
}
