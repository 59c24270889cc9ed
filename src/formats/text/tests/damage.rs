//! Every form, with every kind of damage, to its first, a middle and its last record. The damaged record is unreadable
//! or right, and every other keeps its cells and its place.

use std::ops::Range;

use super::samples::{self, Sample};
use crate::Board;
use crate::formats::text::transcript::Transcript;
use crate::random::Random;

const RECORDS: usize = 5;

/// The forms in which an empty field is a blank, so that no reader could miss a lost digit.
const EMPTY_IS_BLANK: [&str; 11] = [
    "81 fields",
    "81 fields, some empty",
    "81 fields and an index",
    "162 fields",
    "ruled off",
    "numbered",
    "empty cells",
    "zeros and spacers",
    "titled sheet",
    "table",
    "unparted sheet",
];

/// One record of a sample, about to be damaged.
struct Victim<'a> {
    sample: &'a Sample,
    pairs: &'a [(Board, Board)],
    index: usize,
}

impl Victim<'_> {
    fn text(&self) -> &[u8] {
        self.sample.records[self.index].as_bytes()
    }

    /// The record with another puzzle, and where in it that puzzle's givens stand.
    fn with_puzzle(&self, puzzle: &Board) -> (Vec<u8>, Vec<usize>) {
        let other = Board(puzzle.0.map(|cell| [0, 2, 3, 4, 5, 6, 7, 8, 9, 1][usize::from(cell)]));
        let [text, other] = [puzzle, &other].map(|it| (self.sample.record)(self.index, it, &self.pairs[self.index].1));
        let givens = (0..text.len()).filter(|&at| text.as_bytes()[at] != other.as_bytes()[at]).collect();
        (text.into_bytes(), givens)
    }

    fn givens(&self) -> Vec<usize> {
        self.with_puzzle(&self.pairs[self.index].0).1
    }

    /// Where the lines stand that have the puzzle's cells on them.
    fn rows(&self) -> Vec<Range<usize>> {
        let (full, cells) = self.with_puzzle(&Board([1; 81]));
        let rows = line_spans(&full).zip(line_spans(self.text()));
        rows.filter(|(full, _)| cells.iter().any(|cell| full.contains(cell))).map(|(_, own)| own).collect()
    }

    fn replaced(&self, span: Range<usize>, new: &[u8]) -> Vec<u8> {
        [&self.text()[..span.start], new, &self.text()[span.end..]].concat()
    }

    /// What is wrong with how the file reads when `damaged` stands in this record's place.
    fn fault(&self, damaged: &[u8], may_lose_given: bool) -> Option<String> {
        let Self { sample, pairs, index } = *self;
        let (before, after) = (sample.records[..index].concat(), sample.records[index + 1..].concat());
        let text = [sample.head.as_bytes(), before.as_bytes(), damaged, after.as_bytes(), sample.tail.as_bytes()];
        let read = match Transcript::of_pipe(&text.concat(), 1 << 30, 1 << 20) {
            // Only intact grids show that a sheet's empty rows are spacers.
            Err(error) if EMPTY_IS_BLANK.contains(&sample.name) && error.to_string().contains("empty rows") => {
                return None;
            }
            read => read.unwrap_or_default(),
        };
        let is_sound = |record: usize| match (&read.puzzles[record], &pairs[record]) {
            (Err(_), _) => record == index,
            (Ok(found), (puzzle, _)) if record == index => {
                let changed = || found.iter().zip(puzzle.0).filter(|(found, own)| **found != *own);
                changed().count() <= usize::from(may_lose_given) && changed().all(|(&found, _)| found == 0)
            }
            (Ok(found), (puzzle, solution)) => {
                *found == puzzle.0 && (!sample.has_solutions || read.solutions[record] == Ok(solution.0.to_vec()))
            }
        };
        let causes: Vec<_> = read.puzzles.iter().map(|it| it.as_ref().err()).collect();
        (causes.len() != RECORDS || !(0..RECORDS).all(is_sound))
            .then(|| format!("{}, record {index}: {causes:?}\n{}", sample.name, String::from_utf8_lossy(damaged)))
    }
}

fn line_spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let lengths = text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::len);
    lengths.scan(0, |start, len| Some(std::mem::replace(start, *start + len)..*start))
}

/// Tries every damaged text that `damage` makes of every victim, and lists the first fault of each sample.
fn check(
    samples: fn(&[(Board, Board)]) -> Vec<Sample>,
    is_typo: bool,
    mut damage: impl FnMut(&Victim) -> Vec<Vec<u8>>,
) {
    let pairs = samples::pairs(7, RECORDS);
    let mut faults = Vec::new();
    for sample in &samples(&pairs) {
        let mut victims = [0, 2, RECORDS - 1].into_iter().map(|index| Victim { sample, pairs: &pairs, index });
        let may_lose_given = is_typo && EMPTY_IS_BLANK.contains(&sample.name);
        faults
            .extend(victims.find_map(|victim| damage(&victim).iter().find_map(|it| victim.fault(it, may_lose_given))));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Forms in which something shows where each record ends. A record of several lines relies on its quotes for that.
fn delimited(pairs: &[(Board, Board)]) -> Vec<Sample> {
    let lines = samples::lines(pairs).into_iter().filter(|sample| !sample.name.starts_with("break"));
    lines.chain(samples::parted_grids(pairs)).collect()
}

#[test]
fn typos() {
    let mut random = Random::keyed(&[7]);
    check(delimited, true, |victim| {
        let givens = victim.givens();
        let mut texts = Vec::new();
        for byte in b"q\", ;\t|\0\xFF{]#".chunks(1) {
            let at = givens[random.below(givens.len())];
            texts.extend([victim.replaced(at..at + 1, byte), victim.replaced(at..at, byte)]);
        }
        for at in [givens[0], givens[random.below(givens.len())], givens[givens.len() - 1]] {
            texts.extend([victim.replaced(at..at + 1, b""), victim.replaced(at..at, &victim.text()[at..=at])]);
        }
        // With a typo in each third, no run of cells is half a board.
        let mut twice = victim.text().to_vec();
        (twice[givens[givens.len() / 3]], twice[givens[2 * givens.len() / 3]]) = (b'l', b'O');
        texts.push(twice);
        texts
    });
}

#[test]
fn a_cut_at_either_end() {
    check(delimited, false, |victim| {
        let (givens, rows) = (victim.givens(), victim.rows());
        let (start, end) = (rows[0].start, rows[rows.len() - 1].end - 1);
        let character_at = |at| (0..=at).rfind(|&at| str::from_utf8(&victim.text()[..at]).is_ok()).unwrap();
        let places = (1..6).map(|sixth| character_at(givens[sixth * givens.len() / 6]));
        places.flat_map(|at| [victim.replaced(start..at, b""), victim.replaced(at..end, b"")]).collect()
    });
}

#[test]
fn an_empty_field_or_a_word_for_none() {
    check(delimited, false, |victim| {
        let (text, cells) = victim.with_puzzle(&Board([1; 81]));
        let start = (0..=cells[0]).rfind(|&at| str::from_utf8(&text[..at]).is_ok()).unwrap();
        let rows = victim.rows();
        let with = |word: &[u8]| match rows.len() {
            1 => [&text[..start], word, &text[cells[80] + 1..]].concat(),
            _ => victim.replaced(rows[0].start..rows[8].end - 1, word),
        };
        // A line of which nothing is left is an empty line.
        let has_rest = rows.len() == 1 && line_spans(&text).any(|it| it.contains(&start) && it.len() > 90 + 2);
        let is_field = text[start..cells[80]].is_ascii() && cells[80] - start == 80;
        let mut texts = vec![with(b"N/A"), with(b"unsolvable")];
        texts.extend(
            (is_field && (has_rest || victim.sample.head.lines().last().is_some_and(|it| it.contains(','))))
                .then(|| with(b"")),
        );
        texts
    });
}

#[test]
fn a_row_lost_doubled_or_overwritten() {
    check(samples::parted_grids, false, |victim| {
        let damage = |row: Range<usize>| {
            [&b""[..], &victim.text()[row.clone()].repeat(2), b"\n", b"lost row\n"]
                .map(|it| victim.replaced(row.clone(), it))
        };
        victim.rows().into_iter().flat_map(damage).collect()
    });
}

#[test]
fn a_band_lost_or_doubled() {
    check(samples::parted_grids, false, |victim| {
        let rows = victim.rows();
        // With the gap that follows or precedes it, or without; and two bands at once.
        let spans = [(0, 3), (3, 6), (0, 6)].map(|(first, next)| rows[first].start..rows[next].start).into_iter();
        let spans = spans.chain([(0, 2), (3, 5), (6, 8)].map(|(first, last)| rows[first].start..rows[last].end));
        let lost = spans.chain(std::iter::once(rows[5].end..rows[8].end)).map(|span| victim.replaced(span, b""));
        let doubled = [rows[0].start..rows[3].start, rows[3].start..rows[5].end, rows[5].end..rows[8].end];
        lost.chain(doubled.map(|span| victim.replaced(span.clone(), &victim.text()[span].repeat(2)))).collect()
    });
}

#[test]
fn a_rule_or_another_line_of_a_gap_lost_or_doubled() {
    check(samples::parted_grids, false, |victim| {
        let rows = victim.rows();
        // Where the columns' numbers follow a grid at once, nothing tells them from its rows.
        let is_needed = |line: &Range<usize>| {
            line.len() == 1 && victim.text().starts_with(b"1 2 3")
                || line.len() == 1 && victim.text().starts_with(b"  1 2 3")
        };
        let others = line_spans(victim.text()).filter(|line| !rows.contains(line) && !is_needed(line));
        let damage = |line: Range<usize>| {
            [0, 2].map(|it| victim.replaced(line.clone(), &victim.text()[line.clone()].repeat(it)))
        };
        others.flat_map(damage).collect()
    });
}
