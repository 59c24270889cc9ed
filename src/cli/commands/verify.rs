//! `sudoku verify`.

use crate::cli::console::say;
use crate::cli::number::{self, counted, grouped};
use crate::cli::options::{InputArgs, Needs, NoSplitArgs, OutputArgs, RunArgs, SplitArgs};
use crate::cli::outputs::Page;
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::{Error, ErrorKind, InputOptions, Keeping, Status};
use crate::jobs::verify::Verify;
use crate::jobs::{Location, Totals};
use crate::{Cancel, RecordReader};
use clap::{Args, ValueHint};
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(mut_arg("column", |column| column.help("The field that holds the board to check (not the puzzle), by name or counted from 1")))]
#[command(mut_group("OutputArgs", |output| output.requires("each")))]
#[command(after_help = "\
Prints `N checked, W wrong`, and names the first faults on standard error. Where a record has a puzzle and a solution, \
the solution is the board, and must keep the givens. Here --column names the board to check, such as a model's \
prediction; the puzzle beside it is found as usual.

Examples:
  sudoku verify --distinct boards.txt
  sudoku verify solutions.txt --puzzles puzzles.txt
  sudoku verify download.csv.zip
  sudoku verify results.csv --column prediction --each -o scores.csv
  sudoku verify predictions.txt --from line --puzzles test.csv --each")]
pub(super) struct VerifyArgs {
    /// Write a result for each record in place of the total: ok, wrong or invalid
    #[arg(long, conflicts_with = "distinct")]
    each: bool,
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
    output: OutputArgs,
    /// With --each, keep each input record, and add the result to its end
    #[arg(long, requires = "each", conflicts_with = "format", help_heading = "Output")]
    append: bool,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    split: NoSplitArgs,
}

impl VerifyArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.split.refuse("verify gives one verdict on all its input; run it whole, or on each part's output")?;
        let inputs: Vec<PathBuf> = self.input.paths().into_iter().chain(self.puzzles.clone()).collect();
        let keeping = if self.append { Keeping::Appending } else { Keeping::Nothing };
        let outputs =
            self.each.then(|| self.output.open(&self.run, SplitArgs::default(), &inputs, keeping)).transpose()?;
        let is_named = self.input.column.is_some();
        let (puzzles, side_of_puzzles) = self.open_puzzles()?.unzip();
        let job = Verify::new(self.first, self.each, self.distinct, is_named, puzzles);
        let needs = outputs.as_ref().map_or_else(Needs::default, Needs::of);
        let files =
            self.input.open(&self.run, Needs { solutions: true, checks_answers: true, side_of_puzzles, ..needs })?;
        let launch = self.run.launch("board", self.input.is_typed());
        let totals = match outputs {
            Some(outputs) => launch.records(&job, files, outputs)?,
            None => launch.read(&job, files)?,
        };
        let (puzzles, warnings) = job.finish_puzzles()?.unwrap_or((totals.records, Vec::new()));
        warnings.iter().for_each(|warning| launch.console.remark(format_args!("--puzzles: warning: {warning}")));
        let (verdict, missing) = (launch.finish("verified", totals), puzzles.saturating_sub(totals.records));
        if missing > 0 {
            say(format_args!("sudoku: no board for the last {} of --puzzles", counted(missing, "puzzle")));
        } else if totals.records == 0 {
            say("sudoku: the input has no board");
        }
        if puzzles != totals.records {
            self.explain_mismatch(totals.records, puzzles);
        }
        if !self.each {
            self.print_total(&totals, missing)?;
        }
        Ok(if missing > 0 || totals.records == 0 { Verdict::Faults } else { verdict })
    }

    fn explain_mismatch(&self, boards: u64, puzzles: u64) {
        let way_out = match self.input.from {
            None if boards < puzzles => ". Empty lines are skipped, unless --from line makes each line a record",
            _ => "",
        };
        let (boards, puzzles) = (counted(boards, "record"), grouped(puzzles));
        say(format_args!(
            "sudoku: the input has {boards} and --puzzles has {puzzles}, so boards may have been checked against the \
             wrong puzzles{way_out}"
        ));
    }

    /// `missing` puzzles have no board.
    fn print_total(&self, totals: &Totals, missing: u64) -> Result<(), Error> {
        let mut total =
            format!("{} checked, {} wrong", totals.records + missing, totals.count(Status::Wrong) + missing);
        if self.distinct {
            total += &format!(", {} repeated", totals.count(Status::Repeated));
        }
        match Page::open(None, &[])?.write((total + "\n").as_bytes()) {
            // A reader that has left is no reason to pass wrong boards.
            Err(error) if error.kind() == ErrorKind::Closed => Ok(()),
            result => result,
        }
    }

    /// The file of `--puzzles`, and the side of its boards.
    fn open_puzzles(&self) -> Result<Option<(RecordReader, usize)>, Error> {
        let Some(path) = &self.puzzles else { return Ok(None) };
        if path == Path::new("-") && self.input.paths().contains(path) {
            return Err(refusal("the boards and --puzzles can't both be standard input: name a file for one"));
        }
        let options =
            InputOptions { no_mmap: self.input.no_mmap, backend: self.run.backend, ..InputOptions::default() };
        let input = Location::of(path)?.open(&options)?;
        let side = input.description().boards.side();
        Ok(Some((RecordReader::of(input, &Cancel::new()), side)))
    }
}
