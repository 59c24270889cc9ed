//! One of several shares of a job.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::str::FromStr;

use super::MAX_WINDOW;
use super::error::Problem;
use crate::formats::text::{Form, Refusal};

/// The Kth of N shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// From 0.
    index: u64,
    count: u64,
}

/// Takes `K/N`, with K from 1 to N.
impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse::<u64>().ok()?, n.parse::<u64>().ok()?)));
        match numbers {
            Some((k, count)) if (1..=count).contains(&k) => Ok(Self { index: k - 1, count }),
            Some(_) => Err("parts are counted from 1, so K must be from 1 to N, as in 1/4 or 4/4"),
            None => Err("expected K/N, as in 1/4"),
        }
    }
}

impl Part {
    /// Whether this part writes what comes before all records, such as a header.
    pub(crate) fn is_first(self) -> bool {
        self.index == 0
    }

    /// This part's share of `0..total`. The shares follow each other, and differ in length by one at most.
    pub(crate) fn of(self, total: u128) -> Range<u128> {
        let count = u128::from(self.count);
        let edge = |index: u128| total / count * index + total % count * index / count;
        edge(self.index.into())..edge(u128::from(self.index) + 1)
    }

    /// This part's share of a file of lines, moved to the edges of records.
    pub(super) fn of_file(self, file: &mut File, size: u64, form: &Form) -> Result<Range<u64>, Problem> {
        let share = self.of(size.into());
        Ok(edge(file, share.start as u64, size, form)?..edge(file, share.end as u64, size, form)?)
    }
}

/// The first edge of a record that can be found by reading on from `offset`. Neighbouring parts find the same.
fn edge(file: &mut File, mut offset: u64, size: u64, form: &Form) -> Result<u64, Problem> {
    if offset == 0 {
        return Ok(0);
    }
    let (mut text, mut window) = (Vec::new(), 4 << 10);
    loop {
        text.clear();
        file.seek(SeekFrom::Start(offset))?;
        file.take((size - offset).min(window as u64)).read_to_end(&mut text)?;
        match form.resume(&text) {
            Ok(len) => return Ok(offset + len as u64),
            Err(_) if text.len() < window => return Ok(size),
            Err(0) if window > 2 * MAX_WINDOW => return Err(Refusal::LongLine(offset).into()),
            Err(0) => window *= 2,
            Err(passed) => offset += passed as u64,
        }
    }
}
