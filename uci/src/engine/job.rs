//! A search at work, on a thread of its own.

use std::io;
use std::sync::Arc;

use crossbeam_channel::Sender;
use flenn_rules::{Game, Position};
use flenn_search::{Engine, Limits, Report, Signals};

use super::task::{self, Task};
use super::{Event, JobMessage};

#[derive(Default)]
pub struct Request {
    pub limits: Limits,
    /// The answer waits for `stop`.
    pub infinite: bool,
    pub ponder: bool,
    pub perft: Option<u32>,
    pub explains: bool,
    /// Said to the user before the search.
    pub remark: Option<String>,
}

impl Request {
    pub fn has_limit(&self) -> bool {
        let Limits { depth, nodes, time, clock, mate, .. } = &self.limits;
        depth.or(*mate).or(self.perft).is_some() || nodes.is_some() || time.is_some() || clock.is_some()
    }
}

pub enum Answer {
    /// The position that was searched, and what came of it.
    Search(Box<Position>, Report),
    /// The last lines of a count of moves.
    Perft(String),
}

pub struct Job {
    pub number: u64,
    pub root: Position,
    /// Gives back the engine.
    thread: Task<(Engine, Answer)>,
    signals: Arc<Signals>,
    infinite: bool,
    has_limit: bool,
    finished: bool,
}

struct Messenger {
    number: u64,
    events: Sender<Event>,
}

impl Messenger {
    fn send(&self, message: JobMessage) {
        let _ = self.events.send(Event(self.number, message));
    }
}

/// Reports the thread's end however it comes, so that the session cannot wait for ever.
impl Drop for Messenger {
    fn drop(&mut self) {
        self.send(JobMessage::Finished);
    }
}

impl Job {
    pub fn start(
        number: u64,
        mut engine: Engine,
        game: Game,
        request: Request,
        events: Sender<Event>,
    ) -> io::Result<Self> {
        let signals = Arc::new(Signals::default());
        signals.set_pondering(request.ponder);
        let (infinite, has_limit, shared) = (request.infinite, request.has_limit(), Arc::clone(&signals));
        let root = *game.position();
        let work = move || {
            let messenger = Messenger { number, events };
            request.remark.into_iter().for_each(|remark| messenger.send(JobMessage::Reason(remark)));
            let answer = if let Some(depth) = request.perft {
                Answer::Perft(divide(&root, depth, &shared, |text| messenger.send(JobMessage::Text(text))))
            } else {
                let tell = |report: &Report| messenger.send(JobMessage::Report(report.clone()));
                let report = engine.search_with(&game, &request.limits, &shared, tell);
                tell(&report);
                if request.explains {
                    reasons(&mut engine, &game, &report).for_each(|reason| messenger.send(JobMessage::Reason(reason)));
                }
                Answer::Search(Box::new(root), report)
            };
            (engine, answer)
        };
        let thread = task::start(work)?;
        Ok(Self { number, root, thread, signals, infinite, has_limit, finished: false })
    }

    pub fn stop(&self) {
        self.signals.stop();
    }

    pub fn ponder_hit(&self) {
        self.signals.set_pondering(false);
    }

    pub fn mark_finished(&mut self) {
        self.finished = true;
    }

    /// Whether only the GUI can end it.
    pub fn is_endless(&self) -> bool {
        self.has_no_limit() || self.is_pondering()
    }

    pub fn has_no_limit(&self) -> bool {
        self.infinite || !self.has_limit
    }

    pub fn is_pondering(&self) -> bool {
        self.signals.is_pondering()
    }

    /// A search that ponders or is infinite keeps its answer until it is asked for, even when it has nothing to do.
    pub fn may_answer(&self) -> bool {
        self.finished && (self.signals.is_stopped() || !self.infinite && !self.signals.is_pondering())
    }

    pub fn finish(self) -> (Engine, Answer) {
        self.thread.finish()
    }
}

fn reasons(engine: &mut Engine, game: &Game, report: &Report) -> impl Iterator<Item = String> + use<> {
    const TERMS_SHOWN: usize = 5;
    let reasons = flenn_explain::reasons(engine, game, &report.lines[0]);
    let groups =
        reasons.groups.into_iter().take(TERMS_SHOWN).map(|group| format!("{:+.0} cp {}", group.cp, group.label));
    let facts = reasons.facts.into_iter().take(TERMS_SHOWN);
    let facts = facts.map(|fact| format!("{:+.0} cp {} [{}]", fact.cp, fact.text, fact.squares.join(" ")));
    reasons.sentences.into_iter().chain(groups).chain(facts)
}

/// Prints the count under each move, and returns the last lines.
fn divide(position: &Position, depth: u32, signals: &Signals, print: impl Fn(String)) -> String {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(count) = perft(&position.play(mv), depth - 1, signals) else {
            return "info string perft was stopped".to_owned();
        };
        print(format!("{}: {count}", position.uci(mv)));
        total += count;
    }
    format!("\nNodes searched: {total}\n")
}

/// The last four plies do not check for a stop, so a small perft still finishes when the input ends.
fn perft(position: &Position, depth: u32, signals: &Signals) -> Option<u64> {
    match depth {
        ..=4 => Some(position.perft(depth)),
        _ => (position.legal_moves().into_iter())
            .map(|mv| if signals.is_stopped() { None } else { perft(&position.play(mv), depth - 1, signals) })
            .sum(),
    }
}
