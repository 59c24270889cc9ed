//! `sudoku generate`.

use super::{boards, puzzles};
use crate::cli::verdict::Verdict;
use crate::formats::Error;
use clap::Subcommand;

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = "\
Examples:
  sudoku generate boards -n 10M --seed 1 -o boards.txt
  sudoku generate puzzles -n 1M --seed 1 -o puzzles.txt")]
pub(super) enum Generator {
    /// Write finished boards
    Boards(boards::BoardsArgs),
    /// Write puzzles that have exactly one solution
    Puzzles(puzzles::PuzzlesArgs),
}

impl Generator {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        match self {
            Self::Boards(args) => args.run(),
            Self::Puzzles(args) => args.run(),
        }
    }
}
