//! flenn as an engine, over UCI or the XBoard protocol.
//!
//! One loop takes events from the thread that reads commands and from the thread that searches, and alone writes
//! output. So a command can be answered at any moment, and lines never interleave. What the protocols share is in
//! `Core`; each adds only its own commands and its own game state.

mod core;
#[cfg(target_family = "wasm")]
mod hosted;
mod input;
mod job;
mod options;
mod queue;
#[cfg_attr(target_family = "wasm", path = "engine/deferred_task.rs")]
mod task;
mod uci;
mod xboard;

use std::io::{self, Read, Write};

use crossbeam_channel::{bounded, never, select_biased, unbounded};
use flenn_rules::Catalog;
use flenn_search::Report;

use self::core::Core;
#[cfg(target_family = "wasm")]
pub use hosted::{HostedSession, Pending};
use input::Command;
use uci::Uci;

/// The reading thread runs no further ahead than this many lines.
const LINES_AHEAD: usize = 16;

/// A message from the job with this number, which may have been abandoned since.
struct Event(u64, JobMessage);

enum JobMessage {
    Report(Report),
    Text(String),
    /// One line of an explanation, or another remark.
    Reason(String),
    /// The search thread has nothing more to do.
    Finished,
}

/// What a protocol wants when it has done all that it can.
enum Next {
    Listen,
    /// The next command is another protocol's greeting.
    Switch(Box<dyn Protocol>),
    Quit,
}

trait Protocol {
    /// Sees a command as it arrives, ahead of any that are waiting. Returns whether that has dealt with it.
    fn preview(&mut self, _core: &mut Core, _command: &mut Command) -> io::Result<bool> {
        Ok(false)
    }

    /// The prefix of a line that is meant for a person, and that the GUI does not parse.
    fn comment_prefix(&self) -> &'static str;

    /// Shows what the running search has found.
    fn show(&mut self, core: &mut Core, report: Report) -> io::Result<()>;

    /// Answers for a job that is over, and obeys the commands that need not wait any longer.
    fn catch_up(&mut self, core: &mut Core) -> io::Result<Next>;
}

/// Obeys the commands of `input` until `quit` or its end. `catalog` names the variants on offer.
///
/// It speaks UCI until it is greeted with `xboard`, and again after `uci`.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write, catalog: Catalog) -> io::Result<()> {
    // A search sends little, and must never wait: the loop may be waiting for it to end.
    let ((command_sender, commands), (sender, events)) = (bounded(LINES_AHEAD), unbounded());
    input::forward(input, command_sender)?;
    let mut core = Core::new(&mut output, sender, catalog);
    let mut protocol: Box<dyn Protocol> = Box::new(Uci::new(&core));
    let (mut has_input, no_commands) = (true, never());
    loop {
        select_biased! {
            recv(events) -> event => event.map_or(Ok(()), |event| relay(event, &mut *protocol, &mut core))?,
            recv(if has_input && !core.waiting.is_full() { &commands } else { &no_commands }) -> command => {
                has_input = command.is_ok();
                let mut command = command.unwrap_or_else(|_| Command::Whole("quit".to_owned()));
                if !protocol.preview(&mut core, &mut command)? {
                    core.waiting.push(command);
                }
            }
        }
        loop {
            match protocol.catch_up(&mut core)? {
                Next::Listen => break,
                Next::Switch(other) => protocol = other,
                Next::Quit => return Ok(()),
            }
        }
    }
}

/// Passes on a message from a job, unless the job has been abandoned.
fn relay(Event(number, sent): Event, protocol: &mut dyn Protocol, core: &mut Core) -> io::Result<()> {
    let Some(job) = core.job.as_mut().filter(|job| job.number == number) else { return Ok(()) };
    match sent {
        JobMessage::Report(report) => protocol.show(core, report)?,
        JobMessage::Text(text) => core.print(text)?,
        JobMessage::Reason(text) => core.print(format_args!("{} {text}", protocol.comment_prefix()))?,
        JobMessage::Finished => job.mark_finished(),
    }
    Ok(())
}

fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}
