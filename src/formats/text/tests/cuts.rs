//! Where chunks, pipes, mappings and parts cut a file makes no difference.

use super::forms::{open, read, wrappings};
use super::samples;
use crate::formats::Records;
use crate::formats::input::{Chunk, Input, InputOptions};
use crate::formats::text::transcript::{Transcript, assert_cuts_change_nothing};
use crate::random::Random;
use std::io::Write;

#[test]
fn cuts_change_nothing() {
    let (pairs, mut random) = (samples::pairs(9, 6), Random::keyed(&[9]));
    for sample in samples::all(&pairs) {
        for (index, mut bytes) in wrappings(&sample.text()).into_iter().enumerate() {
            assert_cuts_change_nothing(&bytes, 1, 1);
            // Then with more and more damage of any kind, except to compressed data.
            for _ in 0..if index == 5 { 0 } else { 6 } {
                assert_cuts_change_nothing(&bytes, 1 + random.below(300), 1 + random.below(700));
                let at = random.below(bytes.len());
                bytes[at] = b"\n\n\r\"\",7 q"[random.below(9)];
            }
        }
    }
}

#[test]
fn parts_make_the_whole() {
    let (pairs, mut random) = (samples::pairs(10, 7), Random::keyed(&[10]));
    for mut sample in samples::lines(&pairs) {
        let victim = random.below(7);
        sample.records[victim] = sample.records[victim].replacen('7', "\"", 1);
        for text in [sample.text(), sample.text().replace('\n', "\r\n"), sample.text().replace('\n', "\r")] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(text.as_bytes()).unwrap();
            let whole = read(sample.name, &text);
            for count in [1, 2, 3, 5, 40] {
                let mut parts = Transcript::default();
                for part in 1..=count {
                    let part = Some(format!("{part}/{count}").parse().unwrap());
                    let options =
                        InputOptions { part, solutions: true, no_mmap: random.below(2) == 0, ..Default::default() };
                    let input = open(file.path(), &options);
                    assert_eq!(input.has_records_before(), !parts.puzzles.is_empty(), "{}", sample.name);
                    parts.read(input, 1 + random.below(400)).unwrap();
                }
                // A part can't know its line numbers.
                parts.lines.clone_from(&whole.lines);
                parts.skipped = whole.skipped;
                assert_eq!(parts, whole, "{} in {count}", sample.name);
            }
        }
    }
}

#[test]
fn records_that_straddle_mapped_windows_are_read_once() {
    let pairs = samples::pairs(11, 1000);
    let block: String = pairs.iter().map(|(puzzle, _)| format!("{puzzle}\r\n")).collect();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(block.repeat(220).as_bytes()).unwrap();
    let mut input = open(file.path(), &InputOptions::default());
    assert!(input.is_instant());
    let (mut records, mut expected) = (Records::default(), pairs.iter().cycle().take(220_000));
    // A target that falls between a CR and its LF.
    while let Some(chunk) = input.next(83 * 9000 - 1, &|| false).unwrap() {
        chunk.parse(&mut records).unwrap();
        assert_eq!(records.lines, records.len() as u64);
        assert!(records.puzzles.boards().iter().all(|puzzle| *puzzle == expected.next().unwrap().0));
    }
    assert_eq!((expected.next(), input.progress().remaining), (None, Some(0)));
}
