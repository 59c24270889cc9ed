//! `sudoku canon`.

use super::help::{Handles, fit_options};
use crate::cli::options::ResultArgs;
use crate::cli::verdict::Verdict;
use crate::formats::Error;
use crate::jobs::canon::Canon;
use clap::Args;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::Classic, &[])))]
#[command(after_help = "\
The minlex form is the smallest string, with blanks lowest, among all rearrangements and relabellings of a board.
Two boards have the same form exactly when one is the other in disguise.

Examples:
  sudoku canon puzzles.txt
  sudoku canon puzzles.csv --append")]
pub(super) struct CanonArgs {
    #[command(flatten)]
    common: ResultArgs,
}

impl CanonArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.common.run_job(&Canon, "found the minlex forms of", "board")
    }
}
