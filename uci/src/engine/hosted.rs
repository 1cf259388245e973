//! UCI without threads, for WebAssembly. The host gives it one line at a time, and then runs any job that has begun.

use std::io::{self, Write};

use crossbeam_channel::{Receiver, unbounded};
use flenn::{Evaluator, Net, NetError};
use flenn_rules::Catalog;

use super::core::Core;
use super::uci::Uci;
use super::{Event, Next, Protocol, input, relay, task};

/// A job that has begun, and has yet to be run.
pub struct Pending {
    /// Whether only the GUI can end it, even after `ponderhit`.
    pub has_no_limit: bool,
    /// Whether it waits for `ponderhit`.
    pub ponders: bool,
}

/// An engine that its host drives.
pub struct HostedSession<'a> {
    core: Core<'a>,
    protocol: Uci,
    events: Receiver<Event>,
    /// Whether the engine has yet to be told of a net that was supplied.
    has_new_net: bool,
}

impl<'a> HostedSession<'a> {
    /// `catalog` names the variants on offer.
    pub fn new(output: &'a mut dyn Write, catalog: Catalog) -> Self {
        let (sender, events) = unbounded();
        let core = Core::new(output, sender, catalog);
        Self { protocol: Uci::new(&core), core, events, has_new_net: false }
    }

    /// The shipped net to supply before `line` is obeyed.
    pub fn missing_net(&self, line: &str) -> Option<&'static str> {
        net_command(line).and_then(|_| Net::missing_for(self.core.options.rules()))
    }

    /// Takes the file of the net that [`HostedSession::missing_net`] named.
    pub fn supply_net(&mut self, name: &str, file: &[u8]) -> Result<(), NetError> {
        Net::supply(name, file).inspect(|()| self.has_new_net = true)
    }

    /// Obeys one line. Returns whether the session goes on.
    pub fn obey(&mut self, line: &str) -> io::Result<bool> {
        if let Some(word) = net_command(line).filter(|&word| word != "position")
            && let Some(name) = self.missing_net(line)
        {
            self.core.print(format_args!("info string error: {word} needs the net {name}"))?;
            return if word == "go" { self.core.print("bestmove 0000").map(|()| true) } else { Ok(true) };
        }
        if let Some(engine) = self.core.engine.as_mut().filter(|_| self.has_new_net) {
            engine.set_evaluator(&Evaluator::default());
            self.has_new_net = false;
        }
        if let Some(mut command) = input::next_command(&mut line.as_bytes())?
            && !self.protocol.preview(&mut self.core, &mut command)?
        {
            self.core.waiting.push(command);
        }
        self.catch_up()
    }

    /// The job that [`HostedSession::run_pending`] would run.
    pub fn pending(&self) -> Option<Pending> {
        let job = self.core.job.as_ref().filter(|_| task::is_waiting())?;
        Some(Pending { has_no_limit: job.has_no_limit(), ponders: job.is_pondering() })
    }

    /// Runs the pending job to its end. It does not borrow the session, so that the host's
    /// [poll](flenn_search::Signals::poll_with) can call [`HostedSession::show_progress`].
    pub fn run_pending() {
        task::run();
    }

    /// Prints what the job has reported since the last time.
    pub fn show_progress(&mut self) -> io::Result<()> {
        self.events.try_iter().try_for_each(|event| relay(event, &mut self.protocol, &mut self.core))
    }

    /// Answers for a job that has been run. Returns whether the session goes on.
    pub fn catch_up(&mut self) -> io::Result<bool> {
        self.show_progress()?;
        loop {
            match self.protocol.catch_up(&mut self.core)? {
                Next::Listen => return Ok(true),
                Next::Quit => return Ok(false),
                // XBoard interrupts a search with whole commands, which a host cannot pass on.
                Next::Switch(_) => {
                    self.core.waiting.pop();
                    self.core.print("info string error: in WebAssembly flenn does not speak XBoard")?;
                }
            }
        }
    }
}

/// The command of `line`, which may follow unknown words, if it calls for a net. `position` does so only to fetch the
/// net before the clock runs.
fn net_command(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace().take_while(|&word| word != "setoption");
    words.find(|word| ["position", "go", "eval", "bench"].contains(word))
}
