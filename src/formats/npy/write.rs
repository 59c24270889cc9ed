//! Batches as an array of boards, or of counts.

use std::io::{Seek, SeekFrom, Write};

use super::header;
use crate::formats::batch::{Batch, Field, Kind, Rank, Value};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::layout::{Keeping, Layout};

/// Which of an output's fields make up a row of the array, by their places among all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Board(usize),
    /// A puzzle and its solution.
    Pair(usize, usize),
    Count(usize),
}

impl Contents {
    /// Refuses results that an array of one type can't hold.
    pub(crate) fn of(layout: &Layout) -> Result<Self, Error> {
        let (fields, is_appended) = (&layout.fields, layout.keeping == Keeping::Appending);
        let places =
            |fits: &dyn Fn(&Field) -> bool| (0..fields.len()).filter(|&it| fits(&fields[it])).collect::<Vec<_>>();
        let boards = places(&|field| (is_appended || field.rank != Rank::Context) && field.kind == Kind::Board);
        let other_answers = places(&|field| field.rank == Rank::Answer && field.kind != Kind::Board);
        let lacks_room = match layout.rules_field() {
            _ if layout.boards.has_marks && boards.first() == Some(&0) && fields[0].name == "puzzle" => {
                Some("pencil marks")
            }
            Some(rules) if fields[rules].rank != Rank::Context || is_appended => Some("rules"),
            _ => None,
        };
        if let Some(what) = lacks_room {
            let cause = format!(
                "a .npy file has no room for {what}, so it would read back as other puzzles: write Parquet instead"
            );
            return Err(Error::new(ErrorKind::Request, cause));
        }
        match (&boards[..], &other_answers[..]) {
            (&[board], []) => Ok(Self::Board(board)),
            (&[puzzle, solution], []) => Ok(Self::Pair(puzzle, solution)),
            ([], &[count]) if fields[count].kind == Kind::Number => Ok(Self::Count(count)),
            _ => Err(Error::new(
                ErrorKind::Request,
                "a .npy file holds either boards or counts, and these results are more than that: write Parquet instead",
            )),
        }
    }

    /// Adds the batch's rows to `out`. What is missing is zeros.
    pub(crate) fn encode(self, batch: &Batch<'_>, out: &mut Vec<u8>) {
        let area = batch.side * batch.side;
        let cells = |field| batch.cells(field).expect("it is a field of boards");
        let push = |field, row: usize, out: &mut Vec<u8>| match batch.has_value(field, row) {
            true => out.extend_from_slice(&cells(field)[row * area..][..area]),
            false => out.resize(out.len() + area, 0),
        };
        match self {
            Self::Board(field) if (0..batch.len()).all(|row| batch.has_value(field, row)) => {
                out.extend_from_slice(cells(field))
            }
            Self::Board(field) => (0..batch.len()).for_each(|row| push(field, row, out)),
            Self::Pair(puzzle, solution) => {
                (0..batch.len()).for_each(|row| [puzzle, solution].into_iter().for_each(|field| push(field, row, out)));
            }
            Self::Count(field) => {
                let count = |row| if let Value::Number(count) = batch.value(field, row) { count } else { 0 };
                (0..batch.len()).for_each(|row| out.extend_from_slice(&count(row).to_le_bytes()));
            }
        }
    }

    fn header(self, rows: u64, cells: u64) -> Vec<u8> {
        match self {
            Self::Board(_) => header::written("|u1", &[rows, cells]),
            Self::Pair(..) => header::written("|u1", &[rows, 2, cells]),
            Self::Count(_) => header::written("<u8", &[rows]),
        }
    }
}

/// Puts the header in front of an array's rows.
pub(crate) struct Writer {
    contents: Contents,
    /// How many cells a board has.
    cells: u64,
    /// Where the header is, if the output can seek.
    start: Option<u64>,
    /// How many rows the header claims, and how many there are so far.
    claimed: u64,
    rows: u64,
}

impl Writer {
    /// Unless the number of `rows` is known, `out` must be able to go back to the header.
    pub(crate) fn start(layout: &Layout, rows: Option<u64>, out: &mut (impl Write + Seek)) -> Result<Self, Error> {
        let (contents, start) = (Contents::of(layout)?, out.stream_position().ok());
        if start.is_none() && rows.is_none() {
            let cause = "a .npy file starts with its number of rows, so writing it needs to seek, \
                         which a pipe can't: name a file with -o";
            return Err(Error::new(ErrorKind::Request, cause));
        }
        // Should the run fail, no reader takes what it leaves for a whole array.
        let claimed = rows.unwrap_or(u32::MAX.into());
        let cells = layout.boards.rules.cells() as u64;
        out.write_all(&contents.header(claimed, cells))?;
        Ok(Self { contents, cells, start, claimed, rows: 0 })
    }

    /// Notes that more rows have been written.
    pub(crate) fn count(&mut self, rows: u64) {
        self.rows += rows;
    }

    /// Puts the true number of rows in the header.
    pub(crate) fn finish(self, out: &mut (impl Write + Seek)) -> Result<(), Error> {
        if self.rows == self.claimed {
            return Ok(());
        }
        let Some(start) = self.start else {
            let cause = format!("the array has {} rows, not the {} that its header claims", self.rows, self.claimed);
            return Err(Error::new(ErrorKind::Request, cause));
        };
        let end = out.stream_position()?;
        out.seek(SeekFrom::Start(start))?;
        out.write_all(&self.contents.header(self.rows, self.cells))?;
        out.seek(SeekFrom::Start(end))?;
        Ok(())
    }
}
