//! Reading grids that have nothing between them to tell them apart.

use super::assemble;
use super::classify::Kind;
use super::gap::{Gap, Mark};
use super::layout::{Grids, Placed, Step, Text, end};
use super::row::{Row, Token};
use crate::formats::damage::Damage;
use crate::formats::skipped::Skip;

impl Grids {
    /// The three bands from `start` on. A band with a row too many or too few is still one band.
    pub(super) fn banded(&self, text: Text<'_>, start: usize) -> Option<Step> {
        let (mut rows, mut place) = (Vec::with_capacity(18), Some((Gap::NONE, start)));
        while let Some(piece) = place {
            let held = rows.len();
            let wanted = if held >= 5 { 3 } else { 9 - held };
            self.piece(text, piece, wanted + 9, &mut rows)?;
            if rows.len() > 10 {
                // The next grid starts within this piece. Unless it is whole bands, its rows may be either's.
                let (len, rows) = (rows.len() - held, &rows[..held + wanted]);
                let is_even = (len - wanted).is_multiple_of(3);
                let uneven =
                    || Step { may_end_chunk: false, ..Step::skip(end(rows)).with(rows, Err(Damage::Interrupted)) };
                return Some(if is_even { of_bands(rows) } else { uneven() });
            } else if rows.len() < 3 && rows.iter().all(|it| it.row.may_be_label(self.blank)) {
                return Some(Step::skip(end(&rows)));
            } else if rows.len() >= 8 {
                break;
            }
            let most = self.frame.bands.lines() + 1;
            place = self.gap_to_row(text, end(&rows), |gap| gap.lines() > most)?;
        }
        Some(of_bands(&rows))
    }

    /// The next nine rows, with the title above them and the spacers below.
    pub(super) fn counted(&self, text: Text<'_>, mut at: usize, lead: usize, spacers: usize) -> Option<Step> {
        match self.peek(text, at)? {
            (Some(Kind::Row(row)), next) if row.cells() < 5 && row.flaw != Some(Damage::Missing) => {
                return Some(Step::skip(next));
            }
            (Some(Kind::Row(row)), next) if text.at_start && at == 0 => {
                let is_narrower = matches!(self.peek(text, next)?.0, Some(Kind::Row(below)) if below.len != row.len);
                let numbers_columns = row.is_ruler() && (is_narrower || row.tokens[0] == Token::Cell(0));
                at = self.skip_voids(text, if numbers_columns { next } else { at }, lead)?;
            }
            (Some(Kind::Row(_)), _) => {}
            (_, next) if lead == 0 || !matches!(self.peek(text, next)?.0, Some(Kind::Row(_))) => {
                return Some(Step::skip(next));
            }
            (_, next) => at = self.skip_voids(text, next, lead)?,
        }
        let mut rows: Vec<Placed> = Vec::with_capacity(10);
        while rows.len() < 9 {
            let (kind, next) = self.peek(text, at)?;
            let placed = |row| Placed { gap: Gap::NONE, row, start: at, next };
            match kind {
                Some(Kind::Row(row)) => rows.push(placed(row)),
                Some(Kind::Skipped(Skip::Rule | Skip::Comment)) => {}
                Some(Kind::Skipped(Skip::Empty)) if self.frame.widest().count(Mark::Empty) > 0 => {}
                // Among rows, a label is a row that has been overwritten.
                Some(Kind::Skipped(Skip::Label)) if rows.iter().any(|it| !it.row.is_void()) => {
                    rows.push(placed(Row::NONE));
                }
                _ => break,
            }
            at = next;
        }
        if rows.iter().all(|it| it.row.is_void()) {
            return Some(Step::skip(at));
        }
        let next = self.skip_voids(text, at, spacers)?;
        if spacers > 0
            && next == at
            && let (Some(Kind::Row(row)), after) = self.peek(text, at)?
        {
            // The spacer is not in its place. Go on from where it is, so that the count is right again.
            if rows[8].row.is_void() {
                return Some(Step { may_end_chunk: false, ..Step::skip(at).with(&rows[..8], Err(Damage::Rows(8))) });
            }
            rows.push(Placed { gap: Gap::NONE, row, start: at, next: after });
            return Some(Step::skip(self.skip_voids(text, after, spacers)?).with(&rows, Err(Damage::Rows(10))));
        }
        Some(Step::skip(next).with(&rows, assemble::board(&rows)))
    }

    fn skip_voids(&self, text: Text<'_>, mut at: usize, limit: usize) -> Option<usize> {
        for _ in 0..limit {
            match self.peek(text, at)? {
                (Some(Kind::Row(row)), next) if row.is_void() => at = next,
                _ => break,
            }
        }
        Some(at)
    }
}

fn of_bands(rows: &[Placed]) -> Step {
    let grid = assemble::without_extras(rows);
    let is_interrupted = grid.iter().skip(1).any(|it| it.gap.count(Mark::Label) > 0);
    Step::skip(end(rows)).with(&grid, if is_interrupted { Err(Damage::Interrupted) } else { assemble::board(&grid) })
}
