//! `sudoku dedup`.

use crate::cli::number::{counted, grouped};
use crate::cli::options::{Boards, CopyArgs, InputArgs, Needs, NoSplitArgs, SplitArgs};
use crate::cli::verdict::{Verdict, refusal};
use crate::dataset::{FingerprintSet, Likeness};
use crate::formats::Error;
use crate::jobs::dedup::{Exclude, KeepFirst};
use clap::{Args, ValueEnum, ValueHint};
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku dedup a.txt b.txt -o distinct.txt
  sudoku dedup test.csv --against train.csv -o unseen.csv
  sudoku dedup test.csv --by solution --against train.csv -o unseen.csv")]
pub(super) struct DedupArgs {
    /// Count only identical boards as the same, not disguises
    #[arg(long)]
    exact: bool,
    /// What is compared
    #[arg(long, value_name = "WHAT", default_value = "puzzle")]
    by: Compared,
    /// Also drop whatever is the same as a record of this file; may be given several times
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Vec<PathBuf>,
    #[command(flatten)]
    common: CopyArgs,
    #[command(flatten)]
    split: NoSplitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Compared {
    /// The puzzles themselves
    Puzzle,
    /// Their solutions, which are found anew; a puzzle without exactly one is dropped and reported
    Solution,
}

impl DedupArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.split.refuse(
            "dedup has to see every record. Run it whole, or first split the file with `sudoku filter --sample`, \
             which keeps all copies of a puzzle together",
        )?;
        let (common, paths) = (&self.common, self.common.input.paths());
        if [&paths, &self.against].iter().all(|paths| paths.iter().any(|path| path == Path::new("-"))) {
            return Err(refusal("standard input can't be both the input and --against: name a file for one of them"));
        }
        let outputs = common.open_output(SplitArgs::default(), &self.against)?;
        let (files, copying) = common.open_input(&outputs, Boards::Unchanged)?;
        let likeness = Likeness { exact: self.exact, by_solution: self.by == Compared::Solution };
        let (excluded, verdict) = self.read_against(likeness)?;

        let (job, launch) = (KeepFirst::new(copying, likeness, excluded), common.launch());
        let totals = launch.records(&job, files, outputs)?;
        let mut report = format!("dropped {} of {}", grouped(totals.dropped), counted(totals.records, "record"));
        if !self.against.is_empty() {
            let (found, repeated) = (job.excluded_records(), totals.dropped - job.excluded_records());
            report += &format!(": {} found in --against, {} repeated", grouped(found), grouped(repeated));
        }
        launch.console.remark(report);
        Ok(verdict.max(launch.finish("deduplicated", totals)))
    }

    fn read_against(&self, likeness: Likeness) -> Result<(FingerprintSet, Verdict), Error> {
        if self.against.is_empty() {
            return Ok((FingerprintSet::default(), Verdict::Done));
        }
        let (job, run) = (Exclude::new(likeness), &self.common.run);
        let input = InputArgs { files: self.against.clone(), from: None, ..self.common.input.clone() };
        let launch = run.launch("record", input.is_typed());
        let totals = launch.read(&job, input.open(run, Needs::default())?)?;
        Ok((job.into_set(), launch.finish("loaded", totals)))
    }
}
