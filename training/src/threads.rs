//! Shares jobs among threads and takes the results in order, so that no output depends on the number of cores.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam_channel::{Sender, bounded, unbounded};
use fastrand::Rng;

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

/// The random numbers of one job, which depend on the run's seed and the job's number alone.
pub fn rng_of_job(seed: u32, number: u64) -> Rng {
    Rng::with_seed(u64::from(seed) << 32 ^ number).fork()
}

/// Does each job with whichever of `workers` is free, and gives `collect` the results in the order of the jobs. It
/// stops at the first failure, or when `collect` breaks.
pub fn in_order<Worker: Send, Job: Send, Output: Send>(
    workers: &mut [Worker],
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(&mut Worker, Job) -> anyhow::Result<Output> + Sync,
    mut collect: impl FnMut(Output) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    // Jobs differ in length, so the threads may run well ahead of the oldest.
    let (most_ahead, mut jobs, mut replies) = (4 * workers.len(), jobs.fuse(), VecDeque::new());
    let (queue, unstarted) = unbounded::<(Job, Sender<anyhow::Result<Output>>)>();
    std::thread::scope(|scope| {
        for worker in workers {
            scope.spawn(|| unstarted.iter().for_each(|(job, reply)| _ = reply.send(work(worker, job))));
        }
        let end = loop {
            for job in jobs.by_ref().take(most_ahead - replies.len()) {
                let (sender, reply) = bounded(1);
                _ = queue.send((job, sender));
                replies.push_back(reply);
            }
            let Some(reply) = replies.pop_front() else { break Ok(()) };
            match reply.recv().context("a thread stopped").flatten().and_then(&mut collect) {
                Ok(ControlFlow::Continue(())) => (),
                end => break end.map(drop),
            }
        };
        drop(queue);
        unstarted.try_iter().for_each(drop);
        end
    })
}

#[derive(Clone, Copy, clap::Args)]
pub struct Interval {
    /// Seconds between saves of unfinished work
    #[arg(long, default_value_t = 10, value_name = "SECONDS")]
    checkpoint_every: u64,
}

/// Says when unfinished work is due to be saved.
pub struct SaveTimer {
    interval: Duration,
    last: Instant,
}

impl Interval {
    pub fn start(self) -> SaveTimer {
        SaveTimer { interval: Duration::from_secs(self.checkpoint_every), last: Instant::now() }
    }
}

impl SaveTimer {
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
            results.push(result);
            Ok(ControlFlow::Continue(()))
        });
        assert_eq!((outcome.unwrap_err().to_string().as_str(), results), ("job 40", (0..40).collect()));
    }
}
