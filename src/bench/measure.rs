//! Repeats a workload on a pool of threads, and sums up the times.

use super::workload::{Workload, WrongAnswer};
use crate::Backend;
use crate::solver::Effort;
use rayon::ThreadPool;

/// Timed passes, after one to warm up.
pub(crate) const REPEATS: usize = 5;

pub(crate) struct Measurement {
    /// Over all threads, in the median repeat.
    pub(crate) records_per_second: f64,
    /// The slowest repeat's time less the fastest's, over the median.
    pub(crate) spread: f64,
    /// For one thread's pass, where the workload is a search.
    pub(crate) effort: Option<Effort>,
}

/// Every thread of `pool` does the whole workload at once; a repeat lasts as long as its slowest thread.
pub(crate) fn measure(workload: &Workload, backend: Backend, pool: &ThreadPool) -> Result<Measurement, WrongAnswer> {
    let (mut seconds, mut effort) = ([0.0f64; 1 + REPEATS], None);
    for slowest in &mut seconds {
        for pass in pool.broadcast(|_| workload.pass(backend)) {
            let pass = pass?;
            (*slowest, effort) = (slowest.max(pass.time.as_secs_f64()), pass.effort);
        }
    }
    let [_warm_up, mut seconds @ ..] = seconds;
    seconds.sort_by(f64::total_cmp);
    let median = seconds[REPEATS / 2];
    Ok(Measurement {
        records_per_second: (workload.records() * pool.current_num_threads()) as f64 / median,
        spread: (seconds[REPEATS - 1] - seconds[0]) / median,
        effort,
    })
}
