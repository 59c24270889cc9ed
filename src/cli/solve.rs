//! `sudoku solve`.

use super::Verdict;
use super::launch::Launch;
use super::options::{self, ResultArgs};
use crate::formats::text::Format;
use crate::jobs::solve::{Solve, SolveAll};
use crate::pipeline::Error;
use clap::Args;
use std::sync::Arc;

#[derive(Args, Default)]
#[command(after_help = "\
Examples:
  sudoku solve puzzles.txt -o solutions.txt
  sudoku solve dataset.zip --append -o solved.csv.zst
  sudoku solve --all --limit 50 puzzle.txt")]
pub(super) struct SolveArgs {
    /// Write every solution, with one more empty line between puzzles
    #[arg(long)]
    pub(super) all: bool,
    /// With --all, the most solutions to write for a puzzle; 0 is no limit
    #[arg(long, value_name = "N", default_value = "1000", value_parser = options::limit, requires = "all")]
    #[arg(allow_negative_numbers = true)]
    pub(super) limit: u64,
    #[command(flatten)]
    pub(super) common: ResultArgs,
}

impl SolveArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let Self { all, limit, mut common } = self;
        let (mut files, sink) = common.open()?;
        if sink.is_terminal() && common.output.chosen_format().is_none() && !common.append && files.is_one_record()? {
            common.output.format = Some(Format::Pretty);
        }
        let (launch, layout) = (Launch::new(&common.run, Some(sink), "puzzle"), common.layout());
        let totals = if all {
            launch.records(Arc::new(SolveAll { layout, limit }), files)?
        } else {
            launch.records(Arc::new(Solve { layout }), files)?
        };
        launch.remark_on_limit(&totals, limit);
        launch.finish("solved", totals)
    }
}
