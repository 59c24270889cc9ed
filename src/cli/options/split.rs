//! The options that share a job out among processes and files.

use crate::cli::number;
use crate::cli::verdict::refusal;
use crate::formats::{Error, Format, Part};
use clap::Args;

/// Shards are numbered with five digits, so that their names sort in their order.
const MAX_SHARDS: u64 = 100_000;

#[derive(Args, Clone, Copy, Default)]
pub(crate) struct SplitArgs {
    /// Write N files, each whole in itself and several at once; {} in the name of -o becomes 00000, 00001, ...
    #[arg(long, value_name = "N", value_parser = shards, allow_negative_numbers = true, help_heading = "Output")]
    pub(crate) shards: Option<u64>,
    /// Do only the Kth of N shares, K from 1; the N outputs of text, concatenated, are the whole
    #[arg(long, value_name = "K/N", help_heading = "Running")]
    pub(crate) part: Option<Part>,
}

fn shards(text: &str) -> Result<u64, String> {
    let shards = number::positive(text)?;
    if shards <= MAX_SHARDS { Ok(shards) } else { Err(format!("there can be at most {}", number::grouped(MAX_SHARDS))) }
}

impl SplitArgs {
    /// For a job that may write nothing for a record. Its parts can't tell whether those before them wrote a grid, and
    /// so whether an empty line is due.
    pub(crate) fn refuse_parts_of(self, format: Option<Format>) -> Result<(), Error> {
        if self.part.is_some() && self.shards.is_none() && format.is_some_and(Format::is_parted) {
            return Err(refusal(
                "--part can't write grids here: write lines, join the parts, then use `sudoku convert --format grid`",
            ));
        }
        Ok(())
    }

    /// For a job that must see every record.
    pub(crate) fn refuse(self, why_and_way_out: &str) -> Result<(), Error> {
        let option = self.part.map(|_| "--part").or(self.shards.map(|_| "--shards"));
        option.map_or(Ok(()), |option| Err(refusal(format_args!("{option} can't work here: {why_and_way_out}"))))
    }
}

// For a command that can never be split: it knows the options only to say why not.
#[derive(Args, Clone, Copy, Default)]
pub(crate) struct NoSplitArgs {
    #[arg(long, value_name = "N", hide = true)]
    shards: Option<u64>,
    #[arg(long, value_name = "K/N", hide = true)]
    part: Option<Part>,
}

impl NoSplitArgs {
    pub(crate) fn refuse(self, why_and_way_out: &str) -> Result<(), Error> {
        SplitArgs { shards: self.shards, part: self.part }.refuse(why_and_way_out)
    }
}
