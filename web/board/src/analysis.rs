//! The work that a room has for an engine: its moves, the reasons in one position, and the review of a game.

use std::time::Duration;

use flenn::layers::white_control;
use flenn_explain::{Review, explain, threat};
use flenn_rules::{Game, Move, Position, Square};
use flenn_search::{Clock, Engine, Limits, Signals};
use flenn_tactics::Report;
use serde_json::{Map, Value, json};

use crate::limits::{MAX_PLIES, MOVE_TIME, REVIEW_NODES};
use crate::refusal::Refusal;
use crate::room::{Mode, Room};
use crate::tree::NodeId;

/// The engine takes at least this long, so that the eye can follow its moves.
const MIN_MOVE_TIME: Duration = Duration::from_millis(400);
/// Against itself it also leaves time for the reasons.
const MIN_WATCHED_MOVE_TIME: Duration = Duration::from_millis(1800);
/// It never waits for more than this part of the time on its clock.
const MOVES_AHEAD: u32 = 60;
const MOVE_OVERHEAD: Duration = Duration::from_millis(50);
/// The search for a threat is a tenth of this.
const THREAT_NODES: u64 = 200_000;

/// A position in which the engine is to move.
pub struct EngineTurn {
    game: Game,
    limits: Limits,
    /// The move should not be played sooner.
    pub min_time: Duration,
}

impl EngineTurn {
    /// The move for [`Room::play`].
    pub fn search(&self, engine: &mut Engine, signals: &Signals) -> Result<Move, Refusal> {
        let best = engine.search_with(&self.game, &self.limits, signals, |_| ()).best();
        best.ok_or_else(|| Refusal::failure("the engine found no move"))
    }
}

impl Room {
    /// `None` unless the game waits for the engine.
    pub fn engine_turn(&self) -> Option<EngineTurn> {
        let (settings, game, turn) = (&self.settings, self.record.game(), self.record.turn());
        if settings.paused || game.moves().len() >= MAX_PLIES || !self.engine_plays(turn) || self.is_over() {
            return None;
        }
        let mut min_time = if settings.mode == Mode::Watch { MIN_WATCHED_MOVE_TIME } else { MIN_MOVE_TIME };
        let mut limits = Limits::default();
        (limits.time, limits.elo, limits.overhead) = (Some(MOVE_TIME), settings.strength, MOVE_OVERHEAD);
        if let Some(clock) = &settings.clock {
            let (left, increment) = (clock.left(turn), Duration::from_secs(clock.control.increment));
            limits.clock = Some(Clock { left, increment, turns_to_go: None });
            min_time = min_time.min(left / MOVES_AHEAD);
        }
        Some(EngineTurn { game: game.clone(), limits, min_time })
    }
}

/// A search that a page has asked for.
pub struct Analysis {
    game: Game,
    limits: Limits,
    subject: Subject,
}

enum Subject {
    Position { node: NodeId, why: Option<Move> },
    Game { nodes: Vec<NodeId> },
}

impl Analysis {
    pub(crate) fn reasons(node: NodeId, game: Game, why: Option<Move>, lines: usize, time: Duration) -> Self {
        let mut limits = Limits::default();
        (limits.time, limits.lines) = (Some(time), lines);
        Self { game, limits, subject: Subject::Position { node, why } }
    }

    pub(crate) fn review(nodes: Vec<NodeId>, game: Game) -> Self {
        Self { game, limits: Limits::nodes(REVIEW_NODES), subject: Subject::Game { nodes } }
    }

    /// Returns the answer. A review also has messages to `tell` on the way.
    pub fn run(&self, engine: &mut Engine, signals: &Signals, mut tell: impl FnMut(Value)) -> Value {
        let (game, position) = (&self.game, self.game.position());
        match &self.subject {
            Subject::Position { node, why } => {
                let (tactics, explanation) = (Report::of(position), explain(engine, game, &self.limits, signals, *why));
                json!({
                    "type": "reasons",
                    "node": node,
                    "fen": position.to_string(),
                    "movetime": self.limits.time.map(|time| time.as_millis() as u64),
                    "lines": self.limits.lines,
                    "heat": heat(position),
                    "tactics": {"forks": tactics.forks, "pins": tactics.pins, "hanging": tactics.hanging},
                    "threat": threat(engine, signals, position, explanation.score, THREAT_NODES),
                    "explanation": explanation,
                })
            }
            Subject::Game { nodes } => {
                let mut done = 0;
                let review = Review::of(engine, game, Default::default(), &self.limits, signals, || {
                    done += 1;
                    tell(json!({"type": "progress", "done": done, "of": nodes.len()}));
                });
                json!({"type": "review", "nodes": nodes, "review": review})
            }
        }
    }
}

/// The control of each square, from -1 where Black has all of it to 1 where White has.
fn heat(position: &Position) -> Map<String, Value> {
    let squares = Square::ALL
        .into_iter()
        .zip(white_control(position))
        .filter(|&(square, _)| position.params().board().contains(square));
    squares.map(|(square, lead)| (square.to_string(), (f64::from(lead) / 2.0).into())).collect()
}
