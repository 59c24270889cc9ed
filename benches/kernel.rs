//! The lane solver on one thread of each back end, and the one-puzzle solver.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sudoku_batch::{Backend, Board, PuzzleGenerator, PuzzleOptions, Solver, Symmetry};

const PUZZLES: usize = 20_000;

fn generated(options: PuzzleOptions) -> Vec<Board> {
    let made = PuzzleGenerator::new(1, &options).unwrap().generate(0..PUZZLES as u128).unwrap();
    made.iter().map(|made| made.puzzle).collect()
}

fn hard() -> Vec<Board> {
    let lines: Vec<&str> = include_str!("../data/hard.txt").lines().filter(|line| !line.starts_with('#')).collect();
    let each = PUZZLES / lines.len();
    lines.iter().flat_map(|line| line.parse::<Board>().unwrap().disguises(1).take(each)).collect()
}

fn kernel(criterion: &mut Criterion) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let sets = [
        ("easy", generated(PuzzleOptions::new().clues(38..=38))),
        ("typical", generated(PuzzleOptions::new().symmetry(Symmetry::Rotate180))),
        ("hard", hard()),
    ];
    for (name, puzzles) in &sets {
        let mut group = criterion.benchmark_group(*name);
        group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
        for backend in Backend::available() {
            let solver = Solver::with_backend(backend);
            group.bench_function(BenchmarkId::new("solve", backend), |bencher| {
                bencher.iter(|| one_thread.install(|| solver.solve(puzzles)));
            });
            group.bench_function(BenchmarkId::new("prove unique", backend), |bencher| {
                bencher.iter(|| one_thread.install(|| solver.count(puzzles, 2)));
            });
        }
        let mut each = puzzles.iter().cycle();
        group.throughput(Throughput::Elements(1));
        group.bench_function("one at a time", |bencher| bencher.iter(|| each.next().and_then(Board::solve)));
    }
    criterion.bench_function("count a million", |bencher| bencher.iter(|| Board::EMPTY.count_solutions(1_000_000)));
}

criterion_group!(benches, kernel);
criterion_main!(benches);
