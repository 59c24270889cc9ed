//! `sudoku split`.

use super::dedup::{By, require_exact};
use super::help::{Handles, fit_options};
use crate::cli::number::{self, counted, grouped};
use crate::cli::options::{Boards, CopyArgs, NoSplitArgs, OutputArgs, SeedArgs, SplitArgs};
use crate::cli::outputs::{Outputs, commit};
use crate::cli::range;
use crate::cli::verdict::{Verdict, refusal};
use crate::dataset::TestSet;
use crate::formats::{Column, Error, ErrorKind, Together};
use crate::jobs::split::{CountRecords, Pass, Passed, Splitting, Step};
use crate::jobs::{Copying, Files, Location};
use crate::{DatasetError, Split, TestSize};
use clap::{Args, ValueHint};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyInput, &[])))]
#[command(mut_arg("output", |output| output.hide(true)), after_help = "\
The test set is made of whole groups. Any other record is withheld from training if it shares a solution with a test \
record, or is one clue away from one, in any disguise.

Examples:
  sudoku split all.csv --test-size 10k --seed 1 --train train.csv --test test.csv
  sudoku split all.csv --test-size 10% --group source --train train.parquet --test test.parquet")]
pub(super) struct TrainTestArgs {
    /// How many records go to the test set, or their share, such as 0.1 or 10%
    #[arg(long, value_name = "N|SHARE", value_parser = test_size, allow_negative_numbers = true)]
    test_size: TestSize,
    /// Write the training set here; the ending chooses the format and the compression, as in train.parquet or train.csv.zst
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    train: PathBuf,
    /// Write the test set here
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    test: PathBuf,
    #[command(flatten)]
    seed: SeedArgs,
    /// Records with the same value in this column stay together [default: family or parent, else the solution grid]
    #[arg(long, value_name = "COLUMN")]
    group: Option<Column>,
    /// What the two sets must not share: solution, or puzzle for a set with few solution grids
    #[arg(long, value_name = "WHAT", default_value = "solution", hide_possible_values = true)]
    by: By,
    /// Compare only the cells as they are, not disguises; other sizes and rules need it
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    common: CopyArgs,
    #[command(flatten)]
    parts: NoSplitArgs,
}

fn test_size(text: &str) -> Result<TestSize, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.parse().ok().map(|percent: f64| percent / 100.0),
        None => range::share(text).ok(),
    };
    let share = share.filter(|&share| 0.0 < share && share < 1.0).map(TestSize::Share);
    let size = number::positive(text).ok().map(TestSize::Records).or(share);
    size.ok_or("give a number of records, like 10k, or a share between 0 and 1, like 0.1 or 10%")
}

/// One of the two sets, before it is written.
struct Set {
    args: CopyArgs,
    outputs: Outputs,
}

impl Set {
    fn open(common: &CopyArgs, path: &Path, together: &Together) -> Result<Self, Error> {
        let output = OutputArgs { output: Some(path.into()), ..common.output.clone() };
        let args = CopyArgs { input: common.input.clone(), output, run: common.run.clone() };
        let mut outputs = args.open_output(SplitArgs::default(), &[])?;
        outputs.join(together)?;
        Ok(Self { args, outputs })
    }

    fn open_input(&self, locations: &[Location]) -> Result<(Files, Copying), Error> {
        self.args.open_input_at(locations, &self.outputs, Boards::Grouped)
    }

    fn write(self, locations: &[Location], splitting: &Splitting, step: Step<'_>) -> Result<Passed, Error> {
        let (files, copying) = self.open_input(locations)?;
        let pass = Pass::new(splitting, step, copying);
        self.args.launch().records(&pass, files, self.outputs)?;
        Ok(pass.finish())
    }
}

impl TrainTestArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.parts.refuse("split has to see every record. Split first, then write shards with `sudoku filter`")?;
        if self.common.output.output.is_some() {
            return Err(refusal("split writes two files, and takes no -o: name them with --train and --test"));
        }
        let together = Together::default();
        let train = Set::open(&self.common, &self.train, &together)?;
        let test = Set::open(&self.common, &self.test, &together)?;
        let locations = self.common.input.locations(&self.common.run)?;
        let locations = &locations.into_iter().map(Location::made_repeatable).collect::<Result<Vec<_>, _>>()?;
        let (files, of_test) = test.open_input(locations)?;
        require_exact(self.exact, &files)?;
        let writes_solutions = of_test.writes_solutions || train.open_input(locations)?.1.writes_solutions;
        let splitting = &self.splitting(Copying { writes_solutions })?;

        let launch = self.common.launch();
        let records = match self.test_size {
            TestSize::Share(_) => {
                self.common.launch().read(&CountRecords(splitting), test.open_input(locations)?.0)?.dropped
            }
            TestSize::Records(_) => 0,
        };
        let draw = Mutex::new(splitting.split.draw(records));
        let pass = Pass::new(splitting, Step::Draw(&draw), of_test);
        let (totals, drawn) = (launch.read(&pass, files)?, pass.finish());
        if let Some(column) = self.group.as_ref().filter(|_| drawn.named == 0) {
            return Err(refusal(format_args!("--group {column}: no record has a value in such a column")));
        }
        let refused = |error| self.with_way_out(error, drawn.named > 0);
        let groups = into_inner(draw).choose().map_err(refused)?;

        let gathered = Mutex::default();
        let tested = test.write(locations, splitting, Step::Test(&groups, &gathered))?;
        let trained = train.write(locations, splitting, Step::Train(&TestSet::new(groups, into_inner(gathered))))?;
        if [tested.checksum, trained.checksum] != [drawn.checksum; 2] {
            return Err(Error::new(ErrorKind::Io, "the input changed while split was reading it"));
        } else if trained.written == 0 {
            return Err(refused(DatasetError::NothingToTrainOn));
        }
        commit(together)?;

        let withheld = totals.records - totals.reported() - tested.written - trained.written;
        let (trained, tested, withheld) =
            (counted(trained.written, "record"), grouped(tested.written), grouped(withheld));
        launch.console.remark(format_args!("{trained} for training, {tested} for testing, {withheld} withheld"));
        Ok(launch.finish("split", totals))
    }

    fn splitting(&self, strictest: Copying) -> Result<Splitting, Error> {
        let mut split = Split::new(self.test_size, self.seed.get_or_draw(None)?);
        if self.by == By::Puzzle {
            split = split.by_puzzle();
        }
        if self.exact {
            split = split.exact();
        }
        let usual = || ["family", "parent"].map(|name| Column::Name(name.into())).into();
        Ok(Splitting { split, columns: self.group.clone().map_or_else(usual, |column| vec![column]), strictest })
    }

    /// `has_column` says whether a column named the groups.
    fn with_way_out(&self, error: DatasetError, has_column: bool) -> Error {
        let way_out = match error {
            DatasetError::TooFewGroups { .. } if has_column => {
                "a column names the groups, so choose another --test-size, or another column with --group"
            }
            DatasetError::TooFewRecords { .. } => "choose a smaller --test-size",
            _ if self.by == By::Solution => "for a set with few solution grids, use --by puzzle",
            _ => "the set has too few distinct puzzles for that --test-size",
        };
        refusal(format_args!("{error}; {way_out}"))
    }
}

fn into_inner<T>(shared: Mutex<T>) -> T {
    shared.into_inner().expect("the pass ended well, so no thread panicked")
}
