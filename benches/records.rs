//! The readers and the writers, on a chunk that fits the cache.
#![allow(missing_docs)]

mod texts;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_batch::internals::Parser;
use sudoku_batch::{AnswerFinder, Board, Format, RecordWriter, WriteOptions};

const RECORDS: usize = 1000;

fn read(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    group.throughput(Throughput::Elements(RECORDS as u64));
    let pairs = texts::pairs(RECORDS);
    let forms = ["lines", "crlf", "pairs", "csv", "quoted", "grids", "labelled", "jsonl", "arrays", "mixed arrays"]
        .map(|form| (form, false));
    for (form, solutions) in forms.into_iter().chain([("pairs", true)]) {
        let text = texts::text(form, &pairs);
        let mut parser = Parser::new(&text, solutions);
        assert!(parser.parse(&text).iter().eq(pairs.iter().map(|pair| &pair.0)), "{form} is misread");
        let name = if solutions { format!("{form} with solutions") } else { form.to_owned() };
        group.bench_function(name, |bencher| bencher.iter(|| parser.parse(black_box(&text)).len()));
    }
}

/// Each text is searched at two lengths. If the time is linear, both have the same throughput.
fn find_answer(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("find answer");
    let (finder, solution) = (AnswerFinder::default(), texts::pairs(1)[0].1);
    for (name, piece) in [
        ("prose", "Let me look at this row again, since the column has that digit in the box above. I think so.\n"),
        ("reasoning", "The cell r4c7 can't be 5, because column 7 already has one — so it must be either 2 or 9.\n"),
        ("digits", "123456789"),
        ("spaced digits", "1 2 3 4 5 6 7 8 9 "),
        ("rows of digits", "1 2 3 4 5 6 7 8 9\n"),
    ] {
        for bytes in [10_000, 1_000_000] {
            let text = format!("{}\nThe answer is {solution}.", piece.repeat(bytes / piece.len()));
            assert_eq!(finder.find(&text), Some(solution.cells().to_vec()), "{name} is misread");
            group.throughput(Throughput::Bytes(text.len() as u64));
            group.bench_function(format!("{name}/{bytes}"), |bencher| bencher.iter(|| finder.find(black_box(&text))));
        }
    }
}

fn write(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("write");
    group.throughput(Throughput::Elements(RECORDS as u64));
    let boards: Vec<Board> = texts::pairs(RECORDS).into_iter().map(|pair| pair.0).collect();
    for format in [Format::Line, Format::Grid, Format::Pretty, Format::Csv, Format::Jsonl] {
        let mut writer = RecordWriter::new(std::io::sink(), &WriteOptions::new().format(format)).unwrap();
        group.bench_function(format.name(), |bencher| bencher.iter(|| writer.write(black_box(&boards), None).unwrap()));
    }
}

criterion_group!(benches, read, find_answer, write);
criterion_main!(benches);
