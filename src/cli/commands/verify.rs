//! `sudoku verify`.

use super::help::{Handles, fit_options};
use crate::cli::console::say;
use crate::cli::number::{self, counted, grouped};
use crate::cli::options::{InputArgs, Needs, NoSplitArgs, OutputArgs, RunArgs, SplitArgs};
use crate::cli::outputs::Page;
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::{Error, ErrorKind, Format, InputOptions, Keeping, Rank, Status};
use crate::jobs::verify::{PuzzleFile, Rows, Verify};
use crate::jobs::{Location, Totals};
use crate::{Cancel, RecordReader};
use clap::{Args, ValueHint};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[Format::Grid, Format::Pretty, Format::Npy, Format::Pdf])))]
#[command(mut_arg("column", |column| column.help("The field that holds the board to check (not the puzzle), by name or counted from 1")))]
#[command(mut_group("OutputArgs", |output| output.requires("each")))]
#[command(after_help = "\
Prints `N checked, W wrong`, and names the first faults on standard error. Where a record has a puzzle and a solution, \
the solution is the board, and must keep the givens. Here --column names the board to check, such as a model's answer, \
of which the last whole board counts. Its puzzle is found beside it, also inside a prompt. Of a board in play, the \
cells that hold a wrong digit are named.

Examples:
  sudoku verify --distinct boards.txt
  sudoku verify solutions.txt --puzzles puzzles.txt
  sudoku verify download.csv.zip
  sudoku verify results.csv --column prediction --each -o scores.csv
  sudoku verify predictions.txt --puzzles test.csv --each")]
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
        let (puzzles, side_of_puzzles) = self.open_puzzles()?.unzip();
        let needs = outputs.as_ref().map_or_else(Needs::default, Needs::of);
        let files =
            self.input.open(&self.run, Needs { solutions: true, checks_answers: true, side_of_puzzles, ..needs })?;
        if let Some(side) = side_of_puzzles.filter(|&side| side != files.boards().side()) {
            let (name, boards) = (files.input().name(), files.boards());
            return Err(refusal(format!("{name} has {boards}, but those of --puzzles are {side}×{side}")));
        }
        let job = Verify {
            first: self.first,
            rows: match &outputs {
                Some(outputs) if outputs.layout.shows(Rank::Detail) => Rows::Grades,
                Some(_) => Rows::Statuses,
                None => Rows::None,
            },
            is_named: self.input.column.is_some(),
            is_array: files.input().description().form.contains("NumPy"),
            seen: self.distinct.then(Mutex::default),
            puzzles: puzzles.map(PuzzleFile::new).map(Mutex::new),
        };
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
            Self::explain_mismatch(totals.records, puzzles);
        }
        if !self.each {
            self.print_total(&totals, missing)?;
        }
        Ok(if missing > 0 || totals.records == 0 { Verdict::Faults } else { verdict })
    }

    fn explain_mismatch(boards: u64, puzzles: u64) {
        let (boards, puzzles) = (counted(boards, "record"), grouped(puzzles));
        say(format_args!(
            "sudoku: the input has {boards} and --puzzles has {puzzles}, so boards may have been checked against the \
             wrong puzzles"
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
        let options = InputOptions {
            side: self.input.boards.side()?,
            rules: self.input.boards.rules.clone(),
            no_mmap: self.input.no_mmap,
            backend: self.run.backend,
            ..InputOptions::default()
        };
        let input = Location::of(path)?.open(&options)?;
        let boards = input.description().boards;
        if boards.has_marks {
            return Err(refusal(format!("{}: --puzzles takes givens, not pencil marks", input.name())));
        }
        Ok(Some((RecordReader::of(input, &Cancel::new()), boards.side())))
    }
}
