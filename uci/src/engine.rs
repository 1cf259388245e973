//! flenn as an engine, over UCI or the XBoard protocol.
//!
//! One loop takes events from the thread that reads commands and from the thread that searches, and alone writes
//! output. So a command can be answered at any moment, and lines never interleave. What the protocols share is in
//! `Core`; each adds only its own words and its own idea of a game.

mod core;
mod input;
mod job;
mod options;
mod uci;
mod xboard;

use std::io::{self, Read, Write};
use std::sync::mpsc::channel;

use flenn_rules::Catalog;
use flenn_search::Report;

use self::core::Core;
use input::Command;
use uci::Uci;

enum Event {
    Command(Command),
    /// From the job of this number, which may have been abandoned since.
    News(u64, News),
}

enum News {
    Report(Report),
    Text(String),
    /// One line of an explanation.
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
    fn preview(&mut self, _core: &mut Core, _command: &Command) -> io::Result<bool> {
        Ok(false)
    }

    /// What begins a line that is meant for a person.
    fn remark(&self) -> &'static str;

    /// Shows what the running search has found.
    fn show(&mut self, core: &mut Core, report: Report) -> io::Result<()>;

    /// Answers for a job that is over, and obeys the commands that need not wait any longer.
    fn catch_up(&mut self, core: &mut Core) -> io::Result<Next>;
}

/// Obeys the commands of `input` until `quit` or its end. `catalog` names the variants on offer.
///
/// It speaks UCI until it is greeted with `xboard`, and again after `uci`.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write, catalog: Catalog) -> io::Result<()> {
    let (sender, events) = channel();
    input::forward(input, sender.clone())?;
    let mut core = Core::new(&mut output, sender, catalog);
    let mut protocol: Box<dyn Protocol> = Box::new(Uci::new(&core));
    for event in events {
        match event {
            Event::Command(command) if protocol.preview(&mut core, &command)? => {}
            Event::Command(command) => core.waiting.push_back(command),
            Event::News(number, _) if core.job.as_ref().is_none_or(|job| job.number != number) => {}
            Event::News(_, News::Report(report)) => protocol.show(&mut core, report)?,
            Event::News(_, News::Text(text)) => core.print(text)?,
            Event::News(_, News::Reason(text)) => core.print(format_args!("{} {text}", protocol.remark()))?,
            Event::News(_, News::Finished) => core.job.iter_mut().for_each(job::Job::mark_finished),
        }
        loop {
            match protocol.catch_up(&mut core)? {
                Next::Listen => break,
                Next::Switch(other) => protocol = other,
                Next::Quit => return Ok(()),
            }
        }
    }
    Ok(())
}

fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}
