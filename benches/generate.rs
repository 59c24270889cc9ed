//! The generators of boards and puzzles, and the checker, on one thread.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_batch::{Backend, Board, BoardFamily, PuzzleGenerator, PuzzleOptions};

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

criterion_group!(benches, boards, puzzles);
criterion_main!(benches);
