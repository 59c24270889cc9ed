//! The workloads for other sides and rules.

use super::workload::{SEED, WrongAnswer, timed};
use crate::cancel::to_the_end;
use crate::formats::LineStyle;
use crate::general::GeneralEngine;
use crate::rules::Wanted;
use crate::{Backend, Cancel, GeneratedGrids, GridGenerator, Grids, PuzzleError, PuzzleOptions, Rules};
use std::time::Duration;

pub(crate) struct GridWorkload {
    generator: GridGenerator,
    made: GeneratedGrids,
    /// How often the puzzles are solved in a pass. `None` where it is their making that is timed.
    rounds: Option<usize>,
}

impl GridWorkload {
    /// Solving so many generated puzzles, so many times. It proves each solution unique.
    pub(super) fn solve(words: &str, side: usize, count: u128, rounds: usize) -> Self {
        Self { rounds: Some(rounds), ..Self::generate(words, side, count) }
    }

    pub(super) fn generate(words: &str, side: usize, count: u128) -> Self {
        let rules = Rules::parse(words, side).expect("the rules are well formed");
        let generator = GridGenerator::new(&rules, SEED, &PuzzleOptions::new()).expect("there is no condition");
        Self { made: generator.generate(0..count).expect("such puzzles are common"), generator, rounds: None }
    }

    fn puzzles(&self) -> Grids<'_> {
        Grids::trusted(std::slice::from_ref(self.generator.rules()), &self.made.puzzles)
    }

    pub(super) fn records(&self) -> usize {
        self.puzzles().len() * self.rounds.unwrap_or(1)
    }

    pub(super) fn pass(&self, backend: Backend, time: &mut Duration) -> Result<(), WrongAnswer> {
        let (mut engine, puzzles) = (GeneralEngine::new(backend), self.puzzles());
        let (mut solutions, mut counts) = (vec![0; puzzles.cells().len()], vec![0; puzzles.len()]);
        let mut solve = |puzzles: Grids<'_>, time: &mut Duration| {
            timed(time, || {
                to_the_end(|cancel| engine.solve(puzzles, Wanted::Only, &mut solutions, &mut counts, cancel))
            });
            let (rules, area) = (puzzles.rules(0), puzzles.rules(0).cells());
            let mut pairs = solutions.chunks(area).zip(puzzles.cells().chunks(area));
            let wrong = pairs.find(|(solution, puzzle)| rules.verify_solution(solution, puzzle).is_err());
            wrong.map_or(Ok(()), |(_, puzzle)| Err(WrongAnswer(LineStyle::new(rules).write(puzzle))))
        };
        if let Some(rounds) = self.rounds {
            return (0..rounds).try_for_each(|_| solve(puzzles, time));
        }
        let (generator, mut made) = (self.generator.clone().with_backend(backend), Vec::new());
        let take = |next: &GeneratedGrids| {
            made.extend_from_slice(&next.puzzles);
            Ok::<(), PuzzleError>(())
        };
        let outcome = timed(time, || generator.make_each(0..puzzles.len() as u128, &Cancel::new(), take));
        outcome.map_err(|error| WrongAnswer(format!("a request that it could meet before: {error}")))?;
        solve(Grids::trusted(puzzles.all_rules(), &made), &mut Duration::default())
    }
}
