//! Working on [`Grids`] a piece at a time, on all threads of the current rayon pool.

use crate::cancel::Cancelled;
use crate::rules::Grids;
use rayon::prelude::*;

/// Boards that a thread takes at a time. The lanes run empty after each piece, but threads finish together with
/// smaller ones.
pub(super) const PIECE: usize = 4096;

/// The lists that `operation` makes of the pieces, joined in order. It is also told the index of a piece's first board.
pub(super) fn map_pieces<T: Send>(
    boards: Grids<'_>,
    operation: impl Fn(usize, Grids<'_>) -> Result<Vec<T>, Cancelled> + Sync,
) -> Result<Vec<T>, Cancelled> {
    let size = boards.len().div_ceil(rayon::current_num_threads()).clamp(1, PIECE);
    let firsts = (0..boards.len()).into_par_iter().step_by(size);
    let lists = firsts.map(|first| operation(first, boards.slice(first..boards.len().min(first + size))));
    Ok(lists.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}
