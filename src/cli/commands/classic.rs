//! The short forms without a command, which write grids to ./sudoku.txt.

use super::boards::BoardsArgs;
use super::solve::SolveArgs;
use crate::cli::console::say;
use crate::cli::number;
use crate::cli::options::{self, InputArgs, OutputArgs, ResultArgs, RunArgs};
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Format};
use clap::{ArgGroup, Args, ValueHint};
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Without a command", group = ArgGroup::new("short form").required(true))]
pub(super) struct ClassicArgs {
    /// Write N boards of the shift family as grids
    #[arg(short, value_name = "N", value_parser = number::positive::<u128>, group = "short form")]
    #[arg(allow_negative_numbers = true)]
    create: Option<u128>,
    /// With -c, the digit in every first cell [default: 4]
    #[arg(long, value_name = "D", value_parser = number::digit, allow_negative_numbers = true, conflicts_with = "solve")]
    first: Option<u8>,
    /// Write FILE's solutions as grids
    #[arg(short, value_name = "FILE", value_hint = ValueHint::FilePath, group = "short form")]
    solve: Option<PathBuf>,
    /// Where the grids go
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath, default_value = "sudoku.txt")]
    output: PathBuf,
    /// Worker threads [default: the CPUs that the process may use]
    #[arg(short = 'j', long, value_name = "N", value_parser = options::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// End lines with CRLF, not LF
    #[arg(long)]
    crlf: bool,
    /// Print only errors
    #[arg(short, long)]
    quiet: bool,
}

impl ClassicArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let path = self.output;
        let output = OutputArgs {
            output: Some(path.clone()),
            format: Some(Format::Grid),
            crlf: self.crlf,
            ..OutputArgs::default()
        };
        let run = RunArgs { threads: self.threads, quiet: self.quiet, ..RunArgs::default() };
        let is_watched = run.is_watched();
        let verdict = if let Some(count) = self.create {
            BoardsArgs::classic(count, self.first, output, run).run()?
        } else {
            let input = InputArgs { files: self.solve.into_iter().collect(), ..InputArgs::default() };
            let common = ResultArgs { input, output, run, ..ResultArgs::default() };
            SolveArgs { common, ..SolveArgs::default() }.run()?
        };
        if is_watched && path.is_file() {
            say(format_args!("sudoku: wrote {}", path.display()));
        }
        Ok(verdict)
    }
}
