//! Working out the layout of a file of grids from its head.

use super::assemble::{self, Gap};
use super::row::{Kind, Row, Token, classify};
use super::stencil::Stencil;
use super::{Grids, Parting, Text};
use crate::formats::text::Refusal;
use crate::formats::text::lines::lines;

/// The widest gap that the first grid may have in it.
const ANY_GAP: Gap = Gap { empties: 2, rules: 1, labels: 0 };

/// How many rows in a run are looked at to see how a spreadsheet spaces its grids.
const SAMPLE_ROWS: usize = 200;

impl Grids {
    /// The layout that the first complete grid in `bytes` fixes. `None` if there is none, or none so far.
    pub(in crate::formats::text) fn recognise(bytes: &[u8], at_end: bool) -> Result<Option<Self>, Refusal> {
        let mut grids = Self::lenient(bytes);
        let (text, mut at) = (Text { bytes, at_start: true, at_end }, 0);
        while let Some(step) = grids.step(text, at) {
            if step.count > 0 && matches!(grids.parting, Parting::Gaps(_)) {
                let Some(counted) = grids.counting(text, step.start, step.board.is_ok()).transpose()? else { break };
                if let Some(parting) = counted {
                    let below_band = lines(bytes, step.start).nth(3).map(|line| grids.classify(line.text));
                    grids.spaced_bands = below_band == Some(Kind::Empty);
                    (grids.parting, at) = (parting, 0);
                    continue;
                }
            }
            if step.count > 0 && step.board.is_ok() {
                if let Parting::Gaps(inner) = &mut grids.parting {
                    *inner = step.widest_gap;
                }
                if matches!(grids.parting, Parting::Gaps(_) | Parting::Counted { lead: 0, spacers: 0 }) {
                    grids.stencil = Stencil::new(&bytes[step.start..step.next]).map(Box::new);
                }
                return Ok(Some(grids));
            }
            at = step.next;
        }
        Ok(None)
    }

    /// A layout that takes any grid, with the blanks of the first rows in `bytes`.
    pub(in crate::formats::text) fn lenient(bytes: &[u8]) -> Self {
        let rows = lines(bytes, 0).filter_map(|line| {
            [b'-', b'_', b'*'].into_iter().find_map(|blank| match classify(line.text, Some(blank)) {
                Kind::Row(row) => Some(Some(row)),
                Kind::Rule => None,
                _ => Some(None),
            })?
        });
        // No more than any grid has, or the answer would depend on how much text has come.
        let mut rows: Vec<Row> = rows.take(9).collect();
        rows.retain(|row| row.tokens().iter().any(|token| matches!(token, Token::Cell(1..))));
        let has_empty_cells =
            |row: &Row| row.len >= 9 && row.tokens().iter().filter(|&&it| it != Token::Empty).count() < 9;
        Self {
            blank: rows.iter().filter(|row| row.len >= 9 && !row.is_ruler()).find_map(|row| row.blank),
            empty_cells: rows.iter().any(has_empty_cells),
            spaced_bands: false,
            parting: Parting::Gaps(ANY_GAP),
            stencil: None,
        }
    }

    /// How to count off the rows from `start` on, if nothing but empty rows parts their grids.
    fn counting(&self, text: Text<'_>, start: usize, is_grid: bool) -> Option<Result<Option<Parting>, Refusal>> {
        let mut rows = Vec::new();
        let mut end = self.piece(text, start, SAMPLE_ROWS, &mut rows)?;
        let voids: Vec<bool> = rows.iter().map(|(_, row)| row.is_void()).collect();
        if rows.len() > 9 && voids.contains(&true) && !(is_grid && rows.len() == 10) {
            let ruler = usize::from(start == 0 && rows[0].1.is_ruler());
            return Some(match spacing(&voids[ruler..]) {
                Ok(Parting::Counted { lead, spacers }) if is_out_of_step(&rows[ruler + lead..], spacers) => {
                    Err(Refusal::AmbiguousEmptyRows)
                }
                parting => parting.map(Some),
            });
        }
        // With gaps between the bands only, the last band of one grid and the first of the next are a piece of six.
        let mut pieces = vec![rows.len()];
        while !is_grid && pieces.len() < 3 && pieces.last() == Some(&3) {
            let (Some(Kind::Rule | Kind::Empty), next) = self.peek(text, end)? else { break };
            rows.clear();
            end = self.piece(text, next, 7, &mut rows)?;
            pieces.push(rows.len());
        }
        Some(Ok((pieces[0] >= 18 || pieces == [3, 3, 6]).then_some(Parting::Counted { lead: 0, spacers: 0 })))
    }
}

/// Which of a run's rows are spacers, given which are empty.
fn spacing(voids: &[bool]) -> Result<Parting, Refusal> {
    let is_cut_short = voids.len() + 1 >= SAMPLE_ROWS;
    let fits = |lead: usize, spacers: usize| {
        voids[lead..].chunks(9 + spacers).enumerate().all(|(index, rows)| {
            let is_rest_empty = !voids[lead + index * (9 + spacers)..].contains(&false);
            is_rest_empty || (rows.len() >= 9 || is_cut_short) && !rows[rows.len().min(9)..].contains(&false)
        })
    };
    let leads = 0..=voids.iter().take_while(|&&void| void).count();
    let fitting = leads.filter_map(|lead| Some((lead, [1, 2, 3, 0].into_iter().find(|&spacers| fits(lead, spacers))?)));
    let mut found: Vec<_> = fitting.collect();
    // In a sample that is cut short, no spacers at all fits anything.
    if is_cut_short && found.iter().any(|&(_, spacers)| spacers > 0) {
        found.retain(|&(_, spacers)| spacers > 0);
    }
    match found[..] {
        [(lead, spacers)] => Ok(Parting::Counted { lead, spacers }),
        _ => Err(Refusal::AmbiguousEmptyRows),
    }
}

/// Whether nines of these rows cut across their grids. Empty rows between bands, or in changing numbers between grids,
/// can be counted off like blank rows of a puzzle. But many of the boards are then no puzzles: their givens clash, or
/// a band has two blank rows, which any solution could swap.
fn is_out_of_step(rows: &[(Gap, Row)], spacers: usize) -> bool {
    let voids = |rows: &[(Gap, Row)]| rows.iter().filter(|(_, row)| row.is_void()).count();
    let grids = || rows.chunks(9 + spacers).filter_map(|rows| rows.get(..9)).filter(|grid| voids(grid) < 9);
    let is_no_puzzle = |grid: &&[(Gap, Row)]| {
        grid.chunks(3).any(|band| voids(band) > 1) || assemble::board(grid).is_ok_and(|board| board.clash().is_some())
    };
    let count = grids().filter(is_no_puzzle).count();
    count > 0 && 5 * count >= grids().count()
}
