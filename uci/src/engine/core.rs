//! What both protocols share: the output, the options, the engine and the job that has borrowed it.

use std::fmt::Display;
use std::io::{self, Write};

use crossbeam_channel::Sender;
use flenn_rules::{Catalog, Game};
use flenn_search::Engine;

use super::Event;
use super::job::{Answer, Job, Request};
use super::options::Options;
use super::queue::Queue;

pub const NAME: &str = concat!("flenn ", env!("CARGO_PKG_VERSION"));

pub struct Core<'a> {
    output: &'a mut dyn Write,
    events: Sender<Event>,
    pub options: Options,
    /// `None` while a job has it.
    pub engine: Option<Engine>,
    pub job: Option<Job>,
    jobs_started: u64,
    pub waiting: Queue,
}

impl<'a> Core<'a> {
    pub fn new(output: &'a mut dyn Write, events: Sender<Event>, catalog: Catalog) -> Self {
        let (options, engine) = (Options::new(catalog), Some(Engine::default()));
        Self { output, events, options, engine, job: None, jobs_started: 0, waiting: Queue::default() }
    }

    pub fn print(&mut self, text: impl Display) -> io::Result<()> {
        self.output.write_all(format!("{text}\n").as_bytes()).and_then(|()| self.output.flush())
    }

    /// Starts a job in place of any other, with the options applied to its limits.
    pub fn start(&mut self, game: Game, mut request: Request) -> io::Result<()> {
        self.abandon_job();
        self.options.apply(&game, &mut request);
        self.jobs_started += 1;
        if let Some(engine) = self.engine.take() {
            self.job = Some(Job::start(self.jobs_started, engine, game, request, self.events.clone())?);
        }
        Ok(())
    }

    /// Ends the job if its answer is due.
    pub fn take_answer(&mut self) -> Option<Answer> {
        let (engine, answer) = self.job.take_if(|job| job.may_answer())?.finish();
        self.engine = Some(engine);
        Some(answer)
    }

    /// Ends the job and discards its answer.
    pub fn abandon_job(&mut self) {
        if let Some(job) = self.job.take() {
            job.stop();
            self.engine = Some(job.finish().0);
        }
    }

    /// Abandons any job, and forgets earlier searches.
    pub fn forget(&mut self) {
        self.abandon_job();
        self.engine.iter_mut().for_each(Engine::clear);
    }

    /// Abandons any job, and sets an option by its UCI name. Returns remarks for the user.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Vec<String>, String> {
        self.abandon_job();
        self.engine.as_mut().map_or(Ok(Vec::new()), |engine| self.options.set(name, value, engine))
    }
}

/// Text from elsewhere, made safe to print as part of one line.
pub fn on_one_line(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}
