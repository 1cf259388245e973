//! A few engines, lent in turn, that search off the threads that answer requests.

use std::sync::{Arc, Mutex, PoisonError};

use flenn::Evaluator;
use flenn_search::{Engine, Signals};
use tokio::sync::Semaphore;

use crate::limits::MAX_ENGINES;
use crate::refusal::{Refusal, off_thread};

pub struct Engines {
    turns: Arc<Semaphore>,
    shelf: Arc<Mutex<Shelf>>,
}

struct Shelf {
    idle: Vec<Engine>,
    evaluator: Evaluator,
}

struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Engines {
    /// One for every two cores, each made when it is first needed.
    pub fn new(evaluator: Evaluator) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let turns = Arc::new(Semaphore::new((cores / 2).clamp(1, MAX_ENGINES)));
        Self { turns, shelf: Arc::new(Mutex::new(Shelf { idle: Vec::new(), evaluator })) }
    }

    /// Waits for an engine, first come first served. Dropping the future leaves the queue, or signals a stop.
    pub async fn lend<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Signals) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = Arc::clone(&self.turns).acquire_owned().await.map_err(Refusal::failure)?;
        let (shelf, signals) = (Arc::clone(&self.shelf), Arc::new(Signals::default()));
        let _stop = StopOnDrop(Arc::clone(&signals));
        off_thread(move || {
            let shelf = || shelf.lock().unwrap_or_else(PoisonError::into_inner);
            let idle = shelf().idle.pop();
            let mut engine = idle.unwrap_or_else(|| Engine::new(shelf().evaluator.clone()));
            let result = work(&mut engine, &signals);
            shelf().idle.push(engine);
            drop(turn);
            result
        })
        .await
    }
}
