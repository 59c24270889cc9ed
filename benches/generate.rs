//! The generators of finished boards, and the checker.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_batch::{Backend, Board, BoardFamily};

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

criterion_group!(benches, boards);
criterion_main!(benches);
