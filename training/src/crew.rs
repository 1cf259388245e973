//! Shares jobs among threads and takes the results in order, so that no output depends on the number of cores.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// How often the collector is called while no result is ready.
const TICK: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Threads {
    /// Cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

/// Does each job with one of `workers`, each on a thread of its own. `collect` gets the results in the order of the
/// jobs, and `None` now and then while it waits. It stops at the first failure, or when `collect` breaks.
pub fn in_order<Worker: Send, Job, Output: Send>(
    workers: &mut [Worker],
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Worker, Job) -> anyhow::Result<Output> + Sync,
    mut collect: impl FnMut(Option<Output>) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let queue = Mutex::new(Some(jobs.enumerate().fuse()));
    let next = || queue.lock().ok()?.as_mut()?.next();
    let close = || drop(queue.lock().map(|mut jobs| jobs.take()));
    std::thread::scope(|scope| {
        let (sender, results) = channel();
        for worker in workers {
            let (sender, work) = (sender.clone(), &work);
            scope.spawn(move || {
                while let Some((number, job)) = next() {
                    _ = sender.send((number, work(worker, job).inspect_err(|_| close())));
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let mut gather = || loop {
            let ready = match early.remove(&due) {
                Some(result) => Some(result?),
                None => match results.recv_timeout(TICK) {
                    Ok((number, result)) => {
                        early.insert(number, result);
                        None
                    }
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                },
            };
            due += usize::from(ready.is_some());
            if collect(ready)?.is_break() {
                return Ok(());
            }
        };
        let outcome = gather();
        close();
        outcome
    })
}

#[derive(Clone, Copy, clap::Args)]
pub struct Interval {
    /// Seconds between saves of unfinished work
    #[arg(long, default_value_t = 10, value_name = "SECONDS")]
    checkpoint_every: u64,
}

/// Says when unfinished work is due to be saved.
pub struct Reminder {
    interval: Duration,
    last: Instant,
}

impl Interval {
    pub fn start(self) -> Reminder {
        Reminder { interval: Duration::from_secs(self.checkpoint_every), last: Instant::now() }
    }
}

impl Reminder {
    /// True once an interval.
    pub fn is_due(&mut self) -> bool {
        let is_due = self.last.elapsed() >= self.interval;
        if is_due {
            self.last = Instant::now();
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_up_to_the_first_failure() {
        let work = |_: &mut (), job: u64| {
            std::thread::sleep(Duration::from_millis(job % 3));
            anyhow::ensure!(job < 40, "job {job}");
            Ok(job)
        };
        let mut results = Vec::new();
        let outcome = in_order(&mut [(); 4], 0.., work, |result| {
            results.extend(result);
            Ok(ControlFlow::Continue(()))
        });
        assert_eq!((outcome.unwrap_err().to_string().as_str(), results), ("job 40", (0..40).collect()));
    }
}
