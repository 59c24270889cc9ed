//! What a book says of one puzzle.

use crate::cancel::{Cancel, Cancelled};
use crate::formats::batch::{Batch, Kind, Lineage, Rank, Status, Value};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::input::Origin;
use crate::formats::layout::{Keeping, Layout};
use crate::general::GeneralEngine;
use crate::rules::{Grids, Wanted};
use crate::{Backend, Level, Rules, Technique};

/// A book is held in memory until its end, and nobody prints more.
const MOST_PUZZLES: u64 = 10_000;

/// The fields that hold a rating, the best first, each with the word that is printed before its value.
const RATINGS: [(&str, &str); 5] =
    [("se", "SE"), ("rating", "Rating"), ("level", "Level"), ("difficulty", "Difficulty"), ("score", "Score")];

#[derive(Debug)]
pub(in crate::formats) struct Entry {
    pub(super) rules: Rules,
    /// Empty where a word stands in its place.
    pub(super) puzzle: Vec<u8>,
    /// Empty unless the puzzle has exactly one solution.
    pub(super) answer: Vec<u8>,
    pub(super) rating: String,
    pub(super) status: Status,
}

pub(super) fn check_count(puzzles: u64) -> Result<(), Error> {
    let cause = "a book holds at most 10,000 puzzles: pick some with `sudoku filter --take`, \
                 or write several books with --shards";
    if puzzles <= MOST_PUZZLES { Ok(()) } else { Err(Error::new(ErrorKind::Request, cause)) }
}

/// The place of the field that is printed. Results that are no puzzles are refused.
pub(super) fn puzzle_field(layout: &Layout) -> Result<usize, Error> {
    let answer = layout.fields.iter().enumerate().find(|(_, field)| field.rank == Rank::Answer);
    let puzzle = answer.filter(|(_, field)| field.kind == Kind::Board && !["solution", "board"].contains(&field.name));
    let cause = match puzzle {
        _ if layout.boards.has_marks => "a book holds puzzles, and these are pencil marks: use --format pretty",
        Some((place, _)) if layout.keeping == Keeping::Nothing => return Ok(place),
        _ => {
            "a book holds puzzles, and these results are something else. `sudoku convert FILE -o book.pdf` prints \
             puzzles with their answers, and with their ratings if FILE has a column of them"
        }
    };
    Err(Error::new(ErrorKind::Request, cause))
}

impl Entry {
    /// Adds an entry for each row of a batch. They have no answers until they are [solved](Self::solve).
    pub(in crate::formats) fn add_rows(
        entries: &mut Vec<Self>,
        layout: &Layout,
        (batch, lineage): (&Batch<'_>, Lineage<'_>),
        origin: Option<Origin<'_>>,
    ) -> Result<(), Error> {
        check_count((entries.len() + batch.len()) as u64)?;
        let (puzzle_field, se_field) = (puzzle_field(layout)?, batch.fields.iter().position(|it| it.name == "se"));
        for (row, &status) in batch.statuses.iter().enumerate() {
            let puzzle = if let Value::Board(cells) = batch.value(puzzle_field, row) { cells } else { &[] };
            let record = lineage.record(row);
            // A record's rating holds for its puzzle in any disguise, but not for one that is made from it.
            let is_rated_alike =
                |origin: &Origin<'_>| lineage.transform(row).is_some() || origin.records.puzzle(record) == puzzle;
            let rating = match se_field.map(|field| batch.value(field, row)) {
                Some(Value::Decimal(se, decimals)) => Some(format!("SE {se:.decimals$}")),
                _ => origin.filter(is_rated_alike).and_then(|origin| rating_of(origin, record)),
            };
            entries.push(Self {
                rules: batch.rules(row).unwrap_or(&layout.boards.rules).clone(),
                puzzle: puzzle.into(),
                answer: Vec::new(),
                rating: rating.unwrap_or_default(),
                status,
            });
        }
        Ok(())
    }

    /// Finds the answers, and returns each entry's status. An input's own solutions are never trusted for them.
    pub(in crate::formats) fn solve(
        entries: &mut [Self],
        backend: Backend,
        cancel: &Cancel,
    ) -> Result<Vec<Status>, Cancelled> {
        let mut open: Vec<&mut Self> = entries.iter_mut().filter(|entry| !entry.puzzle.is_empty()).collect();
        let rules: Vec<Rules> = open.iter().map(|entry| entry.rules.clone()).collect();
        let cells: Vec<u8> = open.iter().flat_map(|entry| &entry.puzzle).copied().collect();
        let (puzzles, mut answers, mut counts) =
            (Grids::trusted(&rules, &cells), vec![0; cells.len()], vec![0; open.len()]);
        GeneralEngine::new(backend).solve(puzzles, Wanted::Only, &mut answers, &mut counts, cancel)?;
        for ((entry, answer), count) in open.iter_mut().zip(answers.chunks(puzzles.side().pow(2))).zip(counts) {
            match count {
                0 => entry.status = Status::Unsolvable,
                1 => (entry.status, entry.answer) = (Status::Ok, answer.into()),
                _ => entry.status = Status::Multiple,
            }
        }
        Ok(entries.iter().map(|entry| entry.status).collect())
    }

    /// About how many bytes it keeps in memory.
    pub(in crate::formats) fn weight(&self) -> usize {
        size_of::<Self>() + 2 * self.puzzle.len()
    }
}

/// The rating among a record's own fields.
fn rating_of(Origin { chunk, records }: Origin<'_>, record: usize) -> Option<String> {
    let (mut ratings, mut before) = (Vec::new(), String::new());
    chunk.fields(records, record, &mut |field| {
        let value: String = String::from_utf8_lossy(field.value.bytes()).trim().chars().take(24).collect();
        // Our own lines have no header. There a technique follows its rating, and a level is known by its name.
        let (name, rating) = match field.name {
            Some(name) => (name.trim(), &value),
            None if value.parse::<Technique>().is_ok() && before.parse::<f64>().is_ok() => ("se", &before),
            None if value.parse::<Level>().is_ok() => ("level", &value),
            None => ("", &value),
        };
        let rank = RATINGS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        ratings.extend(rank.filter(|_| !rating.is_empty()).map(|rank| (rank, format!("{} {rating}", RATINGS[rank].1))));
        before = value;
    });
    Some(ratings.into_iter().min()?.1)
}
