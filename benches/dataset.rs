//! Rating, minlex forms, filtering, deduplicating and disguising, each on one thread.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_batch::{Board, BoardFamily, Dedup, Filter, Level, PuzzleGenerator, PuzzleOptions, Solver};

/// Enough different boards that the branch predictor can't learn them.
const BOARDS: usize = 4000;

/// No trial by singles finishes this one.
const BEYOND_TRIALS: &str = "7...5.8...41..256....6......9...6.2....4..9....3.....8..9.....5.1...3...2....741.";

fn puzzles(options: &PuzzleOptions) -> Vec<Board> {
    let generated = PuzzleGenerator::new(1, options).and_then(|generator| generator.generate(0..BOARDS as u128));
    generated.expect("such puzzles are common").iter().map(|generated| generated.puzzle).collect()
}

fn disguises(board: Board) -> Vec<Board> {
    board.disguises(1).take(BOARDS).collect()
}

fn rate(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rate");
    group.throughput(Throughput::Elements(BOARDS as u64));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread can be had");
    for (name, puzzles) in [
        ("easy", puzzles(&PuzzleOptions::new().level(Level::Easy))),
        ("expert", puzzles(&PuzzleOptions::new().level(Level::Expert))),
        ("beyond trials", disguises(BEYOND_TRIALS.parse().expect("it is a board"))),
    ] {
        group.bench_function(name, |bencher| bencher.iter(|| pool.install(|| Solver::new().rate(&puzzles))));
    }
}

fn canon(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("canon");
    group.throughput(Throughput::Elements(BOARDS as u64)).sample_size(10);
    let regular = BoardFamily::shift().iter().next().expect("the family has boards");
    let keeping = |keep: fn(usize) -> bool| {
        let cells = std::array::from_fn(|cell| if keep(cell) { regular.cells()[cell] } else { 0 });
        disguises(Board::from_cells(cells).expect("they are a board's cells"))
    };
    // All but the first two have many rearrangements that tie, which is what makes the search slow.
    for (name, boards) in [
        ("minimal", puzzles(&PuzzleOptions::new())),
        ("full", BoardFamily::uniform(1).iter().take(BOARDS).collect()),
        ("full and regular", keeping(|_| true)),
        ("three boxes", keeping(|cell| cell / 27 == cell % 9 / 3)),
        ("one diagonal", keeping(|cell| cell % 10 == 0)),
        ("empty", keeping(|_| false)),
    ] {
        group.bench_function(name, |bencher| bencher.iter(|| boards.iter().filter_map(Board::canonical).max()));
    }
}

/// Single boards that are slow to compare, because their givens clash and many rearrangements tie. None may take 5 ms.
fn stalls(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("stalls");
    group.sample_size(10);
    for (name, cells) in [
        ("equal rows", "123456789".repeat(9)),
        ("all ones", "1".repeat(81)),
        ("Latin square", "186537942618753294861375429537942186753294618375429861942186537294618753429861375".into()),
        ("pairs", "66.88.11.11.66.88.88.11.66.44.99.22.22.44.99.99.22.44.55.77.33.33.55.77.77.33.55.".into()),
    ] {
        let board: Board = cells.parse().expect("it is a board");
        group.bench_function(name, |bencher| bencher.iter(|| Dedup::new().insert(black_box(&board))));
    }
}

fn filter(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("filter");
    group.throughput(Throughput::Elements(BOARDS as u64)).sample_size(10);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread can be had");
    let puzzles = puzzles(&PuzzleOptions::new());
    for (name, filter) in [
        ("sample", Filter::new().sample(0.5, 1)),
        ("minimal", Filter::new().minimal()),
        ("SE up to 4", Filter::new().se(0.0..=4.0)),
    ] {
        group.bench_function(name, |bencher| bencher.iter(|| pool.install(|| filter.accepts_each(&puzzles))));
    }
}

fn augment_and_dedup(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("dataset");
    group.throughput(Throughput::Elements(BOARDS as u64));
    let puzzles = puzzles(&PuzzleOptions::new());
    group.bench_function("augment", |bencher| bencher.iter(|| disguises(black_box(puzzles[0]))));
    for (name, new_set) in [("dedup", Dedup::new as fn() -> Dedup), ("dedup exact", Dedup::exact)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let mut seen = new_set();
                assert!(puzzles.iter().all(|puzzle| seen.insert(puzzle)));
            });
        });
    }
}

criterion_group!(benches, rate, canon, stalls, filter, augment_and_dedup);
criterion_main!(benches);
