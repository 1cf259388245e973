//! One game with its seats, and who may do what in it.

use flenn_rules::Color;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_PLIES;
use crate::line::{Ending, Line};
use crate::refusal::Refusal;
use crate::seat::{Key, Seat, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Engine,
    Friend,
    Watch,
    Analysis,
}

/// What a player asks for. Each changes the saved game.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    Move {
        #[serde(rename = "move")]
        text: String,
        /// The half-moves before it, so that a move sent twice is played once.
        ply: Option<usize>,
    },
    Resign,
    Draw,
    TakeBack,
    MainLine,
    Pause {
        paused: bool,
    },
}

/// All of a room but its moves.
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
    pub paused: bool,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub settings: RoomSettings,
    pub line: Line,
    /// In analysis, the line that `line` branched from.
    pub main_line: Option<Line>,
}

impl Room {
    pub fn seat(&self, color: Color) -> &Seat {
        color.fold_wb(&self.settings.white, &self.settings.black)
    }

    /// The sides that the holder of `key` moves for.
    pub fn sides_of(&self, key: Option<&Key>) -> Vec<Color> {
        Color::ALL.into_iter().filter(|&color| key.is_some() && self.seat(color).key.as_ref() == key).collect()
    }

    pub fn engine_plays(&self, color: Color) -> bool {
        matches!(self.settings.mode, Mode::Engine | Mode::Watch) && self.seat(color).key.is_none()
    }

    pub fn awaits_engine(&self) -> bool {
        let can_go_on = !self.settings.paused && self.line.plies().len() < MAX_PLIES;
        can_go_on && self.engine_plays(self.line.turn()) && self.line.ending().is_none()
    }

    pub fn open_seat(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.settings.mode == Mode::Friend && self.seat(color).key.is_none())
    }

    /// Two people's game gets no help from the engine until it is over.
    pub fn allows_reasons(&self) -> bool {
        self.settings.mode != Mode::Friend || self.line.ending().is_some()
    }

    pub fn seat_guest(&mut self, guest: Seat) -> Result<Color, Refusal> {
        let color = self.open_seat().ok_or(Refusal::SeatsTaken)?;
        *color.fold_wb(&mut self.settings.white, &mut self.settings.black) = guest;
        Ok(color)
    }

    pub fn check_deletion(&self, key: &Key) -> Result<(), Refusal> {
        if *key != self.settings.host {
            return Err(Refusal::NoSeat);
        }
        if self.settings.mode == Mode::Friend && self.open_seat().is_none() && self.line.ending().is_none() {
            return Err(Refusal::NotNow("your guest is still playing; finish or resign the game first"));
        }
        Ok(())
    }

    /// A refused action changes nothing.
    pub fn act(&mut self, key: Option<&Key>, action: Action) -> Result<(), Refusal> {
        let (sides, mode) = (self.sides_of(key), self.settings.mode);
        if sides.is_empty() && key != Some(&self.settings.host) {
            return Err(Refusal::NoSeat);
        }
        match (action, mode, sides.as_slice()) {
            (Action::Move { text, ply }, Mode::Analysis, _) => self.explore(&text, ply),
            (Action::Move { text, ply }, _, &[side]) => self.play(side, &text, ply),
            (Action::Resign, _, &[side]) => self.declare(Ending::new(Some(!side), "resignation")),
            (Action::Draw, Mode::Friend, &[side]) => self.offer_draw(side),
            (Action::TakeBack, Mode::Engine | Mode::Analysis, _) => self.take_back(&sides),
            (Action::MainLine, ..) => {
                self.line = self.main_line.take().ok_or(Refusal::NotNow("this is the main line"))?;
                Ok(())
            }
            (Action::Pause { paused }, Mode::Watch, _) => {
                self.settings.paused = paused;
                Ok(())
            }
            _ => Err(Refusal::NotNow("this kind of game does not allow that")),
        }
    }

    fn play(&mut self, side: Color, text: &str, ply: Option<usize>) -> Result<(), Refusal> {
        if side != self.line.turn() && self.line.ending().is_none() {
            return Err(Refusal::NotYourTurn(self.line.turn()));
        }
        if ply.is_some_and(|ply| ply != self.line.plies().len()) {
            return Err(Refusal::StaleMove);
        }
        self.line.play(text)?;
        // Moving declines the other side's offer.
        self.settings.draw_offer.take_if(|offerer| *offerer != side.into());
        Ok(())
    }

    fn explore(&mut self, text: &str, ply: Option<usize>) -> Result<(), Refusal> {
        let length = self.line.plies().len();
        let mut branch = self.line.cut(ply.unwrap_or(length))?;
        let leaves_line = branch.plies().len() < length || self.line.declared.is_some();
        branch.play(text)?;
        let left = std::mem::replace(&mut self.line, branch);
        if leaves_line {
            self.main_line.get_or_insert(left);
        }
        Ok(())
    }

    fn declare(&mut self, ending: Ending) -> Result<(), Refusal> {
        if self.line.ending().is_some() {
            return Err(Refusal::GameOver);
        }
        (self.line.declared, self.settings.draw_offer) = (Some(ending), None);
        Ok(())
    }

    fn offer_draw(&mut self, side: Color) -> Result<(), Refusal> {
        if self.settings.draw_offer == Some((!side).into()) || self.line.ending().is_some() {
            return self.declare(Ending::new(None, "agreement"));
        }
        self.settings.draw_offer = Some(side.into());
        Ok(())
    }

    fn take_back(&mut self, sides: &[Color]) -> Result<(), Refusal> {
        let own_last = self.line.plies().iter().rposition(|ply| sides.contains(&ply.color.into()));
        self.line = self.line.cut(own_last.ok_or(Refusal::NotNow("there is no move to take back"))?)?;
        Ok(())
    }
}
