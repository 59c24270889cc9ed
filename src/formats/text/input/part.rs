//! Where a part's share of a file starts and ends.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use super::cut::MAX_REACH;
use super::options::InputOptions;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::part::Part;
use crate::formats::text::form::Form;
use crate::formats::text::refusal::Refusal;

/// A part's share of a file of lines, moved to the edges of records.
pub(super) fn share(part: Part, file: &mut File, size: u64, form: &Form) -> Result<Range<u64>, Error> {
    let share = part.of(size.into());
    Ok(edge(file, share.start as u64, size, form)?..edge(file, share.end as u64, size, form)?)
}

/// Fails if the options ask for a share of `what`, which is no plain file of lines.
pub(super) fn refuse(options: &InputOptions, what: &str) -> Result<(), Error> {
    let way_out =
        "it needs an uncompressed file with a record on each line, which `sudoku convert INPUT -o puzzles.txt` makes";
    let error = || Error::new(ErrorKind::Request, format_args!("--part can't share out {what}: {way_out}"));
    options.part.map_or(Ok(()), |_| Err(error()))
}

/// The first edge of a record that can be found by reading on from `offset`. Neighbouring parts find the same.
fn edge(file: &mut File, mut offset: u64, size: u64, form: &Form) -> Result<u64, Error> {
    if offset == 0 {
        return Ok(0);
    }
    let (mut text, mut reach) = (Vec::new(), 4 << 10);
    loop {
        text.clear();
        file.seek(SeekFrom::Start(offset))?;
        file.take((size - offset).min(reach as u64)).read_to_end(&mut text)?;
        match form.resume(&text) {
            Ok(len) => return Ok(offset + len as u64),
            Err(_) if text.len() < reach => return Ok(size),
            Err(0) if reach > 2 * MAX_REACH => return Err(Refusal::LongLine(offset).into()),
            Err(0) => reach *= 2,
            Err(passed) => offset += passed as u64,
        }
    }
}
