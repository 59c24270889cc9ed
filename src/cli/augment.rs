//! `sudoku augment`.

use super::copies::{Boards, CopyArgs};
use super::launch::Launch;
use super::options::{PartArgs, SeedArgs};
use super::{Verdict, number};
use crate::jobs::augment::Augment;
use crate::pipeline::Error;
use clap::Args;
use std::sync::Arc;

#[derive(Args)]
#[command(after_help = "\
A solution beside the puzzle is changed to match. The symmetries depend only on the seed and the puzzle's cells.

Examples:
  sudoku augment train.csv -n 100 --seed 1 -o augmented.csv
  sudoku augment puzzles.txt -n 9 --seed 1 --keep")]
pub(super) struct AugmentArgs {
    /// How many disguises of each record to write
    #[arg(short = 'n', value_name = "K", value_parser = number::positive::<u64>, allow_negative_numbers = true)]
    times: u64,
    #[command(flatten)]
    seed: SeedArgs,
    /// Write the original too, before its disguises
    #[arg(long)]
    keep: bool,
    #[command(flatten)]
    common: CopyArgs,
    #[command(flatten)]
    part: PartArgs,
}

impl AugmentArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let Self { times, seed, keep, common, part: PartArgs { part } } = self;
        common.refuse_grids_in(part)?;
        let seed = seed.get_or_draw(part)?;
        let sink = common.output.open(&common.input.paths())?;
        let (files, layout) = common.open_input(part, Boards::Changed)?;
        let launch = Launch::new(&common.run, Some(sink), "record");
        let totals = launch.records(Arc::new(Augment { layout, times, seed, keeps_original: keep }), files)?;
        launch.finish("augmented", totals)
    }
}
