//! One of several shares of a job.

use std::ops::Range;
use std::str::FromStr;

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
    /// `index` is counted from 0.
    pub(crate) fn new(index: u64, count: u64) -> Self {
        assert!(index < count, "part {index} of {count}");
        Self { index, count }
    }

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
}
