//! `sudoku minimize`.

use super::help::{Handles, fit_options};
use crate::cli::number;
use crate::cli::options::{ResultArgs, one_of};
use crate::cli::verdict::Verdict;
use crate::formats::Error;
use crate::jobs::minimize::Minimize;
use crate::{MinimizeOptions, Symmetry};
use clap::Args;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[])))]
#[command(after_help = "\
The order of removal depends only on the seed and the puzzle. A finished board is a fine input.

Examples:
  sudoku minimize puzzles.txt -o minimal.txt
  sudoku minimize boards.txt --symmetry rotate180 --seed 7")]
pub(super) struct MinimizeArgs {
    /// Remove clues only in groups that keep this pattern
    #[arg(long, value_name = "NAME", default_value = "none")]
    #[arg(value_parser = one_of::<Symmetry>(Symmetry::ALL.map(Symmetry::name)))]
    symmetry: Symmetry,
    /// Another seed removes the clues in another order
    #[arg(long, value_name = "S", default_value = "0", value_parser = number::whole::<u64>)]
    #[arg(allow_negative_numbers = true)]
    seed: u64,
    #[command(flatten)]
    common: ResultArgs,
}

impl MinimizeArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let options = MinimizeOptions::new().seed(self.seed).symmetry(self.symmetry);
        self.common.run_job(&Minimize { options, is_appended: self.common.append }, "minimised", "puzzle")
    }
}
