//! `sudoku rate`.

use crate::cli::options::ResultArgs;
use crate::cli::verdict::Verdict;
use crate::formats::Error;
use crate::jobs::rate::Score;
use clap::Args;

#[derive(Args)]
#[command(after_help = "\
The level is the weakest set of techniques that finishes the puzzle, and the score orders puzzles within it:
  simple        1.00 to 1.99   naked singles
  easy          2.00 to 2.99   and hidden singles
  intermediate  3.00 to 3.99   and naked pairs, hidden pairs, pointing and box-line reduction
  expert        4.00 and up    those are not enough; the score grows with the trial and error needed

Examples:
  sudoku rate puzzles.txt
  sudoku rate puzzles.csv --append -o rated.csv")]
pub(super) struct RateArgs {
    #[command(flatten)]
    common: ResultArgs,
}

impl RateArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.common.run_job(&Score, "rated", "puzzle")
    }
}
