//! A `go` command at work, on a thread of its own.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;

use flenn_rules::{Game, Position};
use flenn_search::{Engine, Signals};

use super::go::Request;
use super::{Event, output};

pub struct Job {
    /// Gives back the engine, with the lines that end the search.
    thread: JoinHandle<(Engine, String)>,
    signals: Arc<Signals>,
    infinite: bool,
    has_limit: bool,
    finished: bool,
}

/// Reports the thread's end however it comes, so that the session cannot wait for ever.
struct Farewell(Sender<Event>);

impl Drop for Farewell {
    fn drop(&mut self) {
        let _ = self.0.send(Event::Finished);
    }
}

impl Job {
    pub fn start(mut engine: Engine, game: Game, request: Request, events: Sender<Event>) -> io::Result<Self> {
        let signals = Arc::new(Signals::default());
        signals.set_pondering(request.ponder);
        let (infinite, has_limit, shared) = (request.infinite, request.has_limit(), Arc::clone(&signals));
        let work = move || {
            let (position, farewell) = (game.position(), Farewell(events));
            let print = |text: String| drop(farewell.0.send(Event::Print(text)));
            let answer = if let Some(depth) = request.perft {
                divide(position, depth, &shared, print)
            } else {
                let report =
                    engine.search_with(&game, &request.limits, &shared, |at| print(output::info(position, at)));
                print(output::info(position, &report));
                output::best_move(position, &report)
            };
            (engine, answer)
        };
        let thread = std::thread::Builder::new().name("search".to_owned()).spawn(work)?;
        Ok(Self { thread, signals, infinite, has_limit, finished: false })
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
        self.infinite || !self.has_limit || self.signals.is_pondering()
    }

    /// A search that ponders or is infinite keeps its answer until it is asked for, even when it has nothing to do.
    pub fn may_answer(&self) -> bool {
        self.finished && (self.signals.is_stopped() || !self.infinite && !self.signals.is_pondering())
    }

    pub fn finish(self) -> (Engine, String) {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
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

/// The last plies are too quick to need a look at the signals, so a small count survives the end of input.
fn perft(position: &Position, depth: u32, signals: &Signals) -> Option<u64> {
    match depth {
        ..=4 => Some(position.perft(depth)),
        _ => (position.legal_moves().into_iter())
            .map(|mv| if signals.is_stopped() { None } else { perft(&position.play(mv), depth - 1, signals) })
            .sum(),
    }
}
