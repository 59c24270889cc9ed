//! The pages of a book. All lengths are in points, and heights count from the foot of the page.

use super::entry::{Entry, check_count, puzzle_field};
use super::grid::{self, BOLD, DIGIT_WIDTH, REGULAR};
use crate::formats::error::Error;
use crate::formats::layout::Layout;
use crate::formats::status::Status;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use std::io::Write;

const MARGIN: f32 = 44.0;
/// Between two boards.
const GAP: f32 = 22.0;
/// The room for a board's number above it, and for the heading of a page of answers.
const CAPTION: f32 = 17.0;
const HEADING: f32 = 28.0;
/// The font's size for the rules in words, and the distance between their lines.
const WORDS_SIZE: f32 = 8.5;
const WORDS_LINE: f32 = 10.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

/// The user's choices for a book.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PageSetup {
    /// 1, 2, 4 or 6. By default, it goes by the boards' side.
    pub(crate) per_page: Option<usize>,
    pub(crate) paper: Paper,
}

/// Gathers the entries of one file.
pub(in crate::formats) struct Book {
    entries: Vec<Entry>,
    side: usize,
    per_page: usize,
    width: f32,
    height: f32,
}

/// How the pages of the puzzles, or those of the answers, are divided.
#[derive(Clone, Copy)]
struct Section {
    is_answers: bool,
    columns: usize,
    rows: usize,
}

impl Book {
    /// `rows` is how many puzzles will come, where that is known.
    pub(in crate::formats) fn new(layout: &Layout, rows: Option<u64>) -> Result<Self, Error> {
        puzzle_field(layout)?;
        check_count(rows.unwrap_or(0))?;
        let (side, PageSetup { per_page, paper }) = (layout.boards.side(), layout.pages);
        let per_page = per_page.unwrap_or(match side {
            ..=10 => 4,
            11..=12 => 2,
            _ => 1,
        });
        let (width, height) = if paper == Paper::A4 { (595.28, 841.89) } else { (612.0, 792.0) };
        Ok(Self { entries: Vec::new(), side, per_page, width, height })
    }

    pub(in crate::formats) fn add(&mut self, entries: &mut Vec<Entry>) -> Result<(), Error> {
        check_count((self.entries.len() + entries.len()) as u64)?;
        self.entries.append(entries);
        Ok(())
    }

    /// Writes the file. It holds no date and nothing random, so the same entries give the same bytes.
    pub(in crate::formats) fn finish(self, out: &mut impl Write) -> Result<(), Error> {
        let columns = if self.per_page > 2 { 2 } else { 1 };
        let puzzles = Section { is_answers: false, columns, rows: self.per_page / columns };
        // Answers are smaller than their puzzles, but those of large boards must stay legible.
        let (columns, rows) = match (self.side, self.per_page) {
            (25, 1) => (1, 2),
            (25, 2) => (2, 2),
            (16.., ..=4) => (2, 3),
            _ => (3, 4),
        };
        let answers = Section { is_answers: true, columns, rows };
        // A file without a page would not open.
        let notice = self.entries.is_empty().then(|| self.page_with_heading("No puzzles"));

        let (mut pdf, mut last_id, mut pages) = (Pdf::new(), Ref::new(1), Vec::new());
        let [catalog, tree, regular, bold] = [(); 4].map(|()| last_id.bump());
        for mut content in self.pages(puzzles).chain(self.pages(answers)).chain(notice) {
            let number = (pages.len() + 1).to_string();
            let left = (self.width - number.len() as f32 * DIGIT_WIDTH * 9.0) / 2.0;
            write_line(&mut content, (left, MARGIN - 20.0), &[(REGULAR, 9.0, &number)]);
            let mut packer = ZlibEncoder::new(Vec::new(), flate2::Compression::new(3));
            packer.write_all(&content.finish())?;
            let (page, stream) = (last_id.bump(), last_id.bump());
            pdf.page(page).parent(tree).contents(stream);
            pdf.stream(stream, &packer.finish()?).filter(Filter::FlateDecode);
            pages.push(page);
        }
        // Every reader of PDF has these two fonts, so they needn't be embedded.
        for (id, font) in [(regular, REGULAR), (bold, BOLD)] {
            pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        pdf.pages(tree)
            .count(pages.len() as i32)
            .kids(pages)
            .media_box(Rect::new(0.0, 0.0, self.width, self.height))
            .resources()
            .fonts()
            .pairs([(REGULAR, regular), (BOLD, bold)]);
        pdf.catalog(catalog).pages(tree);
        Ok(out.write_all(&pdf.finish())?)
    }

    fn page_with_heading(&self, heading: &str) -> Content {
        let mut page = Content::new();
        write_line(&mut page, (MARGIN, self.height - MARGIN - 14.0), &[(BOLD, 16.0, heading)]);
        page
    }

    fn pages(&self, Section { is_answers, columns, rows }: Section) -> impl Iterator<Item = Content> {
        let top = self.height - MARGIN - if is_answers { HEADING } else { 0.0 };
        let step_right = (self.width - 2.0 * MARGIN + GAP) / columns as f32;
        let step_down = (top - MARGIN + GAP) / rows as f32;
        // All the boards are of one size, which leaves room for the longest of their rules.
        let words_for = move |entry: &Entry| if is_answers { String::new() } else { grid::in_words(&entry.rules) };
        let longest = self.entries.iter().map(words_for).max_by_key(String::len).unwrap_or_default();
        let size_above = |lines: usize| (step_right - GAP).min(step_down - GAP - CAPTION - lines as f32 * WORDS_LINE);
        let lines = (0..).find(|&lines| wrap(&longest, size_above(lines)).len() <= lines).expect("some number fits");
        let size = size_above(lines);
        let spare_height = step_down - GAP - CAPTION - size - lines as f32 * WORDS_LINE;

        self.entries.chunks(columns * rows).enumerate().map(move |(number, entries)| {
            let mut page = if is_answers { self.page_with_heading("Answers") } else { Content::new() };
            for (place, entry) in entries.iter().enumerate() {
                let left = MARGIN + (place % columns) as f32 * step_right + (step_right - GAP - size) / 2.0;
                let top = top - (place / columns) as f32 * step_down - spare_height / 3.0 - CAPTION;
                let remark = match entry.status {
                    Status::Invalid => "This record can't be read",
                    Status::Unsolvable => "No solution",
                    Status::Multiple => "More than one solution",
                    _ if is_answers => "",
                    _ => &entry.rating,
                };
                let caption = format!("{}   ", number * columns * rows + place + 1);
                let caption_size = if is_answers { 10.0 } else { 13.0 };
                write_line(&mut page, (left, top + 6.0), &[(BOLD, caption_size, &caption), (REGULAR, 9.0, remark)]);
                if (if is_answers { &entry.answer } else { &entry.puzzle }).is_empty() {
                    continue;
                }
                let answer = is_answers.then_some(&entry.answer[..]);
                grid::draw(&mut page, (left, top, size), &entry.rules, &entry.puzzle, answer);
                for (line, words) in wrap(&words_for(entry), size).iter().enumerate() {
                    let baseline = top - size - 3.0 - (line + 1) as f32 * WORDS_LINE;
                    write_line(&mut page, (left, baseline), &[(REGULAR, WORDS_SIZE, words)]);
                }
            }
            page
        })
    }
}

/// Breaks our own words into lines. Their letters are less than half as wide as the font's size, on average.
fn wrap(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| (line.len() + 1 + word.len()) as f32 * WORDS_SIZE * 0.47 <= width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// Writes texts one after another, each in its font and size. A character that the fonts lack becomes `?`.
fn write_line(page: &mut Content, (left, baseline): (f32, f32), texts: &[(Name<'_>, f32, &str)]) {
    let byte = |character: char| match *encoding_rs::WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0 {
        [byte] if !character.is_control() => byte,
        _ => b'?',
    };
    page.begin_text().next_line(left, baseline);
    for &(font, size, text) in texts {
        page.set_font(font, size).show(Str(&text.chars().map(byte).collect::<Vec<u8>>()));
    }
    page.end_text();
}
