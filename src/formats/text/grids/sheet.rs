//! How a spreadsheet spaces its grids, where an empty row may be a spacer or nine blanks.

use super::assemble;
use super::layout::{Parting, Placed};
use crate::formats::text::refusal::Refusal;

/// With more grids than this, a spacing that fits them all is no accident.
const FEW_GRIDS: usize = 4;

/// How to count off a run of rows with empty ones among them, and whether another spacing would fit too.
/// `is_cut_short` says that the run goes on.
pub(super) fn spacing(rows: &[Placed], is_cut_short: bool) -> Result<(Parting, bool), Refusal> {
    let fits = |lead: usize, spacers: usize| {
        rows[lead..].chunks(9 + spacers).enumerate().all(|(index, grid)| {
            let is_whole = grid.len() >= 9 || is_cut_short;
            are_void(&rows[lead + index * (9 + spacers)..]) || (is_whole && are_void(&grid[grid.len().min(9)..]))
        })
    };
    let leads = 0..=rows.iter().take_while(|it| it.row.is_void()).count();
    let fitting = leads.filter_map(|lead| Some((lead, [1, 2, 3, 0].into_iter().find(|&spacers| fits(lead, spacers))?)));
    let mut found: Vec<_> = fitting.collect();
    // In a run that is cut short, no spacers at all fits anything.
    if is_cut_short && found.iter().any(|&(_, spacers)| spacers > 0) {
        found.retain(|&(_, spacers)| spacers > 0);
    }
    let [(lead, spacers)] = found[..] else { return Err(Refusal::AmbiguousEmptyRows) };
    let grids = rows[lead..].chunks(9 + spacers).filter_map(|rows| rows.get(..9)).filter(|grid| !are_void(grid));
    let grids: Vec<&[Placed]> = grids.collect();
    if is_out_of_step(&grids) {
        return Err(Refusal::AmbiguousEmptyRows);
    }
    // A last grid with an empty row at its edge may as well stand a row lower or higher.
    let may_move = |grid: &&[Placed]| are_void(&grid[..1]) || (spacers > 0 && are_void(&grid[8..]));
    let is_in_doubt = (2..=FEW_GRIDS).contains(&grids.len()) && grids.last().is_some_and(may_move);
    Ok((Parting::Counted { lead, spacers }, is_in_doubt))
}

fn are_void(rows: &[Placed]) -> bool {
    rows.iter().all(|it| it.row.is_void())
}

/// Whether these nines of rows cut across their grids. Empty rows between bands, or in changing numbers between grids,
/// can be counted off like blank rows of a puzzle. But many of the boards are then no puzzles: their givens clash, or
/// a band has two blank rows, which any solution could swap.
fn is_out_of_step(grids: &[&[Placed]]) -> bool {
    let is_no_puzzle = |grid: &&&[Placed]| {
        grid.chunks(3).any(|band| band.iter().filter(|it| it.row.is_void()).count() > 1)
            || assemble::board(grid).is_ok_and(|board| board.clash().is_some())
    };
    let count = grids.iter().filter(is_no_puzzle).count();
    count > 0 && 5 * count >= grids.len()
}
