//! Accounting for each line of a table: it is a record, or it is skipped for a reason.

use super::fields::{contents, fields, join};
use super::header::is_number;
use super::layout::{Spelling, Table};
use super::locate::has_several_puzzles;
use crate::formats::damage::Damage;
use crate::formats::doubt::Doubt;
use crate::formats::records::{Extent, Record, Records};
use crate::formats::skipped::Skip;
use crate::formats::text::cells::{self, is_board_like};
use crate::formats::text::grids::is_row;
use crate::formats::text::likeness::{holds_half_board, is_cut_record, is_lost_board};
use crate::formats::text::lines::{DELIMITERS, line_at, trim};
use crate::formats::text::words::{
    closing, empty_or_rule, is_comment, is_count, is_number_or_date, our_word, says_none,
};
use crate::{Backend, Board};

impl Table {
    /// Reads a chunk, of which the first `head` bytes lie above the table's body. Without a back end, no fast path is
    /// taken.
    pub(in crate::formats::text) fn parse(
        &self,
        text: &[u8],
        head: usize,
        backend: Option<Backend>,
        records: &mut Records,
    ) {
        let (mut at, closing) = (0, if self.may_close() { closing(text) } else { text.len() });
        loop {
            if let Some(backend) = backend.filter(|_| at >= head) {
                at = self.parse_regular(text, at, backend, records);
            }
            let Some(line) = line_at(text, at) else { return };
            let (line, count) = join(text, line, true).filter(|_| !self.is_each_line()).unwrap_or((line, 1));
            let is_end = at >= closing && !trim(line.text).is_empty();
            match if is_end { Err(Skip::End) } else { self.read(line.text, at < head) } {
                Ok(record) => {
                    if let Some(doubt) = record.puzzle.ok().and_then(|_| self.doubt(line.text)) {
                        records.doubt(doubt, records.lines);
                    }
                    records.push(Extent::new(records.lines, line.span()), record);
                }
                Err(reason) => records.skipped.add(reason, records.lines, count),
            }
            (at, records.lines) = (line.next, records.lines + count);
        }
    }

    /// Whether a last line that says `end` is skipped. Under the names of several fields it is a row like any other.
    pub(in crate::formats::text) fn may_close(&self) -> bool {
        !self.is_each_line() && self.names().len() < 2
    }

    /// The record on a line, or why it has none.
    fn read(&self, line: &[u8], is_above_body: bool) -> Result<Record, Skip> {
        let is_any_line_a_record = self.is_each_line();
        if !is_any_line_a_record && is_comment(line) && (is_above_body || !self.is_row_with_hash(line)) {
            return Err(if self.is_header(line) { Skip::Header } else { Skip::Comment });
        }
        let located = self.locate(line);
        // A row of dashes reads as a board without givens, and may yet be a rule.
        let has_givens = located.as_ref().is_ok_and(|(puzzle, _)| *puzzle != Board::EMPTY);
        if !is_any_line_a_record
            && !has_givens
            && let Some(reason) = self.reason_to_skip(line, located.is_ok(), is_above_body)
        {
            return Err(reason);
        }
        Ok(match located {
            Ok((puzzle, spans)) => {
                let solution = spans.solution.map_or(Err(Damage::Missing), |span| self.board(&line[span]));
                Record { puzzle: Ok(puzzle), solution }
            }
            Err(cause) => Err(self.plainer_cause(line).unwrap_or(cause)).into(),
        })
    }

    fn reason_to_skip(&self, line: &[u8], reads_as_board: bool, is_above_body: bool) -> Option<Skip> {
        if let Some(reason) = empty_or_rule(line, self.blank.filter(|_| reads_as_board)) {
            (is_above_body || !self.is_row_of_gaps(line)).then_some(reason)
        } else if self.is_header(line) {
            Some(Skip::Header)
        } else if !(is_above_body || self.titles.contains(line)) || self.is_damaged_record(line) {
            None
        } else {
            Some(if is_count(trim(line)) { Skip::Count } else { Skip::Title })
        }
    }

    pub(in crate::formats::text) fn is_header(&self, line: &[u8]) -> bool {
        self.header.as_ref().is_some_and(|header| header.is(line, self.delimiter))
    }

    /// Whether a line stands under a header of several fields, and has as many.
    pub(super) fn has_headers_fields(&self, line: &[u8]) -> bool {
        self.names().len() > 1 && self.count_fields(line) == self.names().len()
    }

    /// Whether a line that looks like a comment is a row whose first field starts so, as the id `#1` does.
    fn is_row_with_hash(&self, line: &[u8]) -> bool {
        let fields = || contents(line, self.delimiter).map(|span| &line[span]);
        let is_id = || matches!(fields().next(), Some([b'#', number @ ..]) if is_number(number));
        if self.has_headers_fields(line) {
            self.has_hash_ids || is_id() || fields().any(holds_half_board)
        } else {
            self.has_hash_ids && fields().skip(1).any(|field| !field.is_empty() && is_lost_board(field))
        }
    }

    /// Whether a line that looks empty or drawn is how a program writes a row of missing values: `""` or `-,-`.
    fn is_row_of_gaps(&self, line: &[u8]) -> bool {
        let is_dashes = || contents(line, self.delimiter).all(|span| &line[span] == b"-");
        self.header.is_some() && self.count_fields(line) == self.width && (line == b"\"\"" || is_dashes())
    }

    /// Whether a line that would else be a title is a record. It is where it holds cells, or has the fields of the first
    /// complete record, with its numbers or a word for the missing puzzle.
    pub(super) fn is_damaged_record(&self, line: &[u8]) -> bool {
        let fields: Vec<&[u8]> = contents(line, self.delimiter).map(|span| &line[span]).collect();
        // A data frame without names numbers its columns from 0.
        let numbers = fields.strip_prefix(&[&b""[..]]).unwrap_or(&fields);
        let is_numbering =
            numbers.len() > 1 && (0..).zip(numbers).all(|(number, it)| number.to_string().as_bytes() == *it);
        let is_cut_board = |text: &[u8]| {
            let is_cell = |&byte: &u8| byte.is_ascii_digit() || byte == b'.' || Some(byte) == self.blank;
            text.iter().all(is_cell)
                && text.iter().any(u8::is_ascii_digit)
                && !is_count(text)
                && !is_number_or_date(text)
        };
        let has_shape = || {
            let puzzle = fields[self.puzzle];
            let has_number =
                |before: usize| self.numbers.iter().any(|&index| index < before && is_number(fields[index]));
            // A title may end with a year or, where spaces part fields, start with a number.
            let has_id = has_number(self.puzzle) && self.delimiter != Some(b' ') && !puzzle.contains(&b' ');
            has_id || (is_lost_board(puzzle) && (!puzzle.is_empty() || has_number(self.width)))
        };
        let is_like_record = || {
            is_cut_record(line)
                || is_cut_board(fields.first().copied().unwrap_or_default())
                || (self.delimiter.is_some() && fields.len() == self.width && has_shape())
        };
        is_never_a_title(line) || (!is_numbering && !self.is_header(line) && is_like_record())
    }

    /// What is wrong with a line, where that says more than what is wrong with the puzzle's field.
    fn plainer_cause(&self, line: &[u8]) -> Option<Damage> {
        if self.delimiter.is_some() || self.spelling != Spelling::Packed {
            return None;
        }
        let any_fields = || line.split(|byte| DELIMITERS[..3].contains(byte)).map(trim);
        match DELIMITERS[..3].iter().map(|&delimiter| fields(line, Some(delimiter)).count()).max() {
            Some(found @ 82..) if !is_board_like(line) => Some(Damage::CellsInDoubt(found as u32)),
            _ if is_row(line) => Some(Damage::GridAmongLines),
            _ => any_fields()
                .filter(|it| is_board_like(it) || our_word(it).is_some())
                .find_map(|it| cells::packed(it).err()),
        }
    }

    /// Another reading that a readable record allows.
    fn doubt(&self, line: &[u8]) -> Option<Doubt> {
        let is_struck = |field: &[u8]| !field.is_empty() && field.split(|&byte| byte == b' ').all(|it| it.len() == 3);
        let next_field = || contents(line, self.delimiter).nth(self.puzzle + 1).map(|span| &line[span]);
        if self.has_struck_field && next_field().is_some_and(is_struck) {
            Some(Doubt::StruckCandidates)
        } else {
            let is_long = self.longest.is_some_and(|longest| line.len() > longest);
            (is_long && has_several_puzzles(line)).then_some(Doubt::SeveralPuzzles)
        }
    }
}

/// Whether a line is a record in any file: it holds half a board of cells, a grid's row, or one of our words.
pub(in crate::formats::text) fn is_never_a_title(line: &[u8]) -> bool {
    holds_half_board(line)
        || says_none(line)
        || (is_row(line) && !is_count(trim(line)))
        || line.split(|byte| DELIMITERS[..3].contains(byte)).any(|field| our_word(trim(field)).is_some())
}
