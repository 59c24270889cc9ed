//! What Parquet and `.npy` have in common. They have rows and no lines, and know their number, so any share of them can
//! be read. Their boards may be numbers.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::damage::Damage;
use super::input::Progress;
use super::part::Part;

/// The rows that an input is to read, and how far it has come.
pub(super) struct RowShare {
    /// How many rows and bytes the whole file has. A stream doesn't tell its bytes.
    whole: (u64, Option<u64>),
    rows: Range<u64>,
    next: u64,
    bytes: Option<u64>,
}

impl RowShare {
    pub(super) fn new(rows: u64, bytes: Option<u64>, part: Option<Part>) -> Self {
        let share_of = |all: u64| {
            let share = part.map_or(0..all.into(), |part| part.of(all.into()));
            share.start as u64..share.end as u64
        };
        let (own_rows, own_bytes) = (share_of(rows), bytes.map(share_of).map(|bytes| bytes.end - bytes.start));
        Self { whole: (rows, bytes), next: own_rows.start, rows: own_rows, bytes: own_bytes }
    }

    /// Another share of the same file.
    pub(super) fn of_part(&self, part: Part) -> Self {
        Self::new(self.whole.0, self.whole.1, Some(part))
    }

    pub(super) fn left(&self) -> Range<u64> {
        self.next..self.rows.end
    }

    pub(super) fn advance(&mut self, rows: u64) {
        self.next += rows;
    }

    pub(super) fn has_rows_before(&self) -> bool {
        self.rows.start > 0
    }

    /// As if all rows were of one size, which is `row_len` as text.
    pub(super) fn progress(&self, row_len: u64) -> Progress {
        let (taken, all, bytes) =
            (self.next - self.rows.start, self.rows.end - self.rows.start, self.bytes.unwrap_or(0));
        let consumed = (u128::from(bytes) * u128::from(taken)).checked_div(all.into()).map_or(bytes, |it| it as u64);
        let remaining_text = Some((all - taken).saturating_mul(row_len));
        Progress { consumed, remaining: self.bytes.map(|bytes| bytes - consumed), remaining_text }
    }
}

/// A regular file that several threads read at once, each at its own place. Clones share its descriptor.
#[derive(Clone, Debug)]
pub(super) struct SharedFile {
    file: Arc<File>,
    len: u64,
}

impl SharedFile {
    pub(super) fn new(file: File) -> io::Result<Self> {
        Ok(Self { len: file.metadata()?.len(), file: Arc::new(file) })
    }

    /// Its size when it was opened.
    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// Reads on from a byte of the file.
    pub(super) fn at(&self, offset: u64) -> FileCursor {
        FileCursor { file: Arc::clone(&self.file), offset }
    }

    /// Fills `bytes` from a place that was inside the file when it was opened.
    pub(super) fn fill(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.at(offset).read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::new(error.kind(), "the file shrank while it was being read"),
            _ => error,
        })
    }
}

/// Reads a [`SharedFile`] without disturbing its other readers.
pub(super) struct FileCursor {
    file: Arc<File>,
    offset: u64,
}

impl Read for FileCursor {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let len = std::os::unix::fs::FileExt::read_at(&*self.file, bytes, self.offset)?;
        #[cfg(windows)]
        let len = std::os::windows::fs::FileExt::seek_read(&*self.file, bytes, self.offset)?;
        self.offset += len as u64;
        Ok(len)
    }
}

/// The cell for an integer. Both 0 and -1 are a blank.
#[inline(always)]
pub(super) fn cell_of_integer(number: i64, side: usize) -> Result<u8, Damage> {
    if (-1..=side as i64).contains(&number) { Ok(number.max(0) as u8) } else { Err(Damage::Cell(number)) }
}

/// The cell for a float, which must be whole.
#[inline(always)]
pub(super) fn cell_of_float(number: f64, side: usize) -> Result<u8, Damage> {
    let whole = number as i64;
    if whole as f64 == number { cell_of_integer(whole, side) } else { Err(Damage::Fraction) }
}
