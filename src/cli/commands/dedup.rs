//! `sudoku dedup`.

use super::help::{Handles, fit_options};
use crate::cli::number::{counted, grouped};
use crate::cli::options::{Boards, CopyArgs, InputArgs, Needs, NoSplitArgs, SplitArgs};
use crate::cli::verdict::{Verdict, refusal};
use crate::dataset::{Compared, FingerprintSet, Likeness};
use crate::formats::{Column, Error};
use crate::jobs::Files;
use crate::jobs::dedup::{Exclude, KeepFirst};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueEnum, ValueHint, value_parser};
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[])))]
#[command(after_help = "\
Examples:
  sudoku dedup a.txt b.txt -o distinct.txt
  sudoku dedup all.csv --by solution -o one-for-each-grid.csv
  sudoku dedup test.csv --against train-*.parquet -o unseen.csv")]
pub(super) struct DedupArgs {
    /// Compare only the cells as they are, not disguises; other sizes and rules need it
    #[arg(long)]
    exact: bool,
    /// What is compared [default: puzzle within the input; solution with --against, unless --exact]
    #[arg(long, value_name = "WHAT")]
    by: Option<By>,
    #[command(flatten)]
    against: Against,
    /// The field that holds the puzzle in the files of --against, where the guess is wrong
    #[arg(long, value_name = "NAME|N", requires = "against")]
    against_column: Option<Column>,
    #[command(flatten)]
    common: CopyArgs,
    #[command(flatten)]
    split: NoSplitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum By {
    /// The puzzles themselves
    Puzzle,
    /// Their solutions, which are found anew; an input puzzle without exactly one is dropped and reported
    Solution,
}

/// The files that follow each `--against`. The derived parser would join the lists.
struct Against(Vec<Vec<PathBuf>>);

impl Args for Against {
    fn augment_args(command: Command) -> Command {
        let files = Arg::new("against").long("against").value_name("FILE").value_hint(ValueHint::FilePath);
        let help = "Also drop whatever shares its puzzle or its solution with a record of these files";
        command.arg(files.num_args(1..).action(ArgAction::Append).value_parser(value_parser!(PathBuf)).help(help))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Against {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let lists = matches.get_occurrences::<PathBuf>("against").into_iter().flatten();
        Ok(Self(lists.map(|files| files.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|against| *self = against)
    }
}

/// Refuses to pass a comparison of cells off as one in any disguise.
pub(super) fn require_exact(exact: bool, files: &Files) -> Result<(), Error> {
    let boards = files.boards();
    if exact || boards.rules.is_classic_9x9() {
        return Ok(());
    }
    let cause = format_args!(
        "these are {boards}, but disguises are recognised only in classic 9×9: add --exact to compare the cells alone"
    );
    Err(refusal(cause).in_file(files.input().name()))
}

impl DedupArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.split.refuse("dedup has to see every record. Run it whole, then write shards with `sudoku filter`")?;
        let (common, against) = (&self.common, self.files_against()?);
        let outputs = common.open_output(SplitArgs::default(), &against)?;
        let (files, copying) = common.open_input(&outputs, Boards::Unchanged)?;
        require_exact(self.exact, &files)?;
        let by = self.by.map(|by| if by == By::Puzzle { Compared::Puzzle } else { Compared::Solution });
        let likeness = Likeness { exact: self.exact, by };
        let (excluded, verdict) = self.read_against(&against, likeness)?;

        let (job, launch) = (KeepFirst::new(copying, likeness, excluded), common.launch());
        let totals = launch.records(&job, files, outputs)?;
        let mut report = format!("dropped {} of {}", grouped(totals.dropped), counted(totals.records, "record"));
        if !against.is_empty() {
            let (found, repeated) = (job.excluded_records(), totals.dropped - job.excluded_records());
            report += &format!(": {} found in --against, {} repeated", grouped(found), grouped(repeated));
        }
        launch.console.remark(report);
        Ok(verdict.max(launch.finish("deduplicated", totals)))
    }

    /// The files of `--against`, once it is clear that none of them was meant as the input.
    fn files_against(&self) -> Result<Vec<PathBuf>, Error> {
        let (mut against, is_standard) = (self.against.0.concat(), |path: &PathBuf| path == Path::new("-"));
        if self.common.input.files.is_empty() && self.against.0.iter().any(|files| files.len() > 1) {
            // A `-` at the end can only be the input.
            against.pop_if(|last| is_standard(last)).ok_or_else(|| {
                refusal("--against takes all the files after it, so no input is left: name the input first, or - for standard input")
            })?;
        }
        if self.common.input.paths().iter().any(is_standard) && against.iter().any(is_standard) {
            return Err(refusal("standard input can't be both the input and --against: name a file for one of them"));
        }
        Ok(against)
    }

    fn read_against(&self, paths: &[PathBuf], likeness: Likeness) -> Result<(Option<FingerprintSet>, Verdict), Error> {
        let (job, run, mut verdict) = (Exclude::new(likeness), &self.common.run, Verdict::Done);
        for path in paths {
            let (files, column) = (vec![path.clone()], self.against_column.clone());
            let input = InputArgs { files, column, from: None, ..self.common.input.clone() };
            let files = input.open(run, Needs::default()).map_err(for_against)?;
            require_exact(self.exact, &files)?;
            let (name, launch) = (files.input().name().to_owned(), run.launch("record", input.is_typed()));
            let totals = launch.read(&job, files)?;
            if totals.records == totals.reported() {
                return Err(refusal("this file of --against is empty: it has no record to compare with").in_file(name));
            }
            verdict = verdict.max(launch.finish("loaded", totals));
        }
        Ok(((!paths.is_empty()).then(|| job.into_set()), verdict))
    }
}

/// The readers name `--column` as a way out, but these files have their own option.
fn for_against(error: Error) -> Error {
    Error::new(error.kind(), error.to_string().replace("--column", "--against-column"))
}
