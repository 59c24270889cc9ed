//! The readers and the writers, on a chunk that fits the cache.
#![allow(missing_docs)]

mod texts;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_batch::internals::Parser;
use sudoku_batch::{Board, Format, RecordWriter, WriteOptions};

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

fn write(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("write");
    group.throughput(Throughput::Elements(RECORDS as u64));
    let boards: Vec<Board> = texts::pairs(RECORDS).into_iter().map(|pair| pair.0).collect();
    for format in [Format::Line, Format::Grid, Format::Pretty, Format::Csv, Format::Jsonl] {
        let mut writer = RecordWriter::new(std::io::sink(), &WriteOptions::new().format(format)).unwrap();
        group.bench_function(format.name(), |bencher| bencher.iter(|| writer.write(black_box(&boards), None).unwrap()));
    }
}

criterion_group!(benches, read, write);
criterion_main!(benches);
