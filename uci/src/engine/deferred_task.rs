//! Work where there are no threads: it waits until the host runs it.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;

thread_local! {
    /// A session has one job at a time, and a thread has one session.
    static WAITING: RefCell<Option<Box<dyn FnOnce()>>> = const { RefCell::new(None) };
}

pub struct Task<T>(Rc<Cell<Option<T>>>);

pub fn start<T: 'static>(work: impl FnOnce() -> T + 'static) -> io::Result<Task<T>> {
    let result = Rc::new(Cell::new(None));
    let task = Task(Rc::clone(&result));
    WAITING.set(Some(Box::new(move || result.set(Some(work())))));
    Ok(task)
}

pub fn is_waiting() -> bool {
    WAITING.with_borrow(Option::is_some)
}

/// Does the work that is waiting, if any is.
pub fn run() {
    if let Some(work) = WAITING.take() {
        work();
    }
}

impl<T> Task<T> {
    /// The work's result. The work must not be under way.
    pub fn finish(self) -> T {
        run();
        self.0.take().expect("a job is not ended from within its own search")
    }
}
