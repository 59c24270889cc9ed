//! Counting one puzzle's solutions into the millions: the one-puzzle search cuts its tree into nearly filled
//! boards, and the lanes count those.

use super::{Engine, Goal};
use crate::board::Board;
use crate::simd::Backend;

/// Solutions counted one at a time before the lanes are worth starting.
const ALONE: u64 = 512;
/// Blanks in a board for the lanes. More make fewer, larger pieces, which keep the lanes less evenly busy.
const PIECE_BLANKS: usize = 30;
/// Pieces in a batch. The limit is looked at once a batch.
const PIECES: usize = 128;

/// How many solutions `puzzle` has, or `limit` if that is smaller.
pub(super) fn count(backend: Backend, puzzle: &Board, limit: u64) -> u64 {
    let mut search = puzzle.solutions();
    // A piece that straggles comes back here, and must not be cut again.
    let alone = if 81 - puzzle.clues() <= PIECE_BLANKS { limit } else { limit.min(ALONE) };
    let mut total = search.count_up_to(alone);
    if total < alone || total == limit {
        return total;
    }
    let mut engine = Engine::new(backend, Goal::Count { limit });
    let mut pieces = std::iter::from_fn(|| search.next_piece(PIECE_BLANKS));
    while total < limit
        && let Some(batch) = crate::cancel::to_the_end(|cancel| {
            engine.next_batch(cancel, |boards| boards.extend(pieces.by_ref().take(PIECES)))
        })
    {
        total = batch.counts.iter().fold(total, |total, &count| total.saturating_add(count));
    }
    total.min(limit)
}
