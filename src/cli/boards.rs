//! `sudoku generate boards`.

use super::Verdict;
use super::generate::RangeArgs;
use super::launch::Launch;
use super::number;
use super::options::{OutputArgs, PartArgs, RunArgs, SeedArgs};
use crate::BoardFamily;
use crate::generate::shift;
use crate::jobs::IndexJob;
use crate::jobs::boards::{GenerateBoards, GenerateShiftBoards};
use crate::pipeline::Error;
use clap::{Args, ValueEnum};
use std::ops::Range;

#[derive(Args)]
#[command(mut_arg("blank", |blank| blank.hide(true)), after_help = "\
Examples:
  sudoku generate boards -n 10M --seed 1 -o boards.txt
  sudoku generate boards -n 10M --seed 1 --start 10M -o more.txt.zst
  sudoku generate boards -n 1M --family shift --format grid")]
pub(super) struct BoardsArgs {
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    seed: SeedArgs,
    /// Which boards
    #[arg(long, value_name = "NAME", default_value = "uniform")]
    family: Family,
    /// The digit in every first cell [default: any; 4 in the shift family]
    #[arg(long, value_name = "D", value_parser = number::digit, allow_negative_numbers = true)]
    first: Option<u8>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: PartArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Family {
    /// Drawn evenly from all grids
    Uniform,
    /// Rotations of the first row: the fastest, but all one grid in disguise
    Shift,
}

impl BoardsArgs {
    /// What `sudoku -c` stands for.
    pub(super) fn classic(count: u128, first: Option<u8>, output: OutputArgs, run: RunArgs) -> Self {
        let range = RangeArgs { count, start: 0 };
        Self { range, seed: SeedArgs::default(), family: Family::Shift, first, output, run, part: PartArgs::default() }
    }

    pub(super) fn run(self) -> Result<Verdict, Error> {
        match self.family {
            Family::Uniform => self.run_uniform(),
            Family::Shift => self.run_shift(),
        }
    }

    fn run_uniform(&self) -> Result<Verdict, Error> {
        let family = |seed| {
            let all = BoardFamily::uniform(seed).with_backend(self.run.backend);
            self.first.and_then(|digit| all.with_first(digit)).unwrap_or(all)
        };
        let indices = self.range.within(family(0).total(), "there are").map_err(|refusal| match self.first {
            Some(digit) => Error::new(format_args!("{refusal} grids that start with {digit}")),
            None => Error::new(format_args!("{refusal} grids")),
        })?;
        let family = family(self.seed.get_or_draw(self.part.part)?);
        self.generate(GenerateBoards { family, writer: self.output.writer(&self.run, false) }, indices)
    }

    fn run_shift(&self) -> Result<Verdict, Error> {
        if self.seed.seed.is_some() {
            return Err(Error::new("the shift family takes no --seed: use --start or --first for other boards"));
        }
        let first = self.first.unwrap_or(shift::DEFAULT_FIRST);
        let indices = self.range.within(shift::TOTAL.into(), "the shift family holds").map_err(|refusal| {
            let command = format!("sudoku generate boards -n {} --first {first} -f grid -o FILE", self.range.count);
            Error::new(format_args!("{refusal} boards; for more, use the uniform family: `{command}`"))
        })?;
        self.generate(GenerateShiftBoards::new(first, self.output.writer(&self.run, false), self.run.backend), indices)
    }

    fn generate(&self, job: impl IndexJob, indices: Range<u128>) -> Result<Verdict, Error> {
        let launch = Launch::new(&self.run, Some(self.output.open(&[])?), "board");
        let totals = launch.indices(job, indices, self.part.part)?;
        launch.finish("generated", totals)
    }
}
