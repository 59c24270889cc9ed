//! `sudoku generate puzzles`.

use super::help::{Handles, fit_options};
use crate::cli::options::{OutputArgs, RangeArgs, RulesArgs, RunArgs, SeedArgs, SplitArgs, one_of};
use crate::cli::verdict::{Verdict, refusal};
use crate::cli::{number, range};
use crate::formats::{BoardType, Error, Keeping};
use crate::generate::puzzles::PUZZLES;
use crate::jobs::IndexJob;
use crate::jobs::grids::GenerateGridPuzzles;
use crate::jobs::puzzles::GeneratePuzzles;
use crate::{GridGenerator, Level, PuzzleGenerator, PuzzleOptions, Symmetry, Technique};
use clap::Args;
use std::ops::{Range, RangeInclusive};

#[derive(Args)]
#[command(mut_args(fit_options(Handles::AnyOutput, &[])))]
#[command(after_help = "\
Examples:
  sudoku generate puzzles -n 1M --seed 1 -o puzzles.txt
  sudoku generate puzzles -n 100k --seed 1 --level expert --with-solution -o expert.csv
  sudoku generate puzzles -n 10k --seed 1 --se 2.5-4.9 --with-rating -o medium.csv
  sudoku generate puzzles -n 4 --clues 28-32 --symmetry rotate180 --format pretty
  sudoku generate puzzles -n 1k --seed 1 --size 6 --rules diagonal --with-solution -o x6.csv")]
pub(super) struct PuzzlesArgs {
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    seed: SeedArgs,
    /// Take the solutions from `generate boards --seed S` [default: each set of conditions has its own]
    #[arg(long, value_name = "S", value_parser = number::whole::<u64>, allow_negative_numbers = true)]
    board_seed: Option<u64>,
    /// How many clues, or a range [default: remove them until none can go; from size 16, as long as singles
    /// solve the puzzle]
    #[arg(long, value_name = "A-B", value_parser = range::clues_of_any_side, allow_hyphen_values = true)]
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
    rules: RulesArgs,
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
        let rules = self.rules.to_generate()?;
        let mut options = PuzzleOptions::new().symmetry(self.symmetry);
        if let Some(clues) = &self.clues {
            options = options.clues(*clues.start()..=rules.cells().min(*clues.end()));
        }
        if let Some(level) = self.level {
            options = options.level(level);
        }
        if let Some(se) = self.se.clone() {
            options = options.se(se);
        }
        if !self.technique.is_empty() {
            options = options.techniques(self.technique.clone());
        }
        if let Some(seed) = self.board_seed {
            options = options.board_seed(seed);
        }
        if self.with_rating {
            options = options.with_rating();
        }
        let (seed, backend) = (self.seed.get_or_draw(self.split.part)?, self.run.backend);
        let (count, with_solution, with_rating) = (self.range.count, self.with_solution, self.with_rating);
        if rules.is_classic_9x9() {
            let generator = PuzzleGenerator::new(seed, &options)?.with_backend(backend);
            return self.generate(&GeneratePuzzles { generator, count, with_solution, with_rating }, indices);
        }
        let generator = GridGenerator::new(&rules, seed, &options)
            .map_err(|error| refusal(format_args!("can't make {}: {error}", BoardType::of(rules.clone()))))?;
        self.generate(
            &GenerateGridPuzzles { generator: generator.with_backend(backend), count, with_solution },
            indices,
        )
    }

    fn generate(&self, job: &impl IndexJob, indices: Range<u128>) -> Result<Verdict, Error> {
        let outputs = self.output.open(&self.run, self.split, &[], Keeping::Nothing)?;
        let launch = self.run.launch("puzzle", false);
        Ok(launch.finish("generated", launch.indices(job, indices, outputs)?))
    }
}
