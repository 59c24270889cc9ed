//! `sudoku generate`, and what its generators share.

use super::number::{self, grouped};
use super::{Verdict, boards, puzzles};
use crate::pipeline::Error;
use clap::{Args, Subcommand};
use std::ops::Range;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku generate boards -n 10M --seed 1 -o boards.txt
  sudoku generate puzzles -n 1M --seed 1 -o puzzles.txt")]
pub(super) struct GenerateArgs {
    #[command(subcommand)]
    what: Generator,
}

#[derive(Subcommand)]
enum Generator {
    /// Write finished boards, all different
    Boards(boards::BoardsArgs),
    /// Write puzzles that have exactly one solution, no two the same one
    Puzzles(puzzles::PuzzlesArgs),
}

impl GenerateArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        match self.what {
            Generator::Boards(args) => args.run(),
            Generator::Puzzles(args) => args.run(),
        }
    }
}

/// Which records of a generator to write.
#[derive(Args, Clone, Copy)]
pub(super) struct RangeArgs {
    /// How many, as in 1000000, 1_000_000, 1e6 or 1M
    #[arg(short = 'n', value_name = "N", value_parser = number::positive::<u128>, allow_negative_numbers = true)]
    pub(super) count: u128,
    /// The index of the first, from 0; any index is reached at once
    #[arg(long, value_name = "I", default_value = "0", value_parser = number::whole::<u128>)]
    #[arg(allow_negative_numbers = true)]
    pub(super) start: u128,
}

impl RangeArgs {
    /// The indices, or why `total` records are too few for them. `holder` goes before that number, as in `there are`.
    pub(super) fn within(self, total: u128, holder: &str) -> Result<Range<u128>, String> {
        let Self { count, start } = self;
        start.checked_add(count).filter(|&end| end <= total).map(|end| start..end).ok_or_else(|| {
            let from = if start > 0 { format!(" from index {}", grouped(start)) } else { String::new() };
            format!("can't make {}{from}: {holder} only {}", grouped(count), grouped(total))
        })
    }
}
