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
        let start = out.len();
        let boards = |field| batch.cells(field).expect("it is a field of boards").as_chunks::<81>().0;
        match self {
            Self::Board(field) => {
                out.extend_from_slice(boards(field).as_flattened());
                zero_missing(batch, field, out[start..].as_chunks_mut().0.iter_mut());
            }
            Self::Pair(puzzle, solution) => {
                for (puzzle, solution) in boards(puzzle).iter().zip(boards(solution)) {
                    out.extend_from_slice(puzzle);
                    out.extend_from_slice(solution);
                }
                let written = out[start..].as_chunks_mut().0;
                zero_missing(batch, puzzle, written.iter_mut().step_by(2));
                zero_missing(batch, solution, written.iter_mut().skip(1).step_by(2));
            }
            Self::Count(field) => {
                let count = |row| if let Value::Number(count) = batch.value(field, row) { count } else { 0 };
                (0..batch.len()).for_each(|row| out.extend_from_slice(&count(row).to_le_bytes()));
            }
        }
    }

    fn header(self, rows: u64) -> Vec<u8> {
        match self {
            Self::Board(_) => header::written("|u1", &[rows, 81]),
            Self::Pair(..) => header::written("|u1", &[rows, 2, 81]),
            Self::Count(_) => header::written("<u8", &[rows]),
        }
    }
}

/// Empties those of a field's boards, one for each row, that are no value.
fn zero_missing<'a>(batch: &Batch<'_>, field: usize, boards: impl Iterator<Item = &'a mut [u8; 81]>) {
    boards.enumerate().filter(|&(row, _)| !batch.has_value(field, row)).for_each(|(_, board)| board.fill(0));
}

/// Puts the header in front of an array's rows.
pub(crate) struct Writer {
    contents: Contents,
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
        out.write_all(&contents.header(claimed))?;
        Ok(Self { contents, start, claimed, rows: 0 })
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
        out.write_all(&self.contents.header(self.rows))?;
        out.seek(SeekFrom::Start(end))?;
        Ok(())
    }
}
