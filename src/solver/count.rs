//! Counting one puzzle's solutions into the millions: the one-puzzle search cuts its tree into nearly filled
//! boards, and the lanes count those.

use super::{Batch, Engine, Goal};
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
    let (mut engine, mut spare) = (Engine::new(backend, Goal::Count { limit }), Batch::default());
    let mut more = true;
    while total < limit {
        if let Some(batch) = engine.advance(more) {
            total = batch.counts.iter().fold(total, |total, &count| total.saturating_add(count));
            spare = batch;
        } else if more {
            spare.puzzles.clear();
            spare.puzzles.extend(std::iter::from_fn(|| search.next_piece(PIECE_BLANKS)).take(PIECES));
            more = spare.puzzles.len() == PIECES;
            engine.push(std::mem::take(&mut spare));
        } else {
            break;
        }
    }
    total.min(limit)
}
