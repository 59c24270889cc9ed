//! The list of the commands, and the way from the arguments to an exit status.

use super::{
    augment, bench, canon, classic, convert, count, dedup, evolve, explain, filter, generate, inspect, manual,
    minimize, neighbors, rate, solve, split, verify,
};
use crate::cli::console::say;
use crate::cli::signals::{die_of_postponed_signal, prepare_process};
use crate::cli::verdict::Verdict;
use crate::formats::{Error, ErrorKind, is_decoding};
use clap::{CommandFactory, Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;

/// Solve, count, generate, rate and deduplicate Sudoku puzzles by the million
#[derive(Parser)]
#[command(name = "sudoku", bin_name = "sudoku", version, max_term_width = 120)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = "\
Examples:
  sudoku solve puzzles.txt -o solutions.txt
  sudoku generate puzzles -n 1M --seed 1 -o puzzles.txt
  sudoku generate puzzles -n 40 --level easy -o book.pdf
  sudoku convert download.zip -o puzzles.csv

Exit status: 0, all done. 1, finished, but some record has a fault. 2, could not do the job.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    classic: classic::ClassicArgs,
}

// Building the options of every command would take a quarter of a short run, so only the chosen one's are built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Write one solution for each puzzle, or all of them
    Solve(solve::SolveArgs),
    /// Count each puzzle's solutions
    Count(count::CountArgs),
    /// Write the same records in another format
    Convert(convert::ConvertArgs),
    /// Say how each file is read, and what it holds
    Inspect(inspect::InspectArgs),
    /// Check finished boards, puzzles with their solutions, or a model's answers
    Verify(verify::VerifyArgs),
    /// Make finished boards or puzzles
    #[command(subcommand)]
    Generate(generate::Generator),

    /// Say how hard each puzzle is: its level and score, its Sudoku Explainer rating, or its depth
    Rate(rate::RateArgs),
    /// List the steps that solve each puzzle, or give a hint
    Explain(explain::ExplainArgs),
    /// Write each board's minlex form, which all its disguises share
    Canon(canon::CanonArgs),
    /// Keep the records that meet some conditions, or a sample
    Filter(filter::FilterArgs),
    /// Keep the first record of each puzzle, in whatever disguise
    Dedup(dedup::DedupArgs),
    /// Make a training set and a test set that share nothing
    Split(split::TrainTestArgs),
    /// Write each record several times, under random symmetries
    Augment(augment::AugmentArgs),

    /// Remove clues from each puzzle until none can go
    #[command(alias = "minimise")]
    Minimize(minimize::MinimizeArgs),
    /// Write the puzzles that come from removing some clues and adding others
    #[command(alias = "neighbours")]
    Neighbors(neighbors::NeighborsArgs),
    /// Breed very hard puzzles, or puzzles with very few clues
    Evolve(evolve::EvolveArgs),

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
            Self::Inspect(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Generate(args) => args.run(),

            Self::Rate(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Canon(args) => args.run(),
            Self::Filter(args) => args.run(),
            Self::Dedup(args) => args.run(),
            Self::Split(args) => args.run(),
            Self::Augment(args) => args.run(),

            Self::Minimize(args) => args.run(),
            Self::Neighbors(args) => args.run(),
            Self::Evolve(args) => args.run(),

            Self::Bench(args) => args.run(),
            Self::Completions(args) => args.run(Cli::command()),
            Self::Man(args) => args.run(Cli::command()),
        }
    }
}

/// The whole of the `sudoku` binary. It sets the process's signal handlers, and is no interface for other programs.
pub fn run_command_line() -> ExitCode {
    run_with_arguments(std::env::args_os()).into()
}

/// The same, for a launcher that has arguments of its own. The first is the program's name. Returns the exit status.
pub fn run_with_arguments(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    prepare_process();
    // A panic of the Parquet decoder is caught, and reported as the damage that caused it.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !is_decoding() {
            report(panic);
        }
    }));
    let Cli { command, classic } = Cli::parse_from(arguments);
    let status = match command.map_or_else(|| classic.run(), Command::run) {
        Ok(Verdict::Done) => 0,
        Ok(Verdict::Faults) => 1,
        Err(error) if error.kind() == ErrorKind::Closed => 0,
        // Only a signal cancels a command, and the shell tells of that.
        Err(error) if error.kind() == ErrorKind::Cancelled => 2,
        Err(error) => {
            say(format_args!("sudoku: {error}"));
            2
        }
    };
    die_of_postponed_signal();
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }

    /// Options are added after the description, which a doc comment on a struct of them would replace.
    #[test]
    fn options_leave_each_description_alone() {
        fn descriptions(command: &clap::Command) -> Vec<String> {
            let inner = command.get_subcommands().filter(|it| it.get_name() != "help").flat_map(descriptions);
            inner.chain(command.get_about().map(ToString::to_string)).collect()
        }
        let mut built = Cli::command();
        built.build();
        assert_eq!(descriptions(&built), descriptions(&Cli::command()));
    }
}
