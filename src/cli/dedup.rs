//! `sudoku dedup`.

use super::Verdict;
use super::copies::{Boards, CopyArgs};
use super::launch::Launch;
use super::number::{counted, grouped};
use super::options::{InputArgs, Needs, NoPartArgs};
use crate::dataset::{FingerprintSet, Likeness};
use crate::jobs::dedup::{Exclude, KeepFirst};
use crate::pipeline::Error;
use clap::{Args, ValueHint};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku dedup a.txt b.txt -o distinct.txt
  sudoku dedup test.csv --against train.csv -o unseen.csv")]
pub(super) struct DedupArgs {
    /// Count only identical boards as the same, not disguises
    #[arg(long)]
    exact: bool,
    /// Also drop whatever is the same as a record of this file; may be given several times
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Vec<PathBuf>,
    #[command(flatten)]
    common: CopyArgs,
    #[command(flatten)]
    part: NoPartArgs,
}

impl DedupArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.part.refuse(
            "dedup has to see every record. Run it whole, or first split the file with `sudoku filter --sample`, \
             which keeps all copies of a puzzle together",
        )?;
        let (common, paths) = (&self.common, self.common.input.paths());
        if [&paths, &self.against].iter().all(|paths| paths.iter().any(|path| path == Path::new("-"))) {
            return Err(Error::new(
                "standard input can't be both the input and --against: name a file for one of them",
            ));
        }
        let sink = common.output.open(&[paths.as_slice(), &self.against].concat())?;
        let (files, layout) = common.open_input(None, Boards::Unchanged)?;
        let likeness = Likeness { exact: self.exact, by_solution: false };
        let (excluded, verdict) = self.read_against(likeness)?;

        let job = Arc::new(KeepFirst::new(layout, likeness, excluded));
        let launch = Launch::new(&common.run, Some(sink), "record");
        let totals = launch.records(Arc::clone(&job), files)?;
        let mut report = format!("dropped {} of {}", grouped(totals.dropped), counted(totals.records, "record"));
        if !self.against.is_empty() {
            let (found, repeated) = (job.excluded_records(), totals.dropped - job.excluded_records());
            report += &format!(": {} found in --against, {} repeated", grouped(found), grouped(repeated));
        }
        launch.remark(report);
        let own_verdict = launch.finish("deduplicated", totals)?;
        Ok(if verdict == Verdict::Done { own_verdict } else { verdict })
    }

    fn read_against(&self, likeness: Likeness) -> Result<(FingerprintSet, Verdict), Error> {
        if self.against.is_empty() {
            return Ok((FingerprintSet::default(), Verdict::Done));
        }
        let (job, run) = (Arc::new(Exclude::new(likeness)), &self.common.run);
        let input = InputArgs { files: self.against.clone(), ..self.common.input.clone() };
        let launch = Launch::new(run, None, "record");
        let totals = launch.records(Arc::clone(&job), input.open(run, Needs::default())?)?;
        Ok((job.take_set(), launch.finish("loaded", totals)?))
    }
}
