//! A small pool of engines, which search on threads other than those that answer requests.

use std::sync::{Arc, Mutex, PoisonError};

use flenn::Evaluator;
use flenn_board::Refusal;
use flenn_search::{Engine, Signals};
use tokio::sync::Semaphore;

use crate::limits::MAX_ENGINES;

pub struct Engines {
    turns: Arc<Semaphore>,
    pool: Arc<Mutex<Pool>>,
}

struct Pool {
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
        Self { turns, pool: Arc::new(Mutex::new(Pool { idle: Vec::new(), evaluator })) }
    }

    /// Waits for an engine, first come first served. Dropping the future leaves the queue, or signals a stop.
    pub async fn lend<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Signals) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = Arc::clone(&self.turns).acquire_owned().await.map_err(Refusal::failure)?;
        let (pool, signals) = (Arc::clone(&self.pool), Arc::new(Signals::default()));
        let _stop = StopOnDrop(Arc::clone(&signals));
        off_thread(move || {
            let pool = || pool.lock().unwrap_or_else(PoisonError::into_inner);
            let idle = pool().idle.pop();
            let mut engine = idle.unwrap_or_else(|| Engine::new(pool().evaluator.clone()));
            let result = work(&mut engine, &signals);
            pool().idle.push(engine);
            drop(turn);
            result
        })
        .await
    }
}

/// Runs slow work off the threads that answer requests. Once begun it is finished, even if its caller goes away.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::failure)?
}
