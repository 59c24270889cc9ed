//! Lines and symbols: what all forms of text have in common.

use std::ops::Range;

/// The longest line that is read, and the most that may come before the first record.
pub(super) const MAX_LINE: usize = 1 << 20;

/// What may part the fields of a line, in order of preference.
pub(super) const DELIMITERS: [u8; 6] = *b",;\t|: ";

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// One line. It ends with LF, CRLF, a lone CR, or the end of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Without the line end, and without a byte-order mark: files get concatenated.
    pub(super) text: &'a [u8],
    pub(super) start: usize,
    /// Where the next line starts.
    pub(super) next: usize,
}

impl Line<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The line that starts at `start`, unless the text ends there.
#[inline]
pub(super) fn line_at(text: &[u8], start: usize) -> Option<Line<'_>> {
    let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
    let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    let start = if rest.starts_with(BOM) { start + BOM.len() } else { start };
    Some(Line { text: &text[start..end], start, next: end + line_end_len(&text[end..]) })
}

pub(super) fn lines(text: &[u8], start: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    std::iter::successors(line_at(text, start), move |line| line_at(text, line.next))
}

/// The lines of `text`, last first.
pub(super) fn lines_backward(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let before = move |next: usize| {
        let body = text[..next].strip_suffix(b"\n").unwrap_or(&text[..next]);
        let start = whole_lines(body.strip_suffix(b"\r").unwrap_or(body)).len();
        Some((start, line_at(&text[..next], start)?))
    };
    std::iter::successors(before(text.len()), move |&(start, _)| before(start)).map(|(_, line)| line)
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

/// The characters of `text`, each as the ASCII symbol that it stands for, with its place. Word processors and East
/// Asian keyboards have their own digits, spaces, dashes and frames. Anything else outside ASCII is `?`.
pub(super) fn symbols(text: &[u8]) -> impl Iterator<Item = (u8, Range<usize>)> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let (symbol, len) = match *text.get(start)? {
            // DOS ends its files with Ctrl-Z; a form feed parts pages.
            0x1A | 0x0C => (b' ', 1),
            byte @ ..0x80 => (byte, 1),
            _ => wide_symbol(&text[start..]),
        };
        next += len;
        Some((symbol, start..next))
    })
}

fn wide_symbol(text: &[u8]) -> (u8, usize) {
    let Some(character) = valid_char(text) else {
        // Latin-1's no-break space.
        return (if text[0] == 0xA0 { b' ' } else { b'?' }, 1);
    };
    let symbol = match character {
        '！'..='～' => (u32::from(character) - 0xFEE0) as u8,
        '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}' => b' ',
        '·' | '•' | '・' => b'.',
        '‐'..='―' | '−' => b'-',
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '║' => b'|',
        '─'..='╿' => b'=',
        _ => b'?',
    };
    (symbol, character.len_utf8())
}

/// The character that `text` starts with, for a message.
pub(super) fn first_char(text: &[u8]) -> char {
    valid_char(text).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn valid_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The part of `span` that is left when white space is trimmed from both ends.
#[inline]
pub(super) fn trim_span(text: &[u8], span: Range<usize>) -> Range<usize> {
    let part = &text[span.clone()];
    if part.first().is_some_and(u8::is_ascii_graphic) && part.last().is_some_and(u8::is_ascii_graphic) {
        return span;
    }
    let mut solid = symbols(part).filter(|(symbol, _)| !symbol.is_ascii_whitespace()).map(|(_, place)| place);
    let Some(first) = solid.next() else { return span.start..span.start };
    span.start + first.start..span.start + solid.last().unwrap_or(first).end
}

#[inline]
pub(super) fn trim(text: &[u8]) -> &[u8] {
    &text[trim_span(text, 0..text.len())]
}
