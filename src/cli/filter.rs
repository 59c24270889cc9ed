//! `sudoku filter`.

use super::copies::{Boards, CopyArgs};
use super::launch::Launch;
use super::number::grouped;
use super::options::{PartArgs, SeedArgs};
use super::{Verdict, range};
use crate::jobs::filter::Select;
use crate::pipeline::Error;
use crate::{Filter, Level};
use clap::Args;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.requires("sample")))]
#[command(after_help = "\
A record is kept if it meets every condition. In a range, either end may be left out.

Examples:
  sudoku filter puzzles.csv --unique --clues 22-28 -o clean.csv
  sudoku filter puzzles.txt --level intermediate,expert --score -6
  sudoku filter all.txt --sample 0.1 --seed 1 -o test.txt
  sudoku filter all.txt --sample 0.1 --seed 1 --invert -o train.txt")]
pub(super) struct FilterArgs {
    /// Keep puzzles with exactly one solution
    #[arg(long)]
    unique: bool,
    /// Keep puzzles with at least one solution
    #[arg(long)]
    solvable: bool,
    /// Keep puzzles with this many givens
    #[arg(long, value_name = "A-B", value_parser = range::clues, allow_negative_numbers = true)]
    clues: Option<RangeInclusive<usize>>,
    /// Keep unique puzzles of these levels: simple, easy, intermediate, expert
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    level: Vec<Level>,
    /// Keep unique puzzles whose score, as `rate` gives it, is in this range
    #[arg(long, value_name = "A-B", value_parser = range::scores, allow_negative_numbers = true)]
    score: Option<RangeInclusive<f64>>,
    /// Keep about this share, from 0 to 1; all disguises of a puzzle stay or go together
    #[arg(long, value_name = "SHARE", value_parser = range::share, allow_negative_numbers = true)]
    sample: Option<f64>,
    #[command(flatten)]
    seed: SeedArgs,
    /// Keep the records that would be dropped, and drop the others
    #[arg(long)]
    invert: bool,
    #[command(flatten)]
    common: CopyArgs,
    #[command(flatten)]
    part: PartArgs,
}

impl FilterArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let (common, part) = (&self.common, self.part.part);
        common.refuse_grids_in(part)?;
        let filter = self.filter()?;
        let sink = common.output.open(&common.input.paths())?;
        let (files, layout) = common.open_input(part, Boards::Unchanged)?;
        let launch = Launch::new(&common.run, Some(sink), "record");
        let totals = launch.records(Arc::new(Select { layout, filter, backend: common.run.backend }), files)?;
        let kept = totals.records - totals.flagged() - totals.dropped;
        launch.finish(&format!("kept {} after filtering", grouped(kept)), totals)
    }

    fn filter(&self) -> Result<Filter, Error> {
        let mut filter = Filter::new();
        if self.unique {
            filter = filter.unique();
        }
        if self.solvable {
            filter = filter.solvable();
        }
        if let Some(clues) = &self.clues {
            filter = filter.clues(clues.clone());
        }
        if !self.level.is_empty() {
            filter = filter.levels(self.level.iter().copied());
        }
        if let Some(score) = &self.score {
            filter = filter.score(score.clone());
        }
        if let Some(share) = self.sample {
            filter = filter.sample(share, self.seed.get_or_draw(self.part.part)?);
        }
        Ok(if self.invert { filter.invert() } else { filter })
    }
}
