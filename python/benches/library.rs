//! The Rust side of `speed.py`: `library FILE THREADS` answers each line of its input with the seconds that it took to
//! solve the file's puzzles. The line is the name of a method of `Solver`, or how many to solve one at a time.

use std::error::Error;
use std::time::Instant;
use std::{env, fs, hint, io};
use sudoku_batch::{Board, Cancel, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, threads] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("run python/benches/speed.py, which runs this".into());
    };
    rayon::ThreadPoolBuilder::new().num_threads(threads.parse()?).build_global()?;
    let puzzles = fs::read_to_string(path)?.lines().map(str::parse).collect::<Result<Vec<Board>, _>>()?;
    let mut solutions = vec![Board::EMPTY; puzzles.len()];
    for line in io::stdin().lines() {
        // It is freed only after the clock has stopped.
        let mut kept = Vec::new();
        let start = Instant::now();
        match line?.as_str() {
            "solve" => kept = Solver::new().solve(&puzzles),
            "solve_into_boards" => Solver::new().solve_into_boards(&puzzles, &mut solutions, &Cancel::new())?,
            count => puzzles[..count.parse()?].iter().for_each(|puzzle| _ = hint::black_box(puzzle.solve())),
        }
        println!("{}", start.elapsed().as_secs_f64());
        hint::black_box(kept);
    }
    Ok(())
}
