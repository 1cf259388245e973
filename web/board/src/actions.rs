//! What players may do in a room, and when.

use flenn_formats::Judgement;
use flenn_rules::Color;
use serde::Deserialize;

use crate::clock::Clock;
use crate::limits::MAX_COMMENT_BYTES;
use crate::questions::Place;
use crate::record::{Ending, Record};
use crate::refusal::Refusal;
use crate::room::{Mode, Room};
use crate::seat::{Key, Seat, one_line};
use crate::tree::{NodeId, ROOT};

/// What a player asks for. Each changes the saved game.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Action(Kind);

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Kind {
    Move {
        #[serde(rename = "move")]
        text: String,
        /// Where it is played, so that a move sent twice is played once.
        #[serde(flatten)]
        after: Place,
    },
    Resign,
    Draw,
    NoDraw,
    Rematch,
    NoRematch,
    FreeSeat,
    TakeBack,
    MainLine,
    Pause {
        paused: bool,
    },
    Open {
        game: usize,
    },
    Delete {
        node: NodeId,
    },
    Promote {
        node: NodeId,
    },
    Annotate {
        node: NodeId,
        comment: String,
        #[serde(default)]
        mark: String,
    },
}

impl Room {
    /// A refused action changes nothing. `present` holds the key of each open page.
    pub fn act(&mut self, key: Option<&Key>, Action(action): Action, present: &[Option<Key>]) -> Result<(), Refusal> {
        let (sides, mode, is_host) = (self.sides_of(key), self.settings.mode, key == Some(&self.settings.host));
        if sides.is_empty() && !is_host {
            return Err(Refusal::NoSeat);
        }
        match (action, mode, sides.as_slice()) {
            (action, Mode::Analysis, _) => return self.study(action),
            (Kind::Move { text, after }, _, &[side]) => self.play_text(side, &text, after)?,
            (Kind::Resign, _, &[side]) => self.declare(Ending::new(Some(!side), "resignation"))?,
            (Kind::Draw, Mode::Friend, &[side]) => self.offer_draw(side)?,
            (Kind::NoDraw, Mode::Friend, _) => self.settings.draw_offer = None,
            (Kind::Rematch, _, sides) => self.offer_rematch(sides.first().copied())?,
            (Kind::NoRematch, Mode::Friend, _) => self.settings.rematch_offer = None,
            (Kind::FreeSeat, Mode::Friend, &[side]) if is_host => self.free_seat(!side, present)?,
            (Kind::TakeBack, Mode::Engine, &[side]) => self.take_back(side)?,
            (Kind::Pause { paused }, Mode::Watch, _) => self.settings.paused = paused,
            _ => return Err(NOT_HERE),
        }
        Ok(())
    }

    fn study(&mut self, action: Kind) -> Result<(), Refusal> {
        let record = &mut self.record;
        match action {
            Kind::Move { text, after } => record.explore(after.node_in(record)?, &text)?,
            Kind::MainLine if record.tip() == record.main_end => return Err(Refusal::NotNow("this is the main line")),
            Kind::MainLine => record.go_to(record.main_end),
            Kind::TakeBack => step_back(record)?,
            Kind::Delete { node } => record.delete(record.tree.find(node)?.id)?,
            Kind::Promote { node } => record.promote(record.tree.find(node)?.id)?,
            Kind::Annotate { comment, .. } if comment.len() > MAX_COMMENT_BYTES => {
                return Err(Refusal::TooLarge(MAX_COMMENT_BYTES));
            }
            Kind::Annotate { node, comment, mark } => {
                record.annotate(record.tree.find(node)?.id, one_line(&comment), Judgement::in_word(&mark));
            }
            Kind::Open { game } => {
                self.record = self.shelf.swap(self.shelved(), game)?;
                self.name_seats_by_tags();
            }
            _ => return Err(NOT_HERE),
        }
        Ok(())
    }

    fn play_text(&mut self, side: Color, text: &str, after: Place) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        if side != self.record.turn() {
            return Err(Refusal::NotYourTurn(self.record.turn()));
        }
        if after.node_in(&self.record).ok() != Some(self.record.tip()) {
            return Err(Refusal::StaleMove);
        }
        self.play(self.record.game().position().parse_move(text)?)
    }

    fn offer_draw(&mut self, side: Color) -> Result<(), Refusal> {
        if self.settings.draw_offer == Some((!side).into()) || self.is_over() {
            return self.declare(Ending::new(None, "agreement"));
        }
        self.settings.draw_offer = Some(side.into());
        Ok(())
    }

    /// The next game has the same link and start, with the colours changed. The last one goes on the shelf.
    fn offer_rematch(&mut self, side: Option<Color>) -> Result<(), Refusal> {
        if !self.is_over() {
            return Err(Refusal::NotNow("the game is not over"));
        }
        let must_agree = |side: &Color| self.seat(!*side).key.is_some();
        if let Some(side) = side.filter(must_agree).filter(|&side| self.settings.rematch_offer != Some((!side).into()))
        {
            self.settings.rematch_offer = Some(side.into());
            return Ok(());
        }
        self.shelf.put_away(self.shelved());
        self.record = Record::new(*self.record.tree.start());
        let settings = &mut self.settings;
        std::mem::swap(&mut settings.white, &mut settings.black);
        settings.clock = settings.clock.as_ref().map(|clock| Clock::new(clock.control));
        (settings.rematch_offer, settings.draw_offer, settings.paused) = (None, None, false);
        Ok(())
    }

    /// For a guest who has lost their token.
    fn free_seat(&mut self, guest: Color, present: &[Option<Key>]) -> Result<(), Refusal> {
        if self.seat(guest).is_among(present) {
            return Err(Refusal::NotNow("your guest is here"));
        }
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        (*self.seat_mut(guest), self.settings.draw_offer) = (Seat::default(), None);
        Ok(())
    }

    fn take_back(&mut self, side: Color) -> Result<(), Refusal> {
        if self.is_lost_on_time() {
            return Err(Refusal::NotNow("time that has run out cannot be taken back"));
        }
        let path = self.record.tree.path(self.record.tip());
        let own_last = path.iter().rfind(|node| node.color == side.into()).ok_or(NOTHING_TO_TAKE_BACK)?;
        self.record.delete(own_last.id)?;
        self.record.go_to(self.record.main_end);
        Ok(())
    }
}

const NOT_HERE: Refusal = Refusal::NotNow("this kind of game does not allow that");
const NOTHING_TO_TAKE_BACK: Refusal = Refusal::NotNow("there is no move to take back");

/// Only a bare move that was made on this board is deleted. Any other stays in the tree.
fn step_back(record: &mut Record) -> Result<(), Refusal> {
    let last = record.tree.node(record.tip());
    let holds_result = last.id == record.main_end && record.declared.is_some();
    let is_bare = last.children.is_empty() && last.notes.comment.is_empty() && !holds_result;
    match last.id {
        ROOT => return Err(NOTHING_TO_TAKE_BACK),
        id if is_bare && !record.was_loaded(id) => record.delete(id)?,
        _ => record.go_to(last.parent),
    }
    Ok(())
}
