//! Intact files, as other programs save them.

use super::samples;
use crate::formats::bare::write_boards;
use crate::formats::input::InputOptions;
use crate::formats::text::transcript::{Transcript, disguise};
use crate::formats::text::{TextInput, Unwrapped};
use crate::formats::{Format, Style};
use crate::{Backend, Board};
use std::path::Path;

#[test]
fn every_form_gives_its_boards() {
    for (seed, count) in [(1, 1), (2, 2), (3, 3), (4, 12), (5, 12)] {
        let pairs = samples::pairs(seed, count);
        let (puzzles, solutions): (Vec<_>, Vec<_>) =
            pairs.iter().map(|&(p, s)| (Ok(p.0.to_vec()), Ok(s.0.to_vec()))).unzip();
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
fn every_line_is_part_of_a_record_or_is_counted_as_skipped() {
    let pairs = samples::pairs(13, 6);
    for (samples, lines_in_record) in [(samples::lines(&pairs), 1), (samples::parted_grids(&pairs), 9)] {
        for sample in samples.iter().filter(|sample| !sample.name.starts_with("break")) {
            let skipped: u64 = read(sample.name, sample.text()).skipped.iter().map(|(_, lines)| lines.count).sum();
            assert_eq!(6 * lines_in_record + skipped as usize, sample.text().lines().count(), "{}", sample.name);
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
        let disguised = |board: Vec<u8>| disguise().apply(Board::view(&board)).0.to_vec();
        let turn = |boards: &[Result<_, _>]| boards.iter().map(|it| it.clone().map(disguised)).collect::<Vec<_>>();
        assert_eq!(rewritten.puzzles, turn(&original.puzzles), "{}", sample.name);
        assert_eq!(rewritten.solutions, turn(&original.solutions), "{}", sample.name);
    }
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
                write_boards(&portable, &board.0, &crate::Rules::CLASSIC, &mut singly);
            }
            for backend in Backend::available() {
                let mut text = Vec::new();
                write_boards(
                    &Style::new(format, blank, crlf, backend),
                    Board::slice_as_cells(&boards).as_flattened(),
                    &crate::Rules::CLASSIC,
                    &mut text,
                );
                assert_eq!(text, singly);
                let mut transcript = Transcript::default();
                let options = &InputOptions { backend, ..Default::default() };
                let input =
                    TextInput::new("", Unwrapped::of_reader(std::io::Cursor::new(text), options).unwrap(), options);
                transcript.read(input.unwrap(), 5000).unwrap();
                assert_eq!(transcript.puzzles, boards.iter().map(|it| Ok(it.0.to_vec())).collect::<Vec<_>>());
            }
        }
    }
}

pub(super) fn open(path: &Path, options: &InputOptions) -> TextInput {
    TextInput::new("in", Unwrapped::of_file(std::fs::File::open(path).unwrap(), options).unwrap(), options).unwrap()
}

pub(super) fn read(name: &str, bytes: impl AsRef<[u8]>) -> Transcript {
    let bytes = bytes.as_ref();
    Transcript::of_pipe(bytes, 1 << 30, 1 << 20)
        .unwrap_or_else(|error| panic!("{name}: {error}\n{}", String::from_utf8_lossy(bytes)))
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The same text as other programs save it.
pub(super) fn wrappings(text: &str) -> [Vec<u8>; 7] {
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
