//! Work on a thread of its own.

use std::io;
use std::thread::{self, JoinHandle};

pub struct Task<T>(JoinHandle<T>);

pub fn start<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<Task<T>> {
    thread::Builder::new().name("search".to_owned()).spawn(work).map(Task)
}

impl<T> Task<T> {
    /// Waits for the work's result.
    pub fn finish(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
