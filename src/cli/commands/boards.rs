//! `sudoku generate boards`.

use super::help::{Handles, fit_options};
use crate::cli::number;
use crate::cli::options::{OutputArgs, RangeArgs, RulesArgs, RunArgs, SeedArgs, SplitArgs};
use crate::cli::outputs::Outputs;
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::{Error, Format, Keeping};
use crate::generate::shift;
use crate::jobs::IndexJob;
use crate::jobs::boards::{GenerateBoards, RelabelShiftBoards};
use crate::jobs::grids::GenerateGridBoards;
use crate::{BoardFamily, GridFamily, Rules};
use clap::{Args, ValueEnum};
use std::ops::Range;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyOutput, &[Format::Pdf])))]
#[command(mut_arg("blank", |blank| blank.hide(true)), after_help = "\
Examples:
  sudoku generate boards -n 10M --seed 1 -o boards.txt
  sudoku generate boards -n 10M --seed 1 --start 10M -o more.txt.zst
  sudoku generate boards -n 1M --family shift --format grid
  sudoku generate boards -n 288 --seed 1 --size 4")]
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
    rules: RulesArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    split: SplitArgs,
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
        Self {
            range,
            seed: SeedArgs::default(),
            family: Family::Shift,
            first,
            rules: RulesArgs::default(),
            output,
            run,
            split: SplitArgs::default(),
        }
    }

    pub(super) fn run(self) -> Result<Verdict, Error> {
        let rules = self.rules.to_generate()?;
        match self.family {
            _ if !rules.is_classic_9x9() => self.run_under(&rules),
            Family::Uniform => self.run_uniform(),
            Family::Shift => self.run_shift(),
        }
    }

    fn run_under(&self, rules: &Rules) -> Result<Verdict, Error> {
        let name = format!("{0}×{0} boards under the rules `{rules}`", rules.side());
        if self.family == Family::Shift || self.first.is_some() {
            return Err(refusal(format_args!("--first and --family shift are only for classic 9×9, not for {name}")));
        }
        let family = GridFamily::new(rules, self.seed.get_or_draw(self.split.part)?)?.with_backend(self.run.backend);
        let indices = self.range.within(family.total(), "there are").map_err(|why| refusal(format!("{why} {name}")))?;
        self.generate(&GenerateGridBoards(family), indices, self.open()?)
    }

    fn run_uniform(&self) -> Result<Verdict, Error> {
        let family = |seed| {
            let all = BoardFamily::uniform(seed).with_backend(self.run.backend);
            self.first.and_then(|digit| all.with_first(digit)).unwrap_or(all)
        };
        let indices = self.range.within(family(0).total(), "there are").map_err(|why| match self.first {
            Some(digit) => refusal(format_args!("{why} grids that start with {digit}")),
            None => refusal(format_args!("{why} grids")),
        })?;
        let (family, outputs) = (family(self.seed.get_or_draw(self.split.part)?), self.open()?);
        self.generate(&GenerateBoards::new(family, &outputs.layout)?, indices, outputs)
    }

    fn run_shift(&self) -> Result<Verdict, Error> {
        if self.seed.seed.is_some() {
            return Err(refusal("the shift family takes no --seed: use --start or --first for other boards"));
        }
        let first = self.first.unwrap_or(shift::DEFAULT_FIRST);
        let indices = self.range.within(shift::TOTAL.into(), "the shift family holds").map_err(|why| {
            let command = format!("sudoku generate boards -n {} --first {first} -f grid -o FILE", self.range.count);
            refusal(format_args!("{why} boards; for more, use the uniform family: `{command}`"))
        })?;
        let outputs = self.open()?;
        if let Some(job) = RelabelShiftBoards::new(first, &outputs.layout)? {
            return self.generate(&job, indices, outputs);
        }
        let family = BoardFamily::shift().with_first(first).expect("it is a digit").with_backend(self.run.backend);
        self.generate(&GenerateBoards::new(family, &outputs.layout)?, indices, outputs)
    }

    fn open(&self) -> Result<Outputs, Error> {
        self.output.open(&self.run, self.split, &[], Keeping::Nothing)
    }

    fn generate(&self, job: &impl IndexJob, indices: Range<u128>, outputs: Outputs) -> Result<Verdict, Error> {
        let launch = self.run.launch("board", false);
        Ok(launch.finish("generated", launch.indices(job, indices, outputs)?))
    }
}
