//! `sudoku filter`.

use super::help::{Handles, fit_options};
use crate::cli::console::say;
use crate::cli::number::{self, counted, grouped};
use crate::cli::options::{Boards, CopyArgs, SeedArgs, SplitArgs};
use crate::cli::outputs::Outputs;
use crate::cli::range;
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::Error;
use crate::jobs::filter::Select;
use crate::jobs::take::Draw;
use crate::jobs::{Files, Location, RecordJob};
use crate::{Filter, Level, Technique};
use clap::{ArgGroup, Args};
use std::ops::RangeInclusive;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[])))]
#[command(mut_arg("seed", |seed| seed.requires("drawn")), group = ArgGroup::new("drawn").args(["sample", "take"]).multiple(true))]
#[command(after_help = "\
A record is kept if it meets every condition. In a range, either end may be left out.

Examples:
  sudoku filter puzzles.csv --unique --clues 22-28 -o clean.csv
  sudoku filter puzzles.txt --level intermediate,expert --score -6
  sudoku filter puzzles.txt --se 3-4.5 --minimal --take 500 --seed 1
  sudoku filter all.txt --sample 0.1 --seed 1 -o tenth.txt

For a training set and a test set, use `sudoku split`.")]
pub(super) struct FilterArgs {
    /// Keep puzzles with exactly one solution
    #[arg(long)]
    unique: bool,
    /// Keep puzzles with at least one solution
    #[arg(long)]
    solvable: bool,
    /// Keep unique puzzles that have no clue to spare
    #[arg(long)]
    minimal: bool,
    /// Keep puzzles with this many givens
    #[arg(long, value_name = "A-B", value_parser = range::clues_of_any_side, allow_negative_numbers = true)]
    clues: Option<RangeInclusive<usize>>,
    /// Keep unique puzzles of these levels: simple, easy, intermediate, expert
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    level: Vec<Level>,
    /// Keep unique puzzles whose score, as `rate` gives it, is in this range
    #[arg(long, value_name = "A-B", value_parser = range::scores, allow_negative_numbers = true)]
    score: Option<RangeInclusive<f64>>,
    /// Keep unique puzzles whose Sudoku Explainer rating is in this range
    #[arg(long, value_name = "A-B", value_parser = range::ratings, allow_negative_numbers = true)]
    se: Option<RangeInclusive<f64>>,
    /// Keep unique puzzles whose Sudoku Explainer rating is set by one of these techniques, such as x-wing
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    technique: Vec<Technique>,
    /// Keep unique puzzles whose depth of trial and error is in this range; the hardest known have 3
    #[arg(long, value_name = "A-B", value_parser = range::depths, allow_negative_numbers = true)]
    te: Option<RangeInclusive<u8>>,
    /// Keep about this share, from 0 to 1; all disguises of a puzzle stay or go together
    #[arg(long, value_name = "SHARE", value_parser = range::share, allow_negative_numbers = true)]
    sample: Option<f64>,
    /// Keep exactly N of the records that pass, chosen as --sample chooses
    #[arg(long, value_name = "N", value_parser = number::positive::<u64>, allow_negative_numbers = true)]
    take: Option<u64>,
    #[command(flatten)]
    seed: SeedArgs,
    /// Keep the records that would be dropped, and drop the others; not with --sample or --take
    #[arg(long)]
    invert: bool,
    #[command(flatten)]
    common: CopyArgs,
    #[command(flatten)]
    split: SplitArgs,
}

impl FilterArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let is_drawn = self.sample.is_some() || self.take.is_some();
        if is_drawn && self.invert {
            return Err(refusal(
                "--invert with --sample or --take would leave shared solutions and near copies on both sides: \
                 use `sudoku split FILE --test-size N --train PATH --test PATH`",
            ));
        }
        if self.take.is_some() {
            self.split.refuse("--take has to see every record. Take them first, then split with `sudoku convert`")?;
        }
        let conditions = self.conditions();
        if conditions.highest_se().is_none() {
            return Err(refusal(match self.technique[..] {
                [] => "no rating lies in that range of --se: they go in tenths, from 0 to about 12",
                _ if self.se.is_some() => "none of those techniques sets a rating in that range of --se",
                _ => "that technique never sets a rating, since a cheaper one always applies too",
            }));
        }
        let outputs = self.common.open_output(self.split, &[])?;
        let seed = if is_drawn { self.seed.get_or_draw(self.split.part)? } else { 0 };
        let filter = match self.sample {
            Some(share) => conditions.sample(share, seed),
            None => conditions,
        };
        if let Some(count) = self.take {
            return self.take(filter, count, seed, outputs);
        }
        let (files, copying) = self.common.open_input(&outputs, Boards::Unchanged)?;
        self.write(&Select { copying, filter: if self.invert { filter.invert() } else { filter } }, files, outputs)
    }

    fn take(&self, filter: Filter, count: u64, seed: u64, outputs: Outputs) -> Result<Verdict, Error> {
        let locations = self.common.input.locations(&self.common.run)?;
        let locations = locations.into_iter().map(Location::made_repeatable).collect::<Result<Vec<_>, _>>()?;
        let open = || self.common.open_input_at(&locations, &outputs, Boards::Unchanged);
        let (files, copying) = open()?;
        let draw = Draw::new(copying, filter, count, seed);
        self.common.launch().read(&draw, files)?;
        let take = draw.into_second_pass();
        let verdict = self.write(&take, open()?.0, outputs)?;
        take.check_unchanged()?;
        if take.winners() < count {
            let (count, passed) = (grouped(count), counted(take.winners(), "record"));
            say(format_args!("sudoku: --take asks for {count}, but only {passed} passed"));
            return Ok(Verdict::Faults);
        }
        Ok(verdict)
    }

    fn write(&self, job: &impl RecordJob, files: Files, outputs: Outputs) -> Result<Verdict, Error> {
        let boards = files.boards();
        if self.clues.as_ref().is_some_and(|clues| *clues.start() > boards.rules.cells()) {
            return Err(refusal(format_args!("--clues: {boards} have only {} cells", boards.rules.cells())));
        }
        let launch = self.common.launch();
        let totals = launch.records(job, files, outputs)?;
        let kept = totals.records - totals.reported() - totals.dropped;
        Ok(launch.finish(&format!("kept {} after filtering", grouped(kept)), totals))
    }

    /// All that is asked of a puzzle itself.
    fn conditions(&self) -> Filter {
        let mut filter = Filter::new();
        if self.unique {
            filter = filter.unique();
        }
        if self.solvable {
            filter = filter.solvable();
        }
        if self.minimal {
            filter = filter.minimal();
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
        if let Some(se) = &self.se {
            filter = filter.se(se.clone());
        }
        if let Some(te) = &self.te {
            filter = filter.te(te.clone());
        }
        if !self.technique.is_empty() {
            filter = filter.techniques(self.technique.iter().copied());
        }
        filter
    }
}
