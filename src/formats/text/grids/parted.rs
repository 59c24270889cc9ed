//! Reading grids that have something between them.

use super::assemble::{self, size};
use super::gap::{Gap, Mark};
use super::layout::{Grids, Parting, Placed, Step, Text, end};
use crate::Board;
use crate::formats::damage::Damage;

/// The most rows that are taken as one block. A longer run has lost its gaps, and is counted off.
const MAX_BLOCK: usize = 27;

impl Grids {
    /// Whether a gap stands between grids, and so does any wider one.
    pub(super) fn parts(&self, gap: Gap) -> bool {
        let inner = self.frame.widest();
        gap.count(Mark::Label) > 0
            || gap.lines() > inner.lines() + 2
            || matches!(self.parting, Parting::Marked(Some(mark)) if gap.count(mark) > inner.count(mark))
    }

    /// The rows from `start` on, up to a gap that parts.
    pub(super) fn block(&self, text: Text<'_>, start: usize) -> Option<Vec<Placed>> {
        let mut rows = Vec::with_capacity(12);
        self.piece(text, (Gap::NONE, start), MAX_BLOCK, &mut rows)?;
        // A piece of nine rows is a grid whatever surrounds it.
        if rows.len() >= 9 {
            return Some(rows);
        }
        while rows.len() < MAX_BLOCK {
            // After nine rows, only one of the block's own gaps shows that it has a row or a band too many.
            let (held, widest) = (rows.len(), rows.iter().fold(Gap::NONE, |widest, it| widest.or(it.gap)));
            let is_too_wide = |gap: Gap| self.parts(gap) || (held >= 9 && !gap.fits_in(widest));
            let Some((gap, at)) = self.gap_to_row(text, end(&rows), is_too_wide)? else { break };
            let bands = self.frame.bands;
            let lacks_rule = gap.count(Mark::Rule) < bands.count(Mark::Rule) && !gap.fits_in(self.frame.widest());
            if (held >= 9 && rows.iter().all(|it| it.gap != gap)) || (held.is_multiple_of(3) && lacks_rule) {
                break;
            }
            self.piece(text, (gap, at), 9, &mut rows)?;
            if rows.len() - held == 9 {
                rows.truncate(held);
                break;
            }
        }
        rows.truncate(MAX_BLOCK);
        Some(rows)
    }

    /// The records of the block whose first row is at `start`.
    pub(super) fn parted(&self, text: Text<'_>, start: usize) -> Option<Step> {
        let mut rows = self.block(text, start)?;
        let step = Step::skip(end(&rows));
        if rows.len() < 3 && rows.iter().all(|it| it.row.may_be_label(self.blank)) {
            return Some(step);
        } else if let Some(side) = size(&rows) {
            return Some(step.with(&rows, Err(Damage::Size(side))));
        } else if rows.len() < 9 {
            let rest = self.rest_of_grid(text, &rows)?;
            let cause = if rest.is_some() { Damage::Interrupted } else { Damage::Rows(rows.len() as u32) };
            rows.extend(rest.into_iter().flatten());
            return Some(Step::skip(end(&rows)).with(&rows, Err(assemble::flaw(&rows).unwrap_or(cause))));
        } else if rows.len() < 14 {
            let rows = assemble::without_extras(&rows);
            return Some(step.with(&rows, self.board(&rows)));
        }
        // The gaps between grids are lost. Unless the rows come out even, it is not known which grid has too few.
        let count = (rows.len() + 4) / 9;
        let board =
            |grid| if rows.len() == 9 * count { self.board(grid) } else { Err(Damage::Rows(rows.len() as u32)) };
        Some(rows.chunks(rows.len().div_ceil(count)).fold(step, |step, grid| step.with(grid, board(grid))))
    }

    fn board(&self, rows: &[Placed]) -> Result<Board, Damage> {
        // The columns' numbers must not stand in for a lost row.
        if self.has_rulers && rows.len() == 9 && rows[0].row.is_ruler() && rows.iter().any(|it| it.row.has_blanks()) {
            return Err(Damage::Rows(8));
        }
        assemble::board(rows)
    }

    /// What follows a short block, if one mishap has cut them out of one grid: a stray line, a row overwritten, or rows
    /// lost from between their gaps. They are then one unreadable record, so that no later one moves.
    fn rest_of_grid(&self, text: Text<'_>, upper: &[Placed]) -> Option<Option<Vec<Placed>>> {
        let most = 8 * self.frame.widest().lines() + 1;
        let Some((gap, at)) = self.gap_to_row(text, end(upper), |gap| gap.lines() > most)? else { return Some(None) };
        let mut lower = self.block(text, at)?;
        // Three bands that are parted as the file's grids are may be one grid, in another style than the others.
        if self.frame.bands == Gap::NONE && (upper.len(), lower.len()) == (3, 3) && gap.count(Mark::Label) == 0 {
            let next = self.gap_to_row(text, end(&lower), |next| !next.fits_in(gap))?;
            let Some((_, at)) = next.filter(|&(next, _)| next == gap) else { return Some(None) };
            lower.extend(self.block(text, at)?);
            return Some((lower.len() == 6).then_some(lower));
        }
        let extras = usize::from(self.has_rulers && upper[0].row.is_ruler());
        let (above, below) = (upper.len() - extras, lower.len());
        let Some(lost) = 9_usize.checked_sub(above + below) else { return Some(None) };
        let kept = (above.max(1)..=9 - below).fold(Gap::NONE, |kept, row| kept.plus(self.frame.above(row)));
        let is_one = gap.fits_in(kept) || (lost <= 1 && kept.fits_in(gap) && gap.lines() == kept.lines() + 1);
        Some((is_one && size(&lower).is_none()).then_some(lower))
    }
}
