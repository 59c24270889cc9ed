//! Spreading an operation on a slice over the threads of the current rayon pool.

use crate::cancel::{Cancel, Cancelled};
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// Has `operation` fill `results` from `inputs`, a piece of at most `largest` at a time. Each thread that gets a piece
/// keeps one `state` for all of its pieces. A single piece is done on the calling thread.
///
/// Panics unless there is a result for each input.
pub(crate) fn spread<I: Sync, R: Send, S>(
    inputs: &[I],
    results: &mut [R],
    largest: usize,
    cancel: &Cancel,
    state: impl Fn() -> S + Sync,
    operation: impl Fn(&mut S, &[I], &mut [R]) -> Result<(), Cancelled> + Sync,
) -> Result<(), Cancelled> {
    assert_eq!(inputs.len(), results.len(), "there must be room for one result for each board");
    let threads = rayon::current_num_threads();
    let size = inputs.len().div_ceil(threads).clamp(1, largest);
    let pieces = Mutex::new(inputs.chunks(size).zip(results.chunks_mut(size)));
    let next = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
    (0..threads.min(inputs.len().div_ceil(size))).into_par_iter().try_for_each(|_| {
        let mut kept = None;
        while let Some((inputs, results)) = next() {
            cancel.check()?;
            operation(kept.get_or_insert_with(&state), inputs, results)?;
        }
        Ok(())
    })
}
