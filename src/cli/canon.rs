//! `sudoku canon`.

use super::Verdict;
use super::launch::Launch;
use super::options::ResultArgs;
use crate::jobs::canon::Canon;
use crate::pipeline::Error;
use clap::Args;
use std::sync::Arc;

#[derive(Args)]
#[command(after_help = "\
The minlex form is the smallest string, with blanks lowest, among all rearrangements and relabellings of a board.
Two boards have the same form exactly when one is the other in disguise.

Examples:
  sudoku canon puzzles.txt
  sudoku canon puzzles.csv --append")]
pub(super) struct CanonArgs {
    #[command(flatten)]
    common: ResultArgs,
}

impl CanonArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let Self { common } = self;
        let (files, sink) = common.open()?;
        let launch = Launch::new(&common.run, Some(sink), "board");
        let totals = launch.records(Arc::new(Canon { layout: common.layout() }), files)?;
        launch.finish("found the minlex forms of", totals)
    }
}
