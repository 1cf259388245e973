//! The threads beyond the first. They wait between searches, since starting hundreds of them takes milliseconds.

use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Default)]
pub(crate) struct Helpers {
    /// With the process that started it: the child of a fork has none of its threads.
    pool: Option<(ThreadPool, u32)>,
}

impl Helpers {
    /// `None` if the system refuses so many threads.
    pub fn start(count: usize) -> Option<Self> {
        if count == 0 {
            return Some(Self::default());
        }
        Some(Self { pool: Some((ThreadPoolBuilder::new().num_threads(count).build().ok()?, std::process::id())) })
    }

    pub fn count(&self) -> usize {
        self.pool.as_ref().map_or(0, |(pool, _)| pool.current_num_threads())
    }

    /// Each helper does `help` on one of `parts`, while this thread does `lead`. Returns when all have finished.
    pub fn beside<Part: Send, Led, Helped: Send>(
        &mut self,
        parts: impl Iterator<Item = Part> + Send,
        help: impl Fn(Part) -> Helped + Sync,
        lead: impl FnOnce() -> Led,
    ) -> (Led, Vec<Helped>) {
        if let Some((lost, _)) = self.pool.take_if(|(_, process)| *process != std::process::id()) {
            *self = Self::start(lost.current_num_threads()).unwrap_or_default();
            // One of its threads may have held a lock at the fork.
            std::mem::forget(lost);
        }
        let Some((pool, _)) = &self.pool else {
            return (lead(), parts.map(help).collect());
        };
        let (parts, (sender, results)) = (Mutex::new(parts), std::sync::mpsc::channel());
        let led = pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                if let Some(part) = parts.lock().ok().and_then(|mut parts| parts.next()) {
                    _ = sender.send(help(part));
                }
            });
            lead()
        });
        (led, results.try_iter().collect())
    }
}
