//! `sudoku generate`.

use super::{boards, puzzles};
use crate::cli::verdict::Verdict;
use crate::formats::Error;
use clap::{Args, Subcommand};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku generate boards -n 10M --seed 1 -o boards.txt
  sudoku generate puzzles -n 1M --seed 1 -o puzzles.txt")]
pub(super) struct GenerateArgs {
    #[command(subcommand)]
    what: Generator,
}

#[derive(Subcommand)]
enum Generator {
    /// Write finished boards
    Boards(boards::BoardsArgs),
    /// Write puzzles that have exactly one solution
    Puzzles(puzzles::PuzzlesArgs),
}

impl GenerateArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        match self.what {
            Generator::Boards(args) => args.run(),
            Generator::Puzzles(args) => args.run(),
        }
    }
}
