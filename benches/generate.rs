//! The generators of boards and puzzles, the searches, and the checker, on one thread.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_batch::{
    Backend, Board, BoardFamily, EvolveOptions, Evolver, MinimizeOptions, NeighborOptions, PuzzleGenerator,
    PuzzleOptions, Solver,
};

const BOARDS: usize = 10_000;

fn boards(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("boards");
    group.throughput(Throughput::Elements(BOARDS as u64));
    let uniform = BoardFamily::uniform(1);
    for backend in Backend::available() {
        // Always new boards: repeating the same ones would keep just their parts of the tables in the cache.
        let mut boards = uniform.with_backend(backend).iter();
        group.bench_function(format!("uniform/{backend}"), |bencher| bencher.iter(|| draw(&mut boards)));
    }
    let mut boards = (0..).map_while(|index| uniform.get(index));
    group.bench_function("uniform/one at a time", |bencher| bencher.iter(|| draw(&mut boards)));
    group.bench_function("shift", |bencher| bencher.iter(|| draw(&mut BoardFamily::shift().iter())));

    let boards: Vec<Board> = uniform.iter().take(BOARDS).collect();
    group.bench_function("verify", |bencher| {
        bencher.iter(|| assert!(black_box(&boards).iter().all(|board| board.verify().is_ok())));
    });
}

fn draw(boards: &mut impl Iterator<Item = Board>) {
    for board in boards.take(BOARDS) {
        black_box(&board);
    }
}

fn puzzles(criterion: &mut Criterion) {
    const PUZZLES: u64 = 4096;
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = criterion.benchmark_group("puzzles");
    group.throughput(Throughput::Elements(PUZZLES)).sample_size(10);
    for backend in Backend::available() {
        let generator = PuzzleGenerator::new(1, &PuzzleOptions::new()).unwrap().with_backend(backend);
        group.bench_function(format!("minimal/{backend}"), |bencher| {
            bencher.iter(|| one_thread.install(|| generator.generate(0..PUZZLES.into())));
        });
    }
}

fn searches(criterion: &mut Criterion) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10);
    let mut measure = |name: &str, count: usize, work: &(dyn Fn() -> usize + Sync)| {
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(name, |bencher| bencher.iter(|| one_thread.install(work)));
    };
    let (solver, removal) = (Solver::new(), MinimizeOptions::new());
    let grids: Vec<Board> = BoardFamily::uniform(1).iter().take(BOARDS).collect();
    let minimal: Vec<Board> = solver.minimize(&grids, &removal).into_iter().flatten().collect();
    let evolve = |options: EvolveOptions, count| Evolver::new(1, &options).unwrap().evolve(count).unwrap();
    let sparse: Vec<Board> =
        evolve(EvolveOptions::clues(21..=21).per_family(1), 20).iter().map(|it| it.puzzle).collect();
    let fewer = NeighborOptions::new(2, 1).unwrap();

    measure("minimize", BOARDS, &|| solver.minimize(&grids, &removal).len());
    measure("are minimal", BOARDS, &|| solver.are_minimal(&minimal).len());
    measure("neighbors/-1+1", 200, &|| solver.neighbors(&minimal[..200], &NeighborOptions::default()).len());
    measure("neighbors/-2+1 of 21 clues", sparse.len(), &|| solver.neighbors(&sparse, &fewer).len());
    measure("evolve/19 clues", 100, &|| evolve(EvolveOptions::clues(19..=19), 100).len());
    measure("evolve/SE 9.3", 20, &|| evolve(EvolveOptions::se(9.3..=f64::INFINITY), 20).len());
}

criterion_group!(benches, boards, puzzles, searches);
criterion_main!(benches);
