//! Seeded property tests of reading, over a sample of every form.

mod samples;

use std::io::Write;

use super::transcript::{Transcript, assert_cuts_change_nothing, turned};
use super::{Input, InputOptions};
use crate::formats::bare::boards::write as write_boards;
use crate::formats::{Format, Style};
use crate::random::Random;
use crate::{Backend, Board};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Transcript {
    let bytes = bytes.as_ref();
    Transcript::of_pipe(bytes, 1 << 30, 1 << 20)
        .unwrap_or_else(|error| panic!("{name}: {error}\n{}", String::from_utf8_lossy(bytes)))
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The same text as other programs save it.
fn wrappings(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.trim_end_matches('\n').into(),
        text.replace('\n', "\r").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        zstd::encode_all(marked.as_bytes(), 1).unwrap(),
        marked.into(),
    ]
}

#[test]
fn every_form_gives_its_boards() {
    for (seed, count) in [(1, 1), (2, 2), (3, 3), (4, 12), (5, 12)] {
        let pairs = samples::pairs(seed, count);
        let (puzzles, solutions): (Vec<_>, Vec<_>) = pairs.iter().map(|&(p, s)| (Ok(p), Ok(s))).unzip();
        for sample in samples::all(&pairs) {
            let plain = read(sample.name, sample.text());
            for bytes in wrappings(&sample.text()) {
                let transcript = read(sample.name, bytes);
                assert_eq!(transcript.puzzles, puzzles, "{}", sample.name);
                assert_eq!(transcript.solutions == solutions, sample.has_solutions, "{}", sample.name);
                assert!(transcript.lines == plain.lines || sample.name == "xml", "{}", sample.name);
            }
        }
    }
}

#[test]
fn kept_lines_read_back() {
    let pairs = samples::pairs(6, 5);
    for sample in samples::all(&pairs) {
        let original = read(sample.name, sample.text());
        let (appended, rewritten) = (read(sample.name, &original.appended), read(sample.name, &original.rewritten));
        assert_eq!(appended.puzzles, original.puzzles, "{}", sample.name);
        let turn = |boards: &[Result<Board, _>]| boards.iter().map(|it| it.map(|it| turned(&it))).collect::<Vec<_>>();
        assert_eq!(rewritten.puzzles, turn(&original.puzzles), "{}", sample.name);
        assert_eq!(rewritten.solutions, turn(&original.solutions), "{}", sample.name);
    }
}

/// Overwrites, removes or adds one byte of a record, other than a line end.
fn damage(record: &str, random: &mut Random) -> Vec<u8> {
    const BYTES: &[u8] = b"q5.\", ;\t|\0\xFF{]";
    let mut bytes = record.as_bytes().to_vec();
    let is_cell = |at: &usize| bytes[*at].is_ascii_digit() || b".\x90".contains(&bytes[*at]);
    // Only the line with the most cells, or a grid's rows: what stands between records belongs to none.
    let mut start = 0;
    let mut places = Vec::new();
    for line in record.split_inclusive('\n') {
        let cells: Vec<_> = (start..start + line.len()).filter(is_cell).collect();
        if !line.starts_with(['#', 'G', 'P', 'R']) && !line.contains("1 2 3 4 5 6") && !line.contains("1,2,3,4,5,6") {
            places.extend(cells);
        }
        start += line.len();
    }
    let (at, byte) = (places[random.below(places.len())], BYTES[random.below(BYTES.len())]);
    match random.below(3) {
        0 => bytes[at] = byte,
        1 => drop(bytes.remove(at)),
        _ => bytes.insert(at, byte),
    }
    bytes
}

#[test]
fn damage_to_one_record_spares_the_others() {
    let (pairs, mut random) = (samples::pairs(7, 4), Random::keyed(&[7]));
    let mut failures = Vec::new();
    for sample in samples::lines(&pairs).into_iter().chain(samples::parted_grids(&pairs)) {
        // A quote or a delimiter can hide where a record of several lines ends.
        if sample.name.starts_with("break") {
            continue;
        }
        for round in 0..200 {
            let victim = [0, 0, 1, 3][round % 4];
            let mut records: Vec<_> = sample.records.iter().map(|record| record.as_bytes().to_vec()).collect();
            records[victim] = damage(&sample.records[victim], &mut random);
            let text = [sample.head.as_bytes(), &records.concat(), sample.tail.as_bytes()].concat();
            let transcript = Transcript::of_pipe(&text, 1 << 30, 1 << 20).unwrap_or_default();
            let is_spared = |index: usize| {
                transcript.puzzles[index] == Ok(pairs[index].0)
                    && (!sample.has_solutions || transcript.solutions[index] == Ok(pairs[index].1))
            };
            if transcript.puzzles.len() != 4 || !(0..4).filter(|&index| index != victim).all(is_spared) {
                failures.push(format!(
                    "{}, record {victim}:\n{}\n{:?}",
                    sample.name,
                    String::from_utf8_lossy(&records[victim]),
                    transcript.puzzles.iter().map(|it| it.err()).collect::<Vec<_>>()
                ));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_row_lost_or_doubled_spoils_only_its_grid() {
    let pairs = samples::pairs(8, 3);
    for sample in samples::parted_grids(&pairs) {
        for (victim, row, copies) in
            (0..3).flat_map(|victim| (0..9).flat_map(move |row| [(victim, row, 0), (victim, row, 2)]))
        {
            let lines: Vec<&str> = sample.records[victim].split_inclusive('\n').collect();
            let is_row = |line: &&str| {
                line.len() > 8
                    && line.matches(['-', '=', '─']).count() < 9
                    && !line.contains("e ")
                    && !line.contains("d ")
            };
            let Some(at) = (0..lines.len()).rev().filter(|&at| is_row(&lines[at])).nth(row) else { continue };
            // Two empty lines are all that is left of such a row, and they part grids.
            if sample.name == "double spaced" && copies == 0 {
                continue;
            }
            let mut records = sample.records.clone();
            records[victim] = [lines[..at].concat(), lines[at].repeat(copies), lines[at + 1..].concat()].concat();
            let text = sample.head.clone() + &records.concat();
            let puzzles = read(sample.name, &text).puzzles;
            assert_eq!(puzzles.len(), 3, "{}: {puzzles:?}\n{text}", sample.name);
            for (index, puzzle) in puzzles.iter().enumerate() {
                assert!(
                    *puzzle == Ok(pairs[index].0) || (index == victim && puzzle.is_err()),
                    "{}\n{text}",
                    sample.name
                );
            }
        }
    }
}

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
                    let input = Input::open(file.path(), &options).unwrap();
                    assert_eq!(input.has_records_before(), !parts.puzzles.is_empty(), "{}", sample.name);
                    parts.read(input, 1 + random.below(400)).unwrap();
                }
                // A part can't know its line numbers.
                parts.lines.clone_from(&whole.lines);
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
    let mut input = Input::open(file.path(), &InputOptions::default()).unwrap();
    assert!(input.is_mapped());
    let (mut records, mut expected) = (crate::formats::text::Records::default(), pairs.iter().cycle().take(220_000));
    // A target that falls between a CR and its LF.
    while let Some(chunk) = input.next_chunk(83 * 9000 - 1, &|| false).unwrap() {
        chunk.parse(&mut records);
        assert_eq!(records.lines, records.len() as u64);
        assert!(records.puzzles.iter().all(|puzzle| *puzzle == expected.next().unwrap().0));
    }
    assert_eq!((expected.next(), input.remaining()), (None, Some(0)));
}

#[test]
fn boards_read_back_from_every_format_and_back_end() {
    let boards: Vec<Board> =
        samples::pairs(12, 70).into_iter().flat_map(<[_; 2]>::from).chain([Board::EMPTY]).collect();
    for format in [Format::Line, Format::Grid, Format::Pretty] {
        for (blank, crlf) in [(None, false), (None, true), (Some(b'.'), false), (Some(b'0'), true)] {
            let mut singly = Vec::new();
            let portable = Style::new(format, blank, crlf, Backend::PORTABLE);
            for board in &boards {
                singly.extend_from_slice(if singly.is_empty() { b"" } else { portable.separator() });
                write_boards(&portable, &[*board], &mut singly);
            }
            for backend in Backend::available() {
                let mut text = Vec::new();
                write_boards(&Style::new(format, blank, crlf, backend), &boards, &mut text);
                assert_eq!(text, singly);
                let mut transcript = Transcript::default();
                let input = Input::from_reader(
                    "<memory>",
                    std::io::Cursor::new(text),
                    &InputOptions { backend, ..Default::default() },
                );
                transcript.read(input.unwrap(), 5000).unwrap();
                assert_eq!(transcript.puzzles, boards.iter().copied().map(Ok).collect::<Vec<_>>());
            }
        }
    }
}
