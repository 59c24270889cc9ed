//! Finding the fields that `augment` must not copy, since a disguise of the puzzle would make them false.

use crate::formats::text::{Notation, Spelling, find_boards, has_clues_of, is_either_a_completion};
use crate::formats::{Chunk, Error, ErrorKind, OwnField, Records, Role, is_true_in_any_disguise};

/// Refuses if a readable record has a field that would be copied unchanged, but depends on where its cells are.
pub(crate) fn refuse_contradictions(chunk: &dyn Chunk, records: &Records) -> Result<(), Error> {
    let side = records.side();
    let spellings = [
        (Spelling::Digits, true),
        (Spelling::Numbers, side > 9),
        (Spelling::Letters, side > 9),
        (Spelling::Hex, side == 16),
    ];
    let notations: Vec<Notation> =
        spellings.iter().filter(|it| it.1).map(|it| Notation::new(side, it.0, b'.')).collect();
    for record in (0..records.len()).filter(|&record| records.damage(record).is_none()) {
        // Most lines have no room for more than their boards.
        let boards = 1 + usize::from(records.solution(record).is_ok());
        if (1..boards * side * side + "r1c1".len()).contains(&records.text_len(record)) {
            continue;
        }
        let (mut place, mut found) = (0, None);
        chunk.fields(records, record, &mut |field| {
            place += 1;
            if let (None, Some(cause)) = (&found, contradiction(&field, records.puzzle(record), &notations)) {
                found = Some((field.name.map_or(place.to_string(), |name| format!("`{name}`")), cause));
            }
        });
        if let Some((name, cause)) = found {
            let message = format_args!(
                "the field {name} {cause}, so a disguise would contradict it: add that field after augmenting, or drop \
                 the other fields with --format csv or --format jsonl"
            );
            return Err(Error::new(ErrorKind::Request, message));
        }
    }
    Ok(())
}

/// Why a disguise of `puzzle` would contradict this field, if it would.
fn contradiction(field: &OwnField<'_>, puzzle: &[u8], notations: &[Notation]) -> Option<&'static str> {
    if matches!(field.role, Role::Puzzle | Role::Solution | Role::Rules)
        || field.name.is_some_and(is_true_in_any_disguise)
    {
        return None;
    }
    let (text, mut cause) = (field.value.bytes(), None);
    for notation in notations {
        find_boards(text, notation, |board| {
            // A field that is nothing but a solution is disguised with the puzzle, and so is the reverse.
            let is_changed = is_either_a_completion(board, puzzle) && Notation::of_board(text).is_some();
            cause = cause.or(relation(board, puzzle).filter(|_| !is_changed));
        });
    }
    cause.or(names_a_cell(text).then_some("names cells"))
}

fn relation(board: &[u8], puzzle: &[u8]) -> Option<&'static str> {
    let marks = |givens: bool| board.iter().zip(puzzle).all(|(&cell, &given)| cell == u8::from((given != 0) == givens));
    if board.iter().all(|&cell| cell == 0) {
        None
    } else if has_clues_of(board, puzzle) {
        Some(if board == puzzle { "holds the puzzle" } else { "holds the puzzle's solution, or a step toward it" })
    } else if has_clues_of(puzzle, board) {
        Some("holds some of the puzzle's clues")
    } else {
        (marks(true) || marks(false)).then_some("holds a mask of the puzzle's clues")
    }
}

/// Whether a sentence has a word such as `r4c1`, as each step of `explain` does. An id without a space is no sentence.
fn names_a_cell(text: &[u8]) -> bool {
    let mut words = text.split(|byte| !byte.is_ascii_alphanumeric());
    text.contains(&b' ') && words.any(|word| matches!(word, [b'r' | b'R', b'1'..=b'9', b'c' | b'C', b'1'..=b'9']))
}
