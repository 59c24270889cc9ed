//! Intact files.

use super::samples;
use super::support::{read, wrappings};
use crate::formats::bare::boards::write as write_boards;
use crate::formats::text::transcript::{Transcript, disguise};
use crate::formats::text::{InputOptions, TextInput, Unwrapped};
use crate::formats::{Format, Style};
use crate::{Backend, Board};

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
