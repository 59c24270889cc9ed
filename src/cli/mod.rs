//! Arguments, progress, messages and the exit status.
//!
//! A command is a file here with its arguments, a line in [`Command`], and a job in [`crate::jobs`].

mod augment;
mod bench;
mod boards;
mod canon;
mod classic;
mod console;
mod convert;
mod copies;
mod count;
mod dedup;
mod filter;
mod generate;
mod launch;
mod manual;
mod number;
mod options;
mod puzzles;
mod range;
mod rate;
mod report;
mod solve;
mod verify;

use crate::pipeline::{self, Error, Totals};
use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Solve, count, generate, rate and deduplicate Sudoku puzzles by the million
#[derive(Parser)]
#[command(name = "sudoku", bin_name = "sudoku", version, max_term_width = 120)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = "\
Examples:
  sudoku solve puzzles.txt -o solutions.txt
  sudoku generate puzzles -n 1M --seed 1 -o puzzles.txt
  sudoku convert download.zip -o puzzles.csv

Exit status: 0, all done. 1, finished, but some record has a fault. 2, could not do the job.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    classic: classic::ClassicArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Write one solution for each puzzle, or all of them
    Solve(solve::SolveArgs),
    /// Count each puzzle's solutions
    Count(count::CountArgs),
    /// Write the same records in another format
    Convert(convert::ConvertArgs),
    /// Check finished boards, or puzzles with their solutions
    Verify(verify::VerifyArgs),
    /// Make finished boards or puzzles
    Generate(generate::GenerateArgs),

    /// Give each puzzle's level and score
    Rate(rate::RateArgs),
    /// Write each board's minlex form, which all its disguises share
    Canon(canon::CanonArgs),
    /// Keep the records that meet some conditions, or a sample
    Filter(filter::FilterArgs),
    /// Keep the first record of each puzzle, in whatever disguise
    Dedup(dedup::DedupArgs),
    /// Write each record several times, under random symmetries
    Augment(augment::AugmentArgs),

    /// Measure this machine's speed, on built-in workloads or on your files
    Bench(bench::BenchArgs),
    /// Print a script that completes these commands in a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

impl Command {
    fn run(self) -> Result<Verdict, Error> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Count(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Generate(args) => args.run(),

            Self::Rate(args) => args.run(),
            Self::Canon(args) => args.run(),
            Self::Filter(args) => args.run(),
            Self::Dedup(args) => args.run(),
            Self::Augment(args) => args.run(),

            Self::Bench(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}

/// How a run that finished went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Done,
    /// Some record got a word in place of a result, or failed a check.
    Faults,
}

impl From<Totals> for Verdict {
    fn from(totals: Totals) -> Self {
        if totals.flagged() == 0 { Self::Done } else { Self::Faults }
    }
}

/// The whole of the `sudoku` binary. It sets the process's signal handlers, and is no interface for other programs.
pub fn run_command_line() -> ExitCode {
    pipeline::prepare_process();
    let Cli { command, classic } = Cli::parse();
    match command.map_or_else(|| classic.run(), Command::run) {
        Ok(Verdict::Done) | Err(Error::Closed) => ExitCode::SUCCESS,
        Ok(Verdict::Faults) => ExitCode::from(1),
        Err(Error::Failed(message)) => {
            console::say(format_args!("sudoku: {message}"));
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        <Cli as clap::CommandFactory>::command().debug_assert();
    }
}
