//! Lines, and what a line or a field says where it is no board.

use crate::formats::records::Skip;
use std::borrow::Cow;
use std::ops::Range;

/// The longest record that is read, and the most text that may come before the first.
pub(super) const MAX_RECORD: usize = 1 << 20;

/// What may part the fields of a line, in order of preference.
pub(super) const DELIMITERS: [u8; 6] = *b",;\t|: ";

/// What [`fold`] makes of a character that has no twin in ASCII.
pub(super) const NOT_ASCII: u8 = 0x7F;

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// One line. It ends with LF, CRLF, a lone CR, or the end of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Without the line end, and without a byte-order mark, which any line may have where files were joined.
    pub(super) text: &'a [u8],
    pub(super) start: usize,
    /// Where the next line starts.
    pub(super) next: usize,
}

impl<'a> Line<'a> {
    /// The line from `start` to the line end at `end`.
    #[inline]
    pub(super) fn new(text: &'a [u8], start: usize, end: usize) -> Self {
        let start = if text[start..end].starts_with(BOM) { start + BOM.len() } else { start };
        Self { text: &text[start..end], start, next: end + line_end_len(&text[end..]) }
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The line that starts at `start`, unless the text ends there.
#[inline]
pub(super) fn line_at(text: &[u8], start: usize) -> Option<Line<'_>> {
    let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
    Some(Line::new(text, start, start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())))
}

pub(super) fn lines(text: &[u8], start: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    std::iter::successors(line_at(text, start), move |line| line_at(text, line.next))
}

/// The length of the line end that `text` starts with: 0, 1 or 2.
#[inline(always)]
pub(super) fn line_end_len(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\n' | b'\r', ..] => 1,
        _ => 0,
    }
}

/// `text` without its unfinished last line.
pub(super) fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)]
}

/// `text` without the NULs that some programs leave at the end of a file. Only an input's last chunk can end in one.
pub(super) fn without_nuls(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

pub(super) fn count_line_ends(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| line_end_len(&text[at..]) == 1).count() as u64
}

/// The same text in ASCII. Word processors and East Asian keyboards have their own digits, spaces, dashes and frames.
#[inline]
pub(super) fn fold(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return text.into();
    }
    let mut folded = Vec::with_capacity(text.len());
    for part in text.utf8_chunks() {
        let mut rest = part.valid();
        while !rest.is_empty() {
            // Most of a text is ASCII, which is copied many bytes at a time.
            let blocks = rest.as_bytes().chunks(16).take_while(|block| block.is_ascii());
            let len = blocks.map(<[u8]>::len).sum::<usize>();
            let (ascii, others) = rest.split_at(len + rest[len..].bytes().take_while(u8::is_ascii).count());
            let mut characters = others.chars();
            folded.extend_from_slice(ascii.as_bytes());
            folded.extend(characters.next().map(ascii_twin));
            rest = characters.as_str();
        }
        // A0 is Latin-1's no-break space.
        folded.extend(part.invalid().iter().map(|&byte| if byte == 0xA0 { b' ' } else { NOT_ASCII }));
    }
    folded.into()
}

#[inline]
pub(super) fn ascii_twin(character: char) -> u8 {
    match character {
        '\0'..='\x7F' => character as u8,
        '！'..='～' => (u32::from(character) - 0xFEE0) as u8,
        '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}' => b' ',
        '·' | '•' | '・' | '□' => b'.',
        '‐'..='―' | '−' => b'-',
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '║' => b'|',
        '─'..='╿' => b'=',
        _ => NOT_ASCII,
    }
}

/// The part of `span` that is left when white space is trimmed from both ends.
#[inline]
pub(super) fn trim_span(text: &[u8], span: Range<usize>) -> Range<usize> {
    // DOS ends its files with Ctrl-Z. The others are no-break and wide spaces, and a byte-order mark.
    const SPACES: [&[u8]; 9] = [b" ", b"\t", b"\r", b"\n", b"\x0C", b"\x1A", b"\xC2\xA0", "\u{3000}".as_bytes(), BOM];
    let mut part = &text[span.clone()];
    if part.first().is_some_and(u8::is_ascii_graphic) && part.last().is_some_and(u8::is_ascii_graphic) {
        return span;
    }
    while let Some(rest) = SPACES.iter().find_map(|space| part.strip_prefix(*space)) {
        part = rest;
    }
    let start = span.end - part.len();
    while let Some(rest) = SPACES.iter().find_map(|space| part.strip_suffix(*space)) {
        part = rest;
    }
    start..start + part.len()
}

#[inline]
pub(super) fn trim(text: &[u8]) -> &[u8] {
    &text[trim_span(text, 0..text.len())]
}

/// What a spreadsheet writes for a failed formula.
const FORMULA_ERRORS: [&[u8]; 7] = [b"#N/A", b"#DIV/0!", b"#REF!", b"#NAME?", b"#VALUE!", b"#NUM!", b"#NULL!"];

#[inline]
pub(super) fn is_comment(line: &[u8]) -> bool {
    match trim(line) {
        text @ [b'#', ..] => !FORMULA_ERRORS.iter().any(|error| text.starts_with(error)),
        text => text.starts_with(b"%") || text.starts_with(b"//") || text.starts_with(b"```"),
    }
}

/// The word of ours that `text` is, if any: what we write in place of a result.
pub(super) fn our_word(text: &[u8]) -> Option<&'static str> {
    ["invalid", "unsolvable", "multiple", "unrated"].into_iter().find(|word| word.as_bytes() == text)
}

/// Whether `text` is what people and programs write where a value is missing.
pub(super) fn is_placeholder(text: &[u8]) -> bool {
    const WORDS: [&[u8]; 7] = [b"n/a", b"na", b"<na>", b"nan", b"null", b"none", b"\\n"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(text)) || FORMULA_ERRORS.contains(&text)
}

/// Whether a line says no more than that its board is missing, as `N/A`, `[null]` and `7,"unsolvable"` do.
pub(super) fn says_none(line: &[u8]) -> bool {
    let words = line.split(|byte| b" \t,;|[]\"'=".contains(byte)).filter(|word| !word.is_empty() && !is_number(word));
    let mut words = words.peekable();
    words.peek().is_some() && words.all(|word| is_placeholder(word) || our_word(word).is_some())
}

/// Whether a field is a number, such as an id or a rating.
pub(super) fn is_number(field: &[u8]) -> bool {
    let digits = field.strip_prefix(b"-").unwrap_or(field);
    let is_whole = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    digits.len() < 24 && digits.splitn(2, |&byte| byte == b'.').all(is_whole)
}

/// Whether `text` may be a number of puzzles. Nine digits are a grid's row, unless they are whole millions.
pub(super) fn is_count(text: &[u8]) -> bool {
    let is_short = text.len() < 9 || (text.len() == 9 && text.ends_with(b"000000"));
    text == b"0" || (matches!(text, [b'1'..=b'9', ..]) && is_short && text.iter().all(u8::is_ascii_digit))
}

/// Whether `text` is like `12.`, `1,000`, `16 16`, `2024-01-15` or `10:30:00`: made of cells, and no part of a board.
fn is_number_or_date(text: &[u8]) -> bool {
    let text = text.strip_suffix(b".").or(text.strip_suffix(b")")).or(text.strip_suffix(b":")).unwrap_or(text);
    let separator = text.iter().copied().find(|byte| !byte.is_ascii_digit());
    let parts: Vec<&[u8]> = text.split(|&byte| Some(byte) == separator).take(4).collect();
    if text.len() > 10 || !parts.iter().all(|part| !part.is_empty() && part.iter().all(u8::is_ascii_digit)) {
        return false;
    }
    match (separator, &parts.iter().map(|part| part.len()).collect::<Vec<_>>()[..]) {
        (None, &[len]) => is_count(text) || len < 4,
        (Some(b' ' | b'x'), [1 | 2, 1 | 2]) => true,
        (Some(b','), [1..=3, 3] | [1..=3, 3, 3]) | (Some(b'.'), [1 | 2, 1 | 2]) | (Some(b':'), [1 | 2, 2, ..]) => true,
        (Some(b'-' | b'/' | b'.'), [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4]) => true,
        _ => false,
    }
}

/// Whether a [folded](fold) line is what people write above or between records: words, a number or a date.
pub(super) fn is_caption(line: &[u8]) -> bool {
    let is_letter = |byte: &&u8| (byte.is_ascii_alphabetic() && !b"xX".contains(byte)) || **byte == NOT_ASCII;
    let is_padding = |byte: &u8| b" \t,;=*-[](){}".contains(byte);
    let start = line.iter().take_while(|byte| is_padding(byte)).count();
    let inner = &line[start..line.len() - line[start..].iter().rev().take_while(|byte| is_padding(byte)).count()];
    let (letters, digits) =
        (inner.iter().filter(is_letter).count(), inner.iter().filter(|it| it.is_ascii_digit()).count());
    let has_words = if letters > 1 { digits < 12 + 2 * letters } else { letters == 1 && inner.len() < 5 };
    inner.is_empty() || is_number_or_date(inner) || (has_words && !says_none(inner)) || inner == b"x"
}

/// Why a [folded](fold) line is skipped, if it is drawn or has nothing but empty fields.
pub(super) fn empty_or_rule(line: &[u8]) -> Option<Skip> {
    let mut strokes = 0;
    for byte in line {
        match byte {
            b'-' | b'=' | b'+' | b'*' | b'_' | b'~' => strokes += 1,
            b'.' | b'\'' if line.windows(3).any(|three| three == b"---") => {}
            b'"' | b'!' | 0x0C | 0x1A => {}
            _ if DELIMITERS.contains(byte) => {}
            _ => return None,
        }
    }
    Some(if strokes == 0 { Skip::Empty } else { Skip::Rule })
}

/// The titles above a file's first record. They may come again: as labels, or where files were joined.
#[derive(Clone, Debug, Default)]
pub(super) struct Titles(Vec<Vec<u8>>);

impl Titles {
    /// More would only make each line that is no record slower to read.
    const MOST: usize = 32;

    pub(super) fn add(&mut self, line: &[u8]) {
        if self.0.len() < Self::MOST && line.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
            self.0.push(without_digits(line).collect());
        }
    }

    /// Whether a line is one of them again, but for its numbers.
    #[inline]
    pub(super) fn contains(&self, line: &[u8]) -> bool {
        // Where a label has gained this many digits, they may be a board's.
        self.0.iter().any(|title| line.len() < title.len() + 9 && without_digits(line).eq(title.iter().copied()))
    }
}

fn without_digits(line: &[u8]) -> impl Iterator<Item = u8> {
    line.iter().copied().filter(|byte| !byte.is_ascii_digit())
}
