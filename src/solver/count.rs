//! Counting one puzzle's solutions into the millions: the one-puzzle search cuts its tree into nearly filled
//! boards, and the lanes count those.

use super::batch::{Batch, Goal};
use super::driver::{Driven, Task, driver};
use super::single::Solutions;
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::simd::Backend;

/// Solutions counted one at a time before the lanes are worth starting.
const ALONE: u64 = 512;
/// Blanks in a board for the lanes. More make fewer, larger pieces, which keep the lanes less evenly busy.
const PIECE_BLANKS: usize = 30;
/// Pieces in a batch. The limit is looked at once a batch.
const PIECES: usize = 128;

/// How many solutions `puzzle` has, or `limit` if that is smaller.
pub(super) fn count(backend: Backend, puzzle: &Board, limit: u64, cancel: &Cancel) -> Result<u64, Cancelled> {
    let mut search = Solutions::new(backend, puzzle);
    let mut total = search.try_count(limit.min(ALONE), cancel)?;
    if total < ALONE || total == limit {
        return Ok(total);
    }
    let (mut lanes, mut has_pieces) = (driver(backend, Task::Reach(Goal::Count { limit })), true);
    while total < limit {
        if let Some(Driven { mut batch, stragglers }) = lanes.advance(has_pieces, cancel)? {
            for piece in stragglers {
                batch.counts[piece] = Solutions::new(backend, &batch.boards[piece]).try_count(limit, cancel)?;
            }
            total = batch.counts.iter().fold(total, |total, &count| total.saturating_add(count));
        } else if has_pieces {
            let pieces = (0..PIECES).map_while(|_| search.next_piece(PIECE_BLANKS, cancel).transpose());
            let boards: Vec<Board> = pieces.collect::<Result<_, _>>()?;
            has_pieces = boards.len() == PIECES;
            lanes.push(Batch { boards, counts: Vec::new() });
        } else {
            break;
        }
    }
    Ok(total.min(limit))
}
