//! `sudoku augment`.

use super::help::{Handles, fit_options};
use crate::cli::number;
use crate::cli::options::{Boards, CopyArgs, SeedArgs, SplitArgs};
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Keeping};
use crate::jobs::augment::Disguise;
use crate::jobs::contradictions::refuse_contradictions;
use clap::Args;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[])))]
#[command(after_help = "\
A solution beside the puzzle is changed to match. A field that a disguise would contradict, such as a prompt, is refused.
The symmetries depend only on the seed and the puzzle's cells.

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
    split: SplitArgs,
}

impl AugmentArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let Self { times, seed, keep, common, split } = self;
        let outputs = common.open_output(split, &[])?;
        let seed = seed.get_or_draw(split.part)?;
        let (mut files, copying) = common.open_input(&outputs, Boards::Changed)?;
        let keeps_fields = outputs.layout.keeping != Keeping::Nothing;
        if keeps_fields {
            files.check_first(refuse_contradictions)?;
        }
        let (job, launch) = (Disguise { copying, times, seed, keeps_original: keep, keeps_fields }, common.launch());
        let totals = launch.records(&job, files, outputs)?;
        Ok(launch.finish("augmented", totals))
    }
}
