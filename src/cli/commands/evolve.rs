//! `sudoku evolve`.

use super::help::{Handles, fit_options};
use crate::cli::number::{self, counted, grouped};
use crate::cli::options::{InputArgs, Needs, NoSplitArgs, OutputArgs, RunArgs, SeedArgs, SplitArgs};
use crate::cli::verdict::Verdict;
use crate::cli::{console, duration, range};
use crate::formats::{Error, Keeping};
use crate::jobs::evolve::{Evolve, ReadStarts};
use crate::{Board, EvolveOptions, Evolver};
use clap::{ArgGroup, Args};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

#[derive(Args)]
#[command(mut_args(fit_options(Handles::Classic, &[])))]
#[command(group(ArgGroup::new("aim").required(true).args(["se", "clues"])))]
#[command(mut_arg("files", |files| files.help("Puzzles to climb from; - is standard input [default: random ones]")))]
#[command(mut_arg("seed", |seed| seed.help("Within a release, the same seed gives the same records [default: drawn and printed]")))]
#[command(after_help = "\
The puzzles are minimal, and no two are alike in any disguise. They are no uniform sample: those of a family are near \
copies of each other, which `sudoku split` keeps together by the field `family` of csv, jsonl and parquet.

Examples:
  sudoku evolve -n 1000 --se 9.5- --seed 1 -o hard.csv
  sudoku evolve -n 100 --clues 19 --per-family 10 --time 5m
  sudoku evolve hard.csv -n 100 --se 10.5- --time 1h -o harder.csv")]
pub(super) struct EvolveArgs {
    /// How many, as in 1000 or 1k
    #[arg(short = 'n', value_name = "N", value_parser = number::positive::<u64>, allow_negative_numbers = true)]
    count: u64,
    /// Breed puzzles with a Sudoku Explainer rating in this range, as in 9.5-
    #[arg(long, value_name = "A-B", value_parser = range::ratings, allow_hyphen_values = true)]
    se: Option<RangeInclusive<f64>>,
    /// Breed puzzles with this many clues, as in 19 or 17-20
    #[arg(long, value_name = "A-B", value_parser = range::clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,
    /// Take at most this many from each family [default: from random puzzles, a tenth of N]
    #[arg(long, value_name = "K", value_parser = number::positive::<u64>, allow_negative_numbers = true)]
    per_family: Option<u64>,
    /// Stop after this long, as in 90s, 5m or 1h30m, and keep what has been found
    #[arg(long, value_name = "DURATION", value_parser = duration::parse, allow_negative_numbers = true)]
    time: Option<Duration>,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    split: NoSplitArgs,
}

impl EvolveArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.split.refuse(
            "each bred puzzle depends on those before it. Give each process its own --seed, \
             and join the results with `sudoku dedup`",
        )?;
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let by_rating = self.se.clone().map(EvolveOptions::se);
        let mut options = by_rating.or(self.clues.clone().map(EvolveOptions::clues)).expect("one of them is required");
        if let Some(cap) = self.per_family {
            options = options.per_family(cap);
        }
        options.check(self.count)?;
        let outputs = self.output.open(&self.run, SplitArgs::default(), &self.input.files, Keeping::Nothing)?;
        let mut verdict = Verdict::Done;
        if !self.input.files.is_empty() {
            let starts;
            (starts, verdict) = self.read_starts()?;
            options = options.starting_from(starts);
        }
        let evolver = Evolver::new(self.seed.get_or_draw(None)?, &options)?.with_backend(self.run.backend);
        drop(options);
        evolver.check(self.count)?;

        let launch = self.run.launch("puzzle", false).ending_at(deadline);
        let job = Evolve { evolver, show_best: &|best| launch.console.set_aside(format!("best {best}")) };
        let totals = launch.indices(&job, 0..self.count.into(), outputs)?;
        if totals.records < self.count {
            let (missing, wanted) = (grouped(self.count - totals.records), counted(self.count, "puzzle"));
            let best = job.evolver.best().map(|best| format!("; the best met had {best}")).unwrap_or_default();
            console::say(format_args!("sudoku: --time is up, with {missing} of {wanted} missing{best}"));
            verdict = Verdict::Faults;
        }
        Ok(verdict.max(launch.finish("bred", totals)))
    }

    fn read_starts(&self) -> Result<(Vec<Board>, Verdict), Error> {
        let (job, launch) = (ReadStarts::default(), self.run.launch("puzzle", self.input.is_typed()));
        let totals = launch.read(&job, self.input.open(&self.run, Needs::default())?)?;
        Ok((job.into_puzzles(), launch.finish("loaded", totals)))
    }
}
