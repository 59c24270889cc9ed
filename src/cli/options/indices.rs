//! The options that choose a generator's records.

use crate::cli::number::{self, grouped};
use clap::Args;
use std::ops::Range;

// Which records of a generator to write.
#[derive(Args, Clone, Copy)]
pub(crate) struct RangeArgs {
    /// How many, as in 1000000, 1_000_000, 1e6 or 1M
    #[arg(short = 'n', value_name = "N", value_parser = number::positive::<u128>, allow_negative_numbers = true)]
    pub(crate) count: u128,
    /// The index of the first, from 0; any index is reached at once
    #[arg(long, value_name = "I", default_value = "0", value_parser = number::whole::<u128>)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) start: u128,
}

impl RangeArgs {
    /// The indices, or why `total` records are too few for them. `holder` goes before that number, as in `there are`.
    pub(crate) fn within(self, total: u128, holder: &str) -> Result<Range<u128>, String> {
        let Self { count, start } = self;
        start.checked_add(count).filter(|&end| end <= total).map(|end| start..end).ok_or_else(|| {
            let from = if start > 0 { format!(" from index {}", grouped(start)) } else { String::new() };
            format!("can't make {}{from}: {holder} only {}", grouped(count), grouped(total))
        })
    }
}
