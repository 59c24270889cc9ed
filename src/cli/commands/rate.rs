//! `sudoku rate`.

use super::help::{Handles, fit_options};
use crate::cli::options::ResultArgs;
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Format};
use crate::jobs::rate::{Score, Se, Serate, Te};
use clap::{Args, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Scale {
    /// A level and a score; the fastest
    Score,
    /// The Sudoku Explainer rating, and the technique that sets it
    Se,
    /// That rating as the forums quote it: ER/EP/ED
    Serate,
    /// The depth of trial and error
    Te,
}

#[derive(Args)]
#[command(mut_args(fit_options(Handles::Classic, &[Format::Grid, Format::Pretty, Format::Npy, Format::Pdf])))]
#[command(after_help = "\
By default, the level is the weakest set of techniques that finishes the puzzle, and the score orders puzzles within it:
  simple        1.00 to 1.99   naked singles
  easy          2.00 to 2.99   and hidden singles
  intermediate  3.00 to 3.99   and naked pairs, hidden pairs, pointing and box-line reduction
  expert        4.00 and up    those are not enough; the score grows with the trial and error needed

With --scale se, the rating is that of the hardest step, as in Sudoku Explainer 1.2.1:
  1.0 to 2.5    singles
  2.6 to 6.2    locked candidates, sets, fish, wings and uniqueness
  6.5 and up    chains; the hardest known puzzles rate 11.9

--scale serate adds the hardest step up to the first digit, and the first step, as in 11.9/11.9/11.8.
--scale te gives the depth of trial and error: 0 if singles solve the puzzle, and 3 for the hardest known.

Examples:
  sudoku rate puzzles.txt
  sudoku rate puzzles.txt --scale se
  sudoku rate puzzles.csv --append -o rated.csv")]
pub(super) struct RateArgs {
    /// The scale to rate on
    #[arg(long, value_enum, default_value = "score", ignore_case = true)]
    scale: Scale,
    #[command(flatten)]
    common: ResultArgs,
}

impl RateArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        match self.scale {
            Scale::Score => self.common.run_job(&Score, "rated", "puzzle"),
            Scale::Se => self.common.run_job(&Se, "rated", "puzzle"),
            Scale::Serate => self.common.run_job(&Serate, "rated", "puzzle"),
            Scale::Te => self.common.run_job(&Te, "rated", "puzzle"),
        }
    }
}
