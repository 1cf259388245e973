//! What a page may ask of a room without changing it.

use std::time::Duration;

use flenn_rules::excerpt;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::actions::Action;
use crate::analysis::Analysis;
use crate::limits::{MAX_LINES, MAX_REASONS_TIME, REASONS_TIME};
use crate::record::Record;
use crate::refusal::Refusal;
use crate::room::{Mode, Room};
use crate::tree::NodeId;
use crate::view;

/// A position of the game: after a node of its tree, or after so many half-moves of the current line, or at its end.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Place {
    node: Option<NodeId>,
    ply: Option<usize>,
}

impl Place {
    pub fn node_in(self, record: &Record) -> Result<NodeId, Refusal> {
        match self {
            Self { node: Some(node), .. } => Ok(record.tree.find(node)?.id),
            Self { ply: Some(ply), .. } => record.node_at(ply),
            _ => Ok(record.tip()),
        }
    }
}

/// A message from a page, after its `hello`.
pub enum Request {
    /// For [`Room::act`].
    Action(Action),
    /// For [`Room::ask`].
    Question(Question),
}

impl Request {
    /// Reads its JSON.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let malformed = |cause: serde_json::Error| Refusal::Malformed(excerpt(&cause.to_string()));
        let message: Value = serde_json::from_str(text).map_err(malformed)?;
        let request = match message["type"].as_str() {
            Some("look" | "reasons" | "review" | "stop" | "games" | "ping") => {
                serde_json::from_value(message).map(Self::Question)
            }
            _ => serde_json::from_value(message).map(Self::Action),
        };
        request.map_err(malformed)
    }
}

/// Anybody may ask one, with or without a seat.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Question(Kind);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Kind {
    Look(Place),
    Reasons {
        #[serde(flatten)]
        place: Place,
        why: Option<String>,
        lines: Option<usize>,
        movetime: Option<u64>,
    },
    Review,
    Stop,
    Games,
    Ping,
}

/// What a question comes to.
pub enum Answer {
    /// This message.
    Now(Value),
    /// A search, which takes the place of the page's last one.
    Later(Box<Analysis>),
    /// The page no longer wants its last search.
    Stop,
}

impl Room {
    /// Answers at once, or says what to search.
    pub fn ask(&self, Question(question): Question) -> Result<Answer, Refusal> {
        let record = &self.record;
        Ok(match question {
            Kind::Ping => Answer::Now(json!({"type": "pong"})),
            Kind::Stop => Answer::Stop,
            Kind::Games => {
                let current = self.shelved();
                let titles: Vec<_> = self.shelf.all(&current).map(|game| &game.title).collect();
                Answer::Now(json!({"type": "games", "games": titles, "unread": self.shelf.unread}))
            }
            Kind::Look(place) => {
                let node = place.node_in(record)?;
                let position = self.view(node, &record.tree.game_at(node));
                Answer::Now(json!({"type": "position", "game": self.shelf.open(), "position": position}))
            }
            Kind::Reasons { .. } | Kind::Review if !self.allows_reasons() => {
                return Err(Refusal::NotNow("the reasons are hidden until this game is over"));
            }
            Kind::Reasons { place, why, lines, movetime } => {
                let node = place.node_in(record)?;
                let game = record.tree.game_at(node);
                let why = why.map(|text| game.position().parse_move(&text)).transpose()?;
                let time = movetime.map_or(REASONS_TIME, Duration::from_millis).min(MAX_REASONS_TIME);
                let lines = lines.unwrap_or(1).clamp(1, MAX_LINES);
                Answer::Later(Box::new(Analysis::reasons(node, game, why, lines, time)))
            }
            Kind::Review => {
                let nodes = record.tree.path(record.main_end).iter().map(|node| node.id).collect();
                Answer::Later(Box::new(Analysis::review(nodes, record.tree.game_at(record.main_end))))
            }
        })
    }

    /// The position of the `game` that leads to `node`.
    pub(crate) fn view(&self, node: NodeId, game: &flenn_rules::Game) -> view::View {
        // Analysis may go on past a draw that was never claimed.
        let goes_on = self.settings.mode == Mode::Analysis || game.outcome().is_none();
        view::position(node, game, self.record.ending_at(node, game), goes_on)
    }
}
