//! `sudoku generate boards`.

use super::Verdict;
use super::generate::RangeArgs;
use super::launch::Launch;
use super::number;
use super::options::{OutputArgs, PartArgs, RunArgs, SeedArgs};
use crate::BoardFamily;
use crate::jobs::boards::GenerateBoards;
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
        let indices = self.indices()?;
        let seed = match (self.family, self.seed.seed) {
            (Family::Uniform, _) => self.seed.get_or_draw(self.part.part)?,
            (Family::Shift, None) => 0,
            (Family::Shift, Some(_)) => {
                return Err(Error::new("the shift family takes no --seed: use --start or --first for other boards"));
            }
        };
        let job = GenerateBoards { family: self.boards(seed), writer: self.output.writer(&self.run, false) };
        let launch = Launch::new(&self.run, Some(self.output.open(&[])?), "board");
        let totals = launch.indices(job, indices, self.part.part)?;
        launch.finish("generated", totals)
    }

    fn boards(&self, seed: u64) -> BoardFamily {
        let family = match self.family {
            Family::Uniform => BoardFamily::uniform(seed),
            Family::Shift => BoardFamily::shift(),
        };
        self.first.and_then(|digit| family.with_first(digit)).unwrap_or(family).with_backend(self.run.backend)
    }

    fn indices(&self) -> Result<Range<u128>, Error> {
        let total = self.boards(0).total();
        match self.family {
            Family::Uniform if self.first.is_some() => self.range.within(total, "the grids with one first digit are"),
            Family::Uniform => self.range.within(total, "all the grids there are come to"),
            Family::Shift => self.range.within(total, "the shift family holds").map_err(|refusal| {
                let (count, first) = (self.range.count, self.first.unwrap_or(4));
                format!("{refusal} boards; for more, use `sudoku generate boards -n {count} --first {first} -f grid -o FILE`")
            }),
        }
        .map_err(Error::new)
    }
}
