//! `sudoku verify`.

use super::Verdict;
use super::console::say;
use super::launch::Launch;
use super::number::{self, counted};
use super::options::{InputArgs, Needs, NoPartArgs, RunArgs};
use crate::formats::text::input::{Input, InputOptions};
use crate::jobs::verify::Verify;
use crate::pipeline::{Error, Flag};
use clap::{Args, ValueHint};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Args)]
#[command(after_help = "\
Prints `N checked, W wrong`, and names the first faults on standard error. Where a record has a puzzle and a solution, \
the solution is the board, and must keep the givens.

Examples:
  sudoku verify --distinct boards.txt
  sudoku verify solutions.txt --puzzles puzzles.txt
  sudoku verify download.csv.zip")]
pub(super) struct VerifyArgs {
    /// Also count the boards that have the same cells as an earlier one
    #[arg(long)]
    distinct: bool,
    /// Each board must keep the givens of the puzzle in the same place in FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    puzzles: Option<PathBuf>,
    /// The first cell of each board must be this digit
    #[arg(long, value_name = "D", value_parser = number::digit, allow_negative_numbers = true)]
    first: Option<u8>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: NoPartArgs,
}

impl VerifyArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.part.refuse("verify gives one verdict on all its input; run it whole, or on each part's output")?;
        let job = Arc::new(Verify::new(self.first, self.distinct, self.open_puzzles()?));
        let files = self.input.open(&self.run, Needs { solutions: true, ..Needs::default() })?;
        let launch = Launch::new(&self.run, None, "board");
        let totals = launch.records(Arc::clone(&job), files)?;
        let missing = job.count_puzzles_left()?;
        let verdict = launch.finish("verified", totals)?;
        if missing > 0 {
            say(format_args!("sudoku: no board for the last {} of --puzzles", counted(missing, "puzzle")));
        } else if totals.records == 0 {
            say("sudoku: the input has no board");
        }

        let mut report = format!("{} checked, {} wrong", totals.records + missing, totals.count(Flag::Wrong) + missing);
        if self.distinct {
            report += &format!(", {} repeated", totals.count(Flag::Repeated));
        }
        // A reader that has left is no reason to pass wrong boards.
        match writeln!(io::stdout(), "{report}").map_err(|error| Error::io("standard output", &error)) {
            Err(error @ Error::Failed(_)) => Err(error),
            _ if missing > 0 || totals.records == 0 => Ok(Verdict::Faults),
            _ => Ok(verdict),
        }
    }

    fn open_puzzles(&self) -> Result<Option<Input>, Error> {
        let Some(path) = &self.puzzles else { return Ok(None) };
        if path == Path::new("-") && self.input.paths().contains(path) {
            return Err(Error::new("the boards and --puzzles can't both be standard input: name a file for one"));
        }
        let options =
            InputOptions { no_mmap: self.input.no_mmap, backend: self.run.backend, ..InputOptions::default() };
        Ok(Some(Input::open(path, &options)?))
    }
}
