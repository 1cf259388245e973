//! A request for a game, and the room that it becomes.

use std::time::SystemTime;

use flenn_rules::{Catalog, Color, Position};
use serde::Deserialize;

use crate::limits::STRENGTHS;
use crate::line::Line;
use crate::pgn;
use crate::refusal::Refusal;
use crate::room::{Mode, Room, RoomSettings};
use crate::seat::{Key, Seat, player_name, random};
use crate::setup::{is_usual_start, start_position};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wish {
    #[default]
    White,
    Black,
    Random,
}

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
}

impl NewGame {
    pub fn into_room(self, catalog: &Catalog, host: Key) -> Result<Room, Refusal> {
        if self.strength.is_some_and(|strength| !STRENGTHS.contains(&strength)) {
            return Err(Refusal::Strength);
        }
        let start = self.start(catalog)?;
        let (mut line, [white_name, black_name]) = match (&self.pgn, &self.fen) {
            (Some(_), Some(_)) => return Err(Refusal::Malformed("give a FEN or a PGN, not both".to_owned())),
            (Some(text), None) => pgn::import(text, catalog, self.spec.is_some().then(|| start.rules()))?,
            (None, _) => (Line::new(start), Default::default()),
        };
        // A recorded result does not stop anybody from playing on.
        line.declared.take_if(|_| self.mode != Mode::Analysis);
        let held = |name| Seat { name, key: Some(host.clone()) };
        let (white, black) = match self.mode {
            Mode::Watch => Default::default(),
            Mode::Analysis => (held(white_name), held(black_name)),
            Mode::Engine | Mode::Friend => match (self.hosts_color()?, held(player_name(&self.name)?)) {
                (Color::White, seat) => (seat, Seat::default()),
                (Color::Black, seat) => (Seat::default(), seat),
            },
        };
        let settings = RoomSettings {
            mode: self.mode,
            created: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            strength: self.strength.filter(|_| matches!(self.mode, Mode::Engine | Mode::Watch)),
            host,
            white,
            black,
            draw_offer: None,
            paused: false,
        };
        Ok(Room { settings, line, main_line: None })
    }

    fn hosts_color(&self) -> Result<Color, Refusal> {
        Ok(match self.color {
            Wish::White => Color::White,
            Wish::Black => Color::Black,
            Wish::Random => Color::from_white(random::<1>()?[0] % 2 == 0),
        })
    }

    /// A Chess960 game that names no array draws one.
    fn start(&self, catalog: &Catalog) -> Result<Position, Refusal> {
        let spec = self.spec.as_deref().unwrap_or("chess");
        let start = start_position(catalog, spec, self.fen.as_deref())?;
        let rules = start.rules();
        let is_numbered = [spec, rules.spec()].iter().any(|spec| spec.to_ascii_lowercase().contains("chess960:"));
        let is_given = is_numbered || self.fen.is_some() || self.pgn.is_some() || !is_usual_start(&start);
        if is_given || !rules.is_chess960() {
            return Ok(start);
        }
        let drawn = rules.on_chess960_array(u32::from_le_bytes(random()?) as usize);
        Ok(drawn.map_or(start, |rules| rules.start()))
    }
}
