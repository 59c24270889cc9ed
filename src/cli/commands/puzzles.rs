//! `sudoku generate puzzles`.

use crate::cli::options::{OutputArgs, RangeArgs, RunArgs, SeedArgs, SplitArgs, one_of};
use crate::cli::verdict::{Verdict, refusal};
use crate::cli::{number, range};
use crate::formats::{Error, Keeping};
use crate::generate::puzzles::PUZZLES;
use crate::jobs::puzzles::GeneratePuzzles;
use crate::{Level, PuzzleGenerator, PuzzleOptions, Symmetry, Technique};
use clap::Args;
use std::ops::RangeInclusive;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku generate puzzles -n 1M --seed 1 -o puzzles.txt
  sudoku generate puzzles -n 100k --seed 1 --level expert --with-solution -o expert.csv
  sudoku generate puzzles -n 10k --seed 1 --se 2.5-4.9 --with-rating -o medium.csv
  sudoku generate puzzles -n 4 --clues 28-32 --symmetry rotate180 --format pretty")]
pub(super) struct PuzzlesArgs {
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    seed: SeedArgs,
    /// Take the solutions from `generate boards --seed S` [default: each set of conditions has its own]
    #[arg(long, value_name = "S", value_parser = number::whole::<u64>, allow_negative_numbers = true)]
    board_seed: Option<u64>,
    /// How many clues, or a range [default: remove them until none can go]
    #[arg(long, value_name = "A-B", value_parser = range::clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,
    /// The pattern of the clues
    #[arg(long, value_name = "NAME", default_value = "none")]
    #[arg(value_parser = one_of::<Symmetry>(Symmetry::ALL.map(Symmetry::name)))]
    symmetry: Symmetry,
    /// Only puzzles that `sudoku rate` gives this level
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = one_of::<Level>(Level::ALL.map(Level::name)))]
    level: Option<Level>,
    /// Only puzzles with a Sudoku Explainer rating in this range; from about 9.2, use `sudoku evolve`
    #[arg(long, value_name = "A-B", value_parser = range::ratings, allow_hyphen_values = true)]
    se: Option<RangeInclusive<f64>>,
    /// Only puzzles whose Sudoku Explainer rating is set by one of these techniques, such as x-wing
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    technique: Vec<Technique>,
    /// Write each puzzle's solution beside it; in grid and pretty, as the next board
    #[arg(long)]
    with_solution: bool,
    /// Write each puzzle's Sudoku Explainer rating and technique as its last fields
    #[arg(long)]
    with_rating: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    split: SplitArgs,
}

impl PuzzlesArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let indices = self.range.within(PUZZLES, "a seed's puzzles are").map_err(refusal)?;
        let mut options = PuzzleOptions::new().symmetry(self.symmetry);
        if let Some(clues) = self.clues {
            options = options.clues(clues);
        }
        if let Some(level) = self.level {
            options = options.level(level);
        }
        if let Some(se) = self.se {
            options = options.se(se);
        }
        if !self.technique.is_empty() {
            options = options.techniques(self.technique);
        }
        if let Some(seed) = self.board_seed {
            options = options.board_seed(seed);
        }
        if self.with_rating {
            options = options.with_rating();
        }
        let job = GeneratePuzzles {
            generator: PuzzleGenerator::new(self.seed.get_or_draw(self.split.part)?, &options)?
                .with_backend(self.run.backend),
            count: self.range.count,
            with_solution: self.with_solution,
            with_rating: self.with_rating,
        };
        let outputs = self.output.open(&self.run, self.split, &[], Keeping::Nothing)?;
        let launch = self.run.launch("puzzle", false);
        Ok(launch.finish("generated", launch.indices(&job, indices, outputs)?))
    }
}
