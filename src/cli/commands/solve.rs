//! `sudoku solve`.

use super::help::{Handles, fit_options};
use crate::cli::number::{self, counted};
use crate::cli::options::{Limit, ResultArgs};
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Format};
use crate::jobs::solve::{Solve, SolveAll};
use clap::Args;

#[derive(Args, Default)]
#[command(mut_args(fit_options(Handles::AnyInput, &[Format::Pdf])))]
#[command(after_help = "\
Examples:
  sudoku solve puzzles.txt -o solutions.txt
  sudoku solve dataset.zip --append -o solved.csv.zst
  sudoku solve --all --limit 50 puzzle.txt")]
pub(super) struct SolveArgs {
    /// Write every solution, with one more empty line between puzzles
    #[arg(long)]
    pub(super) all: bool,
    /// With --all, the most solutions to write for a puzzle; 0 is no limit [default: 1k, and reaching that is a fault]
    #[arg(long, value_name = "N", value_parser = number::whole::<u64>, requires = "all")]
    #[arg(allow_negative_numbers = true)]
    pub(super) limit: Option<u64>,
    #[command(flatten)]
    pub(super) common: ResultArgs,
}

impl SolveArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let Self { all, limit, common } = self;
        let (mut files, mut outputs) = common.open()?;
        let is_typed = common.input.is_typed();
        let is_left_to_us = common.output.chosen_format().is_none() && !common.append;
        if outputs.is_terminal() && is_left_to_us && (is_typed || files.is_one_record()?) {
            outputs.layout.style.format = Format::Pretty;
        }
        let launch = common.launch("puzzle");
        if all {
            let limit = Limit::new(limit, 1000);
            outputs.layout.has_lists = true;
            let totals = launch.records(&SolveAll::new(&outputs.layout, limit.solutions), files, outputs)?;
            return Ok(limit.report(&launch, &totals).max(launch.finish("solved", totals)));
        }
        // Looking for second solutions would slow a large job down.
        let job = Solve::new(&outputs.layout, common.run.is_watched() && (is_typed || files.are_small()));
        let totals = launch.records(&job, files, outputs)?;
        if let several @ 1.. = job.unremarked_several() {
            let (puzzles, has) = (counted(several, "puzzle"), if several == 1 { "has" } else { "have" });
            launch.console.remark(format_args!("{puzzles} {has} several solutions: `sudoku solve --all` lists them"));
        }
        Ok(launch.finish("solved", totals))
    }
}
