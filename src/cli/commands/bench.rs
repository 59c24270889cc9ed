//! `sudoku bench`.

use super::bench_report::{self as report, Row};
use crate::Backend;
use crate::bench::{BUILT_IN, Sample, Workload, measure};
use crate::cli::options::{self, InputArgs, Needs, RunArgs};
use crate::cli::outputs::Page;
use crate::cli::verdict::{Verdict, refusal};
use crate::formats::{Error, ErrorKind};
use crate::pipeline::available_cpus;
use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(mut_arg("files", |files| files.help("Files of puzzles to solve, - for standard input [default: built-in workloads]")))]
#[command(after_help = "\
Examples:
  sudoku bench
  sudoku bench puzzles.txt --backend auto --json -o bench.json

Times are of the work in memory, without reading or writing. Every answer is checked, with the clock stopped.")]
pub(super) struct BenchArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Write JSON, not a table
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Write here, not to standard output
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,
    /// Measure on one thread and on this many [default: the CPUs that the process may use]
    #[arg(short = 'j', long, value_name = "N", value_parser = options::threads, allow_negative_numbers = true)]
    #[arg(help_heading = "Running")]
    threads: Option<usize>,
    /// Measure only this back end: auto, avx512, avx512vl, avx2, sse2, neon or portable [default: all that the CPU has]
    #[arg(long, value_name = "NAME", help_heading = "Running")]
    backend: Option<Backend>,
    /// Show no progress
    #[arg(short, long, help_heading = "Running")]
    quiet: bool,
}

impl BenchArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        self.output.iter().try_for_each(|path| Page::check_ending(path, self.json))?;
        let page = Page::open(self.output.as_deref(), &self.input.files)?;
        let workloads = if self.input.files.is_empty() { BUILT_IN.len() } else { self.input.files.len() };
        let (mut bench, mut verdict) = (Bench::new(&self, workloads)?, Verdict::Done);
        if self.input.files.is_empty() {
            BUILT_IN.iter().try_for_each(|(name, make)| bench.measure(name, &make()))?;
        }
        for path in &self.input.files {
            let (workload, read) = bench.bar.suspend(|| self.read(path))?;
            bench.measure(&path.to_string_lossy(), &workload)?;
            verdict = verdict.max(read);
        }
        bench.bar.finish_and_clear();
        let text = if self.json { report::json(&bench.rows) } else { report::table(&bench.rows) };
        page.write(text.as_bytes())?;
        Ok(verdict)
    }

    fn read(&self, path: &Path) -> Result<(Workload, Verdict), Error> {
        let run = RunArgs { threads: self.threads, quiet: true, ..RunArgs::default() };
        let files = InputArgs { files: vec![path.into()], ..self.input.clone() }.open(&run, Needs::default())?;
        let (launch, sample) = (run.launch("puzzle", false), Sample::new());
        let totals = launch.read(&sample, files)?;
        let verdict = launch.finish("read", totals);
        let puzzles = sample.take();
        if puzzles.is_empty() {
            return Err(refusal(format_args!("{}: there is no puzzle to measure", path.display())));
        }
        Ok((Workload::of_file(&puzzles), verdict))
    }
}

/// Measures workloads on every back end and pool, behind a progress bar.
struct Bench {
    backends: Vec<Backend>,
    pools: Vec<ThreadPool>,
    bar: ProgressBar,
    rows: Vec<Row>,
}

impl Bench {
    fn new(args: &BenchArgs, workloads: usize) -> Result<Self, Error> {
        let backends: Vec<_> = args.backend.map_or_else(|| Backend::available().collect(), |backend| vec![backend]);
        let mut threads = vec![1, args.threads.unwrap_or_else(available_cpus)];
        threads.dedup();
        let pools = threads.into_iter().map(|threads| ThreadPoolBuilder::new().num_threads(threads).build());
        let pools = pools
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| Error::new(ErrorKind::Io, format_args!("can't start threads: {error}")))?;
        let steps = (workloads * backends.len() * pools.len()) as u64;
        let bar = if args.quiet { ProgressBar::hidden() } else { ProgressBar::new(steps) };
        bar.set_style(
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg:40!}").expect("the template is well formed"),
        );
        Ok(Self { backends, pools, bar, rows: Vec::new() })
    }

    fn measure(&mut self, name: &str, workload: &Workload) -> Result<(), Error> {
        let name: String = name.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }).collect();
        for &backend in &self.backends {
            for pool in &self.pools {
                let threads = pool.current_num_threads();
                self.bar.set_message(format!("{backend}, -j {threads}, {name}"));
                let measurement = measure(workload, backend, pool).map_err(|wrong| {
                    Error::new(
                        ErrorKind::Io,
                        format_args!("{name}: {backend} gave a wrong answer for {}; please report this", wrong.0),
                    )
                })?;
                self.rows.push(Row {
                    workload: name.clone(),
                    backend,
                    threads,
                    records: workload.records(),
                    measurement,
                });
                self.bar.inc(1);
            }
        }
        Ok(())
    }
}
