//! Long work that neither holds the interpreter nor ignores Ctrl-C.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use flenn_search::Signals;
use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// Runs `work` on a thread of its own, because only the calling thread can run Python's signal handlers. If one of
/// them raises an exception, this stops the work through `signals`, waits for it, and returns that exception.
pub fn run<T: Send>(py: Python<'_>, signals: &Signals, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            // Nothing is sent: the sender is dropped when the work ends, even by a panic.
            let (alive, ended) = channel::<()>();
            let worker = std::thread::Builder::new().name("search".to_owned()).spawn_scoped(scope, move || {
                let _alive = alive;
                work()
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // An interpreter that is shutting down cannot be asked.
                Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| signals.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
