//! One game with its seats and its clock.

use std::time::Duration;

use flenn_rules::{Color, Move, Rules};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::clock::Clock;
use crate::limits::MAX_NAME_CHARS;
use crate::record::{Ending, Record, Tags, tag};
use crate::refusal::Refusal;
use crate::seat::{Key, Seat, Side, one_line, player_name};
use crate::shelf::{Shelf, Shelved};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Engine,
    Friend,
    Watch,
    Analysis,
}

/// All of a room but its games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomSettings {
    pub mode: Mode,
    /// RFC 3339.
    pub created: String,
    /// The engine's rating, if its strength is limited.
    pub strength: Option<u32>,
    pub host: Key,
    pub white: Seat,
    pub black: Seat,
    pub draw_offer: Option<Side>,
    pub rematch_offer: Option<Side>,
    pub paused: bool,
    pub clock: Option<Clock>,
}

/// What one link leads to: the game on the board, its players, and any other games that came with it.
#[derive(Clone, Debug)]
pub struct Room {
    pub(crate) settings: RoomSettings,
    pub(crate) record: Record,
    pub(crate) shelf: Shelf,
}

impl Room {
    pub(crate) fn seat(&self, color: Color) -> &Seat {
        color.fold_wb(&self.settings.white, &self.settings.black)
    }

    pub(crate) fn seat_mut(&mut self, color: Color) -> &mut Seat {
        color.fold_wb(&mut self.settings.white, &mut self.settings.black)
    }

    /// The sides that the holder of `key` moves for.
    pub(crate) fn sides_of(&self, key: Option<&Key>) -> Vec<Color> {
        Color::ALL.into_iter().filter(|&color| key.is_some() && self.seat(color).key.as_ref() == key).collect()
    }

    pub(crate) fn engine_plays(&self, color: Color) -> bool {
        matches!(self.settings.mode, Mode::Engine | Mode::Watch) && self.seat(color).key.is_none()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.record.ending().is_some()
    }

    pub(crate) fn open_seat(&self) -> Option<Color> {
        let invites = self.settings.mode == Mode::Friend && !self.is_over();
        Color::ALL.into_iter().find(|&color| invites && self.seat(color).key.is_none())
    }

    /// Two people's game gets no help from the engine until it is over.
    pub(crate) fn allows_reasons(&self) -> bool {
        self.settings.mode != Mode::Friend || self.is_over()
    }

    /// The spec of its rules.
    pub fn spec(&self) -> &'static str {
        self.rules().spec()
    }

    /// The rules of the game on the board.
    pub fn rules(&self) -> &'static Rules {
        self.record.tree.start().rules()
    }

    /// The message that tells the holder of `key` which seats are theirs.
    pub fn welcome(&self, key: Option<&Key>) -> Value {
        let sides: Vec<Side> = self.sides_of(key).into_iter().map(Side::from).collect();
        json!({"type": "welcome", "sides": sides, "host": key == Some(&self.settings.host)})
    }

    /// Gives the open seat to the holder of `key`.
    pub fn seat_guest(&mut self, name: &str, key: Key) -> Result<(), Refusal> {
        let guest = Seat { name: player_name(name)?, key: Some(key) };
        *self.seat_mut(self.open_seat().ok_or(Refusal::SeatsTaken)?) = guest;
        Ok(())
    }

    /// Whether the holder of `key` may delete the room now.
    pub fn check_deletion(&self, key: &Key) -> Result<(), Refusal> {
        if *key != self.settings.host {
            return Err(Refusal::NoSeat);
        }
        if self.settings.mode == Mode::Friend && self.open_seat().is_none() && !self.is_over() {
            return Err(Refusal::NotNow("your guest is still playing; finish or resign the game first"));
        }
        Ok(())
    }

    /// Plays a legal move for the side to move, and notes its clock.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        let mover = self.record.turn();
        self.record.push(mv)?;
        // Moving declines the other side's offer.
        self.settings.draw_offer.take_if(|offerer| *offerer != mover.into());
        if let Some(clock) = &mut self.settings.clock {
            if self.record.turn() != mover && clock.running() == Some(mover) {
                clock.add_increment(mover);
            }
            self.record.tree.notes(self.record.tip()).add_comment(&clock.command(mover));
        }
        Ok(())
    }

    /// Brings the clock up to `now`, which is counted from any fixed moment. Call it before and after each change.
    /// The clock runs once both sides have moved, and only while the game `is_attended`: while a page shows it.
    /// Returns whether the game has just ended on time.
    pub fn tick(&mut self, now: Duration, is_attended: bool) -> bool {
        let may_run = self.settings.clock.is_some() && is_attended && !self.settings.paused && !self.is_over();
        let has_moved = |color: Color| self.record.game().replay().any(|(position, _)| position.turn() == color);
        let runs = may_run && self.open_seat().is_none() && Color::ALL.into_iter().all(has_moved);
        let (next, position) = (runs.then(|| self.record.turn()), self.record.game().position());
        let Some(loser) = self.settings.clock.as_mut().and_then(|clock| clock.run(now, next)) else { return false };
        let ending = if position.is_orthodox() && position.side(!loser).count() == 1 {
            Ending::new(None, "time ran out, but a lone king cannot win")
        } else {
            Ending::new(Some(!loser), "time ran out")
        };
        self.declare(ending).is_ok()
    }

    /// The time on the clock that runs, as of the last [`Room::tick`].
    pub fn time_left(&self) -> Option<Duration> {
        let clock = self.settings.clock.as_ref()?;
        Some(clock.left(clock.running()?))
    }

    pub(crate) fn declare(&mut self, ending: Ending) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        (self.record.declared, self.settings.draw_offer) = (Some(ending), None);
        Ok(())
    }

    /// On an analysis board the seats bear the names of the game's players.
    pub(crate) fn name_seats_by_tags(&mut self) {
        let tags = self.record.source.as_ref().map(|source| source.tags.clone()).unwrap_or_default();
        for (color, name) in [(Color::White, "White"), (Color::Black, "Black")] {
            self.seat_mut(color).name =
                one_line(tag(&tags, name).unwrap_or_default()).chars().take(MAX_NAME_CHARS).collect();
        }
    }

    /// The game's own, if it was loaded.
    pub(crate) fn tags(&self) -> Tags {
        if let Some(source) = &self.record.source {
            return source.tags.clone();
        }
        let name = |color| match (self.engine_plays(color), self.seat(color).name.as_str()) {
            (true, _) => "flenn".to_owned(),
            (false, "") => "?".to_owned(),
            (false, name) => name.to_owned(),
        };
        let date = self.settings.created.split('T').next().unwrap_or_default().replace('-', ".");
        let mut tags = vec![("Date", date), ("White", name(Color::White)), ("Black", name(Color::Black))];
        if let Some(clock) = &self.settings.clock {
            tags.push(("TimeControl", format!("{}+{}", clock.control.base, clock.control.increment)));
            tags.extend(self.is_lost_on_time().then(|| ("Termination", "time forfeit".to_owned())));
        }
        tags.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    pub(crate) fn is_lost_on_time(&self) -> bool {
        self.settings.clock.as_ref().is_some_and(|clock| Color::ALL.iter().any(|&color| clock.left(color).is_zero()))
    }

    pub(crate) fn shelved(&self) -> Shelved {
        Shelved::of(&self.record, &self.tags())
    }

    /// All its games.
    pub fn pgn(&self) -> String {
        self.shelf.all(&self.shelved()).map(|game| game.pgn.as_str()).collect()
    }

    /// One of them, counted from zero.
    pub fn pgn_of(&self, game: usize) -> Result<String, Refusal> {
        self.shelf.all(&self.shelved()).nth(game).map(|game| game.pgn.clone()).ok_or(Refusal::UnknownGame)
    }
}
