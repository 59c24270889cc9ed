//! Repeats a workload on a pool of threads, and sums up the times.

use super::workload::{SearchSize, Workload, WrongAnswer};
use crate::Backend;
use rayon::ThreadPool;

/// Timed passes, after one to warm up.
pub(crate) const REPEATS: usize = 5;

pub(crate) struct Measurement {
    /// Over all threads, in the median repeat.
    pub(crate) records_per_second: f64,
    /// The slowest repeat's time less the fastest's, over the median.
    pub(crate) spread: f64,
    /// For one thread's pass, where the workload is a search.
    pub(crate) effort: Option<SearchSize>,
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
    let [_warm_up, seconds @ ..] = seconds;
    Ok(sum_up(seconds, workload.records() * pool.current_num_threads(), effort))
}

/// `records` were done in each repeat.
fn sum_up(mut seconds: [f64; REPEATS], records: usize, effort: Option<SearchSize>) -> Measurement {
    seconds.sort_by(f64::total_cmp);
    let median = seconds[REPEATS / 2];
    Measurement {
        records_per_second: records as f64 / median,
        spread: (seconds[REPEATS - 1] - seconds[0]) / median,
        effort,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_that_of_the_median_repeat() {
        let measurement = sum_up([8.0, 1.0, 5.0, 4.0, 2.0], 1000, None);
        assert_eq!((measurement.records_per_second, measurement.spread), (250.0, 1.75));
    }
}
