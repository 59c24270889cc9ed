//! What one line is in a file of grids.

use super::row::{Row, Token};
use crate::board::cell_of;
use crate::formats::damage::Damage;
use crate::formats::skipped::Skip;
use crate::formats::text::cells::{HALF_BOARD, blank_in, cell_symbols, groups, single_cell};
use crate::formats::text::likeness::holds_half_board;
use crate::formats::text::lines::{first_char, symbols, trim};
use crate::formats::text::words::{is_comment, is_number_or_date, is_placeholder, our_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A row, perhaps damaged.
    Row(Row),
    /// Part of a gap.
    Skipped(Skip),
    /// A record that is no grid.
    Stray(Damage),
}

/// What may part a row's cells, so that one can be left empty.
const DELIMITERS: [u8; 4] = *b",;\t|";

/// What may stand between and around a row's cells.
const FRAME: &[u8] = b" \t|!:,;[](){}\"'";

/// Whether a line is a grid's row.
pub(in crate::formats::text) fn is_row(line: &[u8]) -> bool {
    matches!(classify(line, None), Kind::Row(row) if row.is_exact() && !row.is_void())
}

/// The first of these lines that is a row of something that we don't read, if most of a grid is like it.
pub(in crate::formats::text) fn common_flaw<'a>(lines: impl Iterator<Item = (u64, &'a [u8])>) -> Option<(u64, Damage)> {
    let rows = lines.filter_map(|(number, line)| match classify(line, None) {
        Kind::Row(row) if row.flaw.is_some_and(|flaw| flaw != Damage::Missing) => Some((number, row)),
        _ => None,
    });
    let rows: Vec<_> = rows.collect();
    let &(number, first) = rows.first()?;
    // The rows of a smaller grid are short of cells too, but have no high digits.
    let is_nine_wide = rows.iter().any(|(_, row)| row.tokens().iter().any(|it| matches!(it, Token::Cell(7..))));
    let is_common = rows.iter().filter(|(_, row)| row.flaw == first.flaw).count() >= 5;
    first.flaw.filter(|_| is_common && is_nine_wide).map(|flaw| (number, flaw))
}

/// `blank` is the file's blank: nine dashes are a row if it is a dash, and otherwise a rule.
pub(super) fn classify(line: &[u8], blank: Option<u8>) -> Kind {
    if line.is_empty() {
        return Kind::Skipped(Skip::Empty);
    } else if is_numbered_word(line) {
        return Kind::Skipped(Skip::Label);
    }
    let solid = trim(line);
    if is_comment(solid) {
        return Kind::Skipped(Skip::Comment);
    } else if let Some(word) = our_word(solid) {
        return Kind::Stray(Damage::Word(word));
    } else if is_placeholder(solid) {
        return Kind::Row(Row { flaw: Some(Damage::Missing), ..Row::NONE });
    }
    let kind = classify_cells(without_row_word(without_code(without_comment(line))), blank);
    let is_settled = matches!(kind, Kind::Row(row) if row.is_exact() || row.flaw.is_some());
    if solid.len() >= HALF_BOARD && !is_settled && holds_half_board(solid) {
        return Kind::Stray(Damage::LineAmongGrids);
    }
    kind
}

/// Whether a line is like `Grid 12`. That is the commonest label, and much quicker to tell than the others.
fn is_numbered_word(line: &[u8]) -> bool {
    let (word, rest) = line.split_at(line.iter().take_while(|it| it.is_ascii_alphabetic()).count());
    let is_number =
        matches!(rest, [b' ', digits @ ..] if (1..8).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit));
    is_number && matches!(word, [b'A'..=b'W', b'a'..=b'w', _, _, ..]) && word.len() < 20
}

fn classify_cells(line: &[u8], blank: Option<u8>) -> Kind {
    const LABEL: Kind = Kind::Skipped(Skip::Label);
    let census = Census::of(line);
    // A row may have a letter or two in it by damage, or a short word if its other cells are all there.
    let has_cells = census.digits + census.dots + census.strokes >= 8 && census.delimiter().is_none();
    let is_wordy = census.letters > if has_cells { 4 } else { 2 };
    if is_wordy && census.has_several_letters {
        return LABEL;
    }
    let mut row = census.delimiter().map_or_else(|| undelimited(line), |delimiter| delimited(line, delimiter));
    if census.digits + census.letters == 0 && census.strokes > census.dots {
        let is_blanks = row.is_exact() && census.strokes == 9 && row.blank == blank;
        return if is_blanks { Kind::Row(row) } else { Kind::Skipped(Skip::Rule) };
    } else if row.is_exact() {
        return Kind::Row(row);
    }
    row.flaw = flaw(line, &row);
    let is_short_row = || row.len >= 3 && row.cells() == row.len && groups(line).count() == row.len;
    let is_adorned = row.blank != blank && census.dots == 0 && census.strokes > census.digits;
    let is_title = is_wordy
        || is_adorned
        || (census.delimiter().is_none() && is_number_or_date(trim(line)))
        || (census.letters > 0 && row.len == 9 && row.tokens()[1..].iter().all(|&token| token == Token::Empty));
    match row.len {
        0 if census.delimiters[3] > 0 => Kind::Skipped(Skip::Rule),
        0 if trim(line).is_empty() || census.delimiters != [0; 4] && !census.brackets => Kind::Skipped(Skip::Empty),
        _ if row.tokens[0] == Token::Empty && row.is_ruler() => Kind::Skipped(Skip::ColumnNumbers),
        _ if row.flaw.is_some() || row.is_void() => Kind::Row(row),
        _ if is_title || (row.len > 20 && groups(line).count() != 16) => LABEL,
        _ if row.cells() >= 5 && census.digits + census.dots > 0 || is_short_row() => Kind::Row(row),
        _ => LABEL,
    }
}

/// How many of each sort of symbol a line has.
#[derive(Default)]
struct Census {
    digits: usize,
    letters: usize,
    /// Whether the letters differ, as those of a word do.
    has_several_letters: bool,
    dots: usize,
    /// The symbols that rules are drawn with.
    strokes: usize,
    /// In the order of [`DELIMITERS`].
    delimiters: [usize; 4],
    brackets: bool,
}

impl Census {
    fn of(line: &[u8]) -> Self {
        let (mut census, mut first_letter) = (Self::default(), None);
        for (symbol, _) in symbols(line) {
            match symbol {
                b'0'..=b'9' => census.digits += 1,
                b'.' | b'x' | b'X' => census.dots += 1,
                b'a'..=b'z' | b'A'..=b'Z' | b'?' => {
                    census.letters += 1;
                    census.has_several_letters |= *first_letter.get_or_insert(symbol) != symbol;
                }
                b'-' | b'=' | b'+' | b'*' | b'_' | b'~' => census.strokes += 1,
                b',' => census.delimiters[0] += 1,
                b';' => census.delimiters[1] += 1,
                b'\t' => census.delimiters[2] += 1,
                b'|' => census.delimiters[3] += 1,
                b'[' | b'{' | b'(' => census.brackets = true,
                _ => {}
            }
        }
        census
    }

    /// The delimiter, if there is one between every two cells. Only then can a cell be left empty.
    fn delimiter(&self) -> Option<u8> {
        (0..4).find(|&index| self.delimiters[index] >= 8 && !self.brackets).map(|index| DELIMITERS[index])
    }
}

/// What a line that is not nine cells is a row of, if that is plain.
fn flaw(line: &[u8], row: &Row) -> Option<Damage> {
    let is_given = |symbol: &u8| (b'1'..=b'9').contains(symbol);
    let solid = || symbols(line).filter(|(symbol, _)| !FRAME.contains(symbol));
    let mut strangers = solid().filter(|(symbol, _)| !is_given(symbol));
    if let Some((symbol, place)) = strangers.next() {
        // A title in another script is all `?` to us, so the characters themselves are compared.
        let is_repeated = strangers.clone().count() > 0 && strangers.all(|(_, it)| line[it] == line[place.clone()]);
        let may_be_blank = cell_of(symbol).is_none() && !b"=~".contains(&symbol);
        return (is_repeated && may_be_blank && solid().count() == 9)
            .then(|| Damage::UnknownBlank(first_char(&line[place])));
    }
    let words = || line.split(|byte| !is_given(byte)).filter(|word| !word.is_empty());
    if words().count() == 9 && words().all(|word| word.is_sorted_by(|a, b| a < b)) {
        return (words().filter(|word| word.len() > 1).count() > 1).then_some(Damage::PencilMarks);
    }
    let count = |wanted: u8| symbols(line).filter(|&(symbol, _)| symbol == wanted).count();
    let has_room = (count(b'|') >= 2 && count(b' ') + row.len >= 9) || (row.len >= 2 && count(b' ') > row.len + 1);
    let is_bare = row.len >= 2 && line.len() == 9 && line.windows(2).any(|pair| pair == b"  ");
    ((1..9).contains(&row.len) && (has_room || is_bare)).then_some(Damage::SpaceBlanks)
}

/// A row without the comment that follows its cells.
fn without_comment(line: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| {
        matches!(line[at..], [b'#', ..] | [b'/', b'/' | b'*', ..])
            && (line[..at].last().is_some_and(u8::is_ascii_whitespace)
                || line[..at].iter().any(|it| b"]}".contains(it)))
    };
    let start = memchr::memchr2_iter(b'#', b'/', line).take(8).find(starts_comment);
    &line[..start.filter(|&start| groups(&line[..start]).sum::<usize>() >= 9).unwrap_or(line.len())]
}

/// In a program's source, the first and last rows share their lines with code: `board = array([[`, `]], dtype=int)`.
fn without_code(line: &[u8]) -> &[u8] {
    let pair =
        |line: &[u8], brackets: &[u8]| line.windows(2).position(|it| it[0] == it[1] && brackets.contains(&it[0]));
    // Without a letter it is no code, and may be a cell too many.
    let is_code = |text: &[u8]| text.iter().any(u8::is_ascii_alphabetic);
    let line = &line[pair(line, b"[{").filter(|&start| is_code(&line[..start])).unwrap_or(0)..];
    &line[..pair(line, b"]}").filter(|&end| is_code(&line[end..])).unwrap_or(line.len())]
}

/// `Row 3` and `r3` number a row as `3` does.
fn without_row_word(line: &[u8]) -> &[u8] {
    match line.trim_ascii_start() {
        [b'R' | b'r', b'O' | b'o', b'W' | b'w', rest @ ..] | [b'R' | b'r', rest @ ..]
            if rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit) && symbols(rest).count() > 17 =>
        {
            rest
        }
        _ => line,
    }
}

fn undelimited(line: &[u8]) -> Row {
    let mut row = Row::NONE;
    for (symbol, _) in cell_symbols(line).filter(|(symbol, _)| !FRAME.contains(symbol)) {
        row.push(token(symbol));
        if cell_of(symbol) == Some(0) {
            row.blank.get_or_insert(symbol);
        }
    }
    row
}

fn delimited(line: &[u8], delimiter: u8) -> Row {
    let (mut row, mut start) = (Row::NONE, 0);
    let edges = symbols(line).filter(|&(symbol, _)| symbol == delimiter).map(|(_, place)| place);
    for edge in edges.chain(std::iter::once(line.len()..line.len())) {
        let field = trim(&line[start..edge.start]);
        let field = field.strip_prefix(b"\"").and_then(|field| field.strip_suffix(b"\"")).map_or(field, trim);
        // The bars at both ends of a table's row are its frame.
        let is_outside = delimiter == b'|' && field.is_empty() && (start == 0 || edge.is_empty());
        start = edge.end;
        match (field, single_cell(field)) {
            _ if is_outside => {}
            ([], _) => row.push(Token::Empty),
            (_, Some(cell)) => {
                row.push(Token::Cell(cell));
                row.blank = row.blank.or_else(|| blank_in(field).filter(|_| cell == 0));
            }
            (&[symbol], None) => row.push(token(symbol)),
            (_, None) => row.push(Token::Foreign),
        }
    }
    // Bars may also part the cells of a row in threes, doubled or among a frame.
    if delimiter == b'|' && row.len != 9 && row.tokens().iter().any(|it| matches!(it, Token::Foreign | Token::Empty)) {
        return Some(undelimited(line)).filter(Row::is_exact).unwrap_or(row);
    }
    row
}

fn token(symbol: u8) -> Token {
    match cell_of(symbol) {
        Some(cell) => Token::Cell(cell),
        None if symbol.is_ascii_alphabetic() => Token::Letter(symbol.to_ascii_lowercase() - b'a' + 1),
        None => Token::Foreign,
    }
}
