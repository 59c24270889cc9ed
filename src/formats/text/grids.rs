//! Records that are grids: a line for each row.
//!
//! Rows are gathered until a gap comes that parts grids. What that takes is part of the plan, so a damaged grid spoils
//! only itself. Where no such gap comes, the rows are counted off.

use super::fast::Stencil;
use super::lines::{
    Line, Titles, empty_or_rule, fold, is_caption, is_comment, line_at, line_end_len, our_word, says_none, trim,
};
use super::notation::{GAP, Notation, Spelling};
use super::plan::{Parser, Plan};
use super::table::{content, fields};
use super::variants::{Variant, look_like_regions};
use crate::formats::damage::Damage;
use crate::formats::records::{Extent, Records, Skip, Skipped};
use std::ops::Range;

/// How the grids of a file are read.
#[derive(Clone, Debug, Default)]
pub(super) struct GridPlan {
    pub(super) rows: RowLayout,
    pub(super) parting: Parting,
    /// Whether nothing parts most grids, so that one is over with its last row.
    pub(super) are_counted: bool,
    /// Whether a row of empty fields is a row of blanks. If not, it is an empty line.
    pub(super) has_empty_rows: bool,
    /// Whether a row like `1 2 3 4 5 6 7 8 9` numbers the columns.
    pub(super) has_column_numbers: bool,
    /// Whether every second grid is the regions of the puzzle above it.
    pub(super) has_regions: bool,
    /// The labels that are known to say nothing of rules.
    pub(super) labels: Titles,
    pub(super) model: Option<Model>,
}

/// Where on its line a row's cells stand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowLayout {
    /// What parts the fields of a spreadsheet, in which an empty field is a blank.
    pub(super) delimiter: Option<u8>,
    /// Whether a number or a letter stands before the cells.
    pub(super) has_labels: bool,
    /// How many fields a spreadsheet's row has after that. Any beyond the cells are empty.
    pub(super) width: usize,
}

/// What parts two grids, apart from a label, which always does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Parting {
    EmptyLines(u32),
    Rules(u32),
    Comment,
    #[default]
    Label,
}

/// For the fast path: the text of one intact grid, from its first row to its last.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) stencil: Stencil,
    pub(super) lines: u64,
    pub(super) skipped: Skipped,
}

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Row,
    /// A row of letters among rows of digits: part of a jigsaw's regions.
    Letters,
    /// A damaged row, or a row of a grid of this other side.
    BadRow(Damage, Option<usize>),
    /// A record that is no grid.
    Stray(Damage),
    Skipped(Skip),
}

impl RowLayout {
    /// The part of a folded line that has the cells, where they are not fields.
    pub(super) fn cells_in(self, line: &[u8], has_marks: bool) -> Range<usize> {
        let is_comment = |at: usize| line[at..].starts_with(b"//") || (line[at] == b'#' && !has_marks);
        let mut span = 0..memchr::memchr2_iter(b'#', b'/', line).find(|&at| is_comment(at)).unwrap_or(line.len());
        // A program's source has its own words before the first row and after the last.
        let has_word = |text: &[u8]| text.iter().any(|&byte| byte.is_ascii_alphabetic() || byte == b'=');
        if let Some(last) = memchr::memrchr2(b']', b'}', &line[span.clone()]) {
            span.end = if has_word(&line[last..span.end]) { last } else { span.end };
            span.start = memchr::memrchr(b'=', &line[..span.end]).map_or(0, |at| at + 1);
            let first = memchr::memchr2(b'[', b'{', &line[span.clone()]).map_or(span.start, |len| span.start + len);
            span.start = if has_word(&line[span.start..first]) && !self.has_labels { first } else { span.start };
        }
        if self.has_labels {
            let text = &line[span.clone()];
            let start = text.iter().position(u8::is_ascii_alphanumeric).unwrap_or(text.len());
            let is_word = text[start..].get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"row "));
            let start = start + if is_word { 4 } else { 0 };
            let len = text[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let has_full_stop = text[start + len..].starts_with(b". ");
            span.start = if len > 4 { span.end } else { span.start + start + len + usize::from(has_full_stop) };
        }
        span
    }

    /// The fields of a spreadsheet's row that are its cells, and any empty ones after them.
    pub(super) fn cell_fields(self, line: &[u8]) -> impl Iterator<Item = &[u8]> {
        let framed = trim(line).strip_prefix(b"|").and_then(|rest| rest.strip_suffix(b"|"));
        let line = framed.filter(|_| self.delimiter == Some(b'|')).unwrap_or(line);
        fields(line, self.delimiter).skip(self.has_labels.into()).map(|field| &line[content(line, field)])
    }

    /// Reads a folded line into `row`, and says whether it is one.
    pub(super) fn read(self, line: &[u8], notation: &Notation, row: &mut [u8]) -> bool {
        if self.delimiter.is_some() {
            let mut fields = self.cell_fields(line);
            let mut next =
                |cell: &mut u8| fields.next().and_then(|field| notation.field_cell(field)).map(|it| *cell = it);
            return row.iter_mut().all(|cell| next(cell).is_some())
                && fields.try_fold(row.len(), |width, field| field.is_empty().then_some(width + 1))
                    == Some(self.width);
        }
        (!self.has_labels && notation.fill(line, row))
            || notation.fill(&line[self.cells_in(line, notation.spelling == Spelling::Marks)], row)
    }
}

impl GridPlan {
    /// What a line is. If it is a row, its cells are in `row`.
    pub(super) fn classify(&self, line: &[u8], notation: &Notation, row: &mut [u8]) -> LineKind {
        let line = &fold(line)[..];
        let numbers_columns = |row: &[u8]| row[0] <= 1 && row.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        if let Some(reason) = empty_or_rule(line) {
            // It may be a row of blanks all the same.
            let is_blank = |&byte: &u8| byte == notation.blank || notation.class(byte) >= GAP;
            let may_be_row = if reason == Skip::Empty { self.has_empty_rows } else { line.iter().all(is_blank) };
            let is_row = may_be_row && self.rows.read(line, notation, row);
            return if is_row { LineKind::Row } else { LineKind::Skipped(reason) };
        } else if is_comment(line) && !(notation.spelling == Spelling::Marks && notation.fill(line, row)) {
            return LineKind::Skipped(Skip::Comment);
        } else if self.has_column_numbers && notation.fill(line, row) && numbers_columns(row) {
            return LineKind::Skipped(Skip::ColumnNumbers);
        } else if self.rows.read(line, notation, row) {
            return LineKind::Row;
        }
        classify_other(trim(line), notation, row)
    }

    /// Reads the grids of `text`. Unless it is `at_end`, rows that may yet be followed by more are left unread.
    pub(super) fn parse(&self, text: &[u8], at_end: bool, parser: &mut Parser<'_>) -> Reach {
        let backend = parser.plan.backend;
        let mut reader = GridReader::new(self, parser);
        match backend.zip(self.model.as_ref()) {
            Some((backend, model)) => backend.vectorised(
                #[inline(always)]
                || reader.read_all(text, Some(model)),
            ),
            None => reader.read_all(text, None),
        }
        reader.finish(at_end)
    }

    /// How much of `text`, which is whole lines, is sure to be whole grids.
    pub(super) fn cut(&self, text: &[u8], plan: &Plan) -> usize {
        let reach = |text| self.parse(text, false, &mut Parser::new(plan, 0, &mut Records::default()));
        // A whole grid between two partings ends a record whatever came before it, so the last few grids will do.
        let tail = text.len().saturating_sub(32 * plan.notation.area());
        if let Some(line) = line_at(text, tail).filter(|_| tail > 0 && !self.are_counted && !self.has_regions)
            && let Some(end) = reach(&text[line.next..]).end_between_partings
        {
            return line.next + end;
        }
        reach(text).end
    }
}

/// What a folded and trimmed line is, if it is neither a row, a rule nor a comment.
fn classify_other(line: &[u8], notation: &Notation, row: &mut [u8]) -> LineKind {
    let (side, scan) = (notation.side, notation.scan(line, |_, _, _| {}));
    let letters =
        || line.iter().filter(|&&byte| notation.class(byte) < GAP).map(|byte| (byte | 0x20).wrapping_sub(b'a'));
    let has_twins = || letters().zip(letters().skip(1)).any(|(one, next)| one == next);
    let starts_with_word = line.iter().take(2).all(|&byte| byte.is_ascii_alphabetic() && notation.class(byte) > 25);
    let other = Notation::guess(line, |side| side);
    if says_none(line) {
        LineKind::Stray(our_word(line).map_or(Damage::Missing, Damage::Word))
    } else if row.len() == scan.foreign && scan.cells == 0 && letters().all(|it| usize::from(it) < side) && has_twins()
    {
        row.iter_mut().zip(letters()).for_each(|(cell, letter)| *cell = letter + 1);
        LineKind::Letters
    } else if let Some(other) = other.filter(|it| it.side != side && !starts_with_word && !is_caption_of_digits(line)) {
        LineKind::BadRow(Damage::Side { found: other.side as u8, side: side as u8 }, Some(other.side))
    } else if scan.words == 9
        && scan.cells > 12
        && notation.spelling != Spelling::Marks
        && side == 9
        && scan.foreign == 0
    {
        LineKind::BadRow(Damage::PencilMarks, None)
    } else if scan.cells > 2 * side
        && !line.starts_with(b"jigsaw")
        && !line.contains(&b'=')
        && notation.looks_like_board(line)
    {
        LineKind::Stray(Damage::LineAmongGrids)
    } else if is_caption(line)
        && (starts_with_word || 2 * scan.cells <= side || 3 * scan.foreign > scan.cells || is_caption_of_digits(line))
    {
        LineKind::Skipped(Skip::Label)
    } else if scan.foreign == 0 && notation.has_spaces_as_blanks(line) {
        LineKind::BadRow(Damage::SpaceBlanks, None)
    } else if scan.foreign > 0 {
        LineKind::BadRow(notation.damage(line), None)
    } else {
        LineKind::BadRow(Damage::Row(0), None)
    }
}

/// Whether a line is a number or a date.
fn is_caption_of_digits(line: &[u8]) -> bool {
    !line.iter().any(u8::is_ascii_alphabetic) && is_caption(line)
}

/// How far the reading of a text got.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    /// Where the last record ends.
    end: usize,
    /// Where the last whole grid ends that has a parting before and after it.
    end_between_partings: Option<usize>,
    /// How many grids are such, or are the first.
    pub(super) parted: usize,
}

/// Rows that follow each other, up to a grid's worth.
#[derive(Default)]
struct RowRun {
    cells: Vec<u8>,
    rows: usize,
    /// How many rows make it whole: the file's side, unless all its rows have another.
    side: usize,
    line: u64,
    span: Range<usize>,
    damage: Option<Damage>,
    has_letters: bool,
    /// A bit for each row that has empty lines above it, and for each that has a rule.
    gaps: u32,
    rules: u32,
    follows_parting: bool,
    variant: Variant,
}

impl RowRun {
    /// Whether its gaps are those between all bands or all rows, or are rules at the edges of bands. If not, it may
    /// have rows of two grids.
    fn has_even_gaps(&self) -> bool {
        let edges = |band: usize| (band..self.side).step_by(band).map(|row| 1 << row).sum::<u32>();
        let mut bands = (1..self.side).filter(|band| self.side.is_multiple_of(*band)).map(edges);
        let (gaps, rules) = (self.gaps & !self.rules, self.rules);
        gaps | rules == 0
            || bands.any(|edges| {
                gaps | rules == edges && (gaps == 0 || rules == 0 || edges & 2 != 0)
                    || (gaps == 0 && edges & 2 == 0 && rules & !edges == 0)
            })
    }
}

/// The skipped lines since the last row.
#[derive(Clone, Copy, Default)]
struct Gap {
    empty_lines: u32,
    rules: u32,
    /// Whether they are enough to part two grids.
    parts: bool,
}

struct GridReader<'a, 'b> {
    grids: &'a GridPlan,
    parser: &'a mut Parser<'b>,
    gap: Gap,
    /// What the labels since the last row say of the next grid's rules.
    variant: Variant,
    run: RowRun,
    /// A whole grid that rows follow at once. It is readable only if those come to a whole grid too.
    whole: Option<RowRun>,
    /// Too few rows between two partings. The next rows may be the rest of the same damaged grid.
    fragment: Option<RowRun>,
    /// A puzzle that waits for its regions.
    puzzle: Option<RowRun>,
    reach: Reach,
}

impl<'a, 'b> GridReader<'a, 'b> {
    fn new(grids: &'a GridPlan, parser: &'a mut Parser<'b>) -> Self {
        let run = RowRun { cells: parser.plan.notation.new_board(), ..RowRun::default() };
        let (gap, variant, reach) = Default::default();
        Self { grids, parser, gap, variant, run, whole: None, fragment: None, puzzle: None, reach }
    }

    #[inline(always)]
    fn read_all(&mut self, text: &[u8], model: Option<&Model>) {
        let notation = &self.parser.plan.notation;
        let (mut row, mut at) = (vec![0; notation.side * notation.cell_len()], 0);
        while at < text.len() {
            let len = line_end_len(&text[at..]);
            if len > 0 {
                self.skip(Skip::Empty);
                at += len;
            } else if let Some(model) = model
                && let Some(len) = self.read_regular(text, at, model)
            {
                at += len;
            } else if let Some(line) = line_at(text, at) {
                self.read_line(line, &mut row);
                at = line.next;
            }
        }
    }

    /// The fast path: reads a grid that is the model with other cells, and returns its length.
    #[inline(always)]
    fn read_regular(&mut self, text: &[u8], at: usize, model: &Model) -> Option<usize> {
        let notation = &self.parser.plan.notation;
        if self.run.rows > 0 && self.run.rows < self.run.side {
            return None;
        }
        model.stencil.read(&text[at..], notation, &mut self.parser.puzzle).then_some(())?;
        let span = at..at + model.stencil.len();
        if text[span.end - 1..].starts_with(b"\r\n") {
            return None;
        }
        if self.stands_alone(&text[span.end..]) {
            (self.reach.end, self.reach.end_between_partings) = (span.end, Some(span.end));
            self.reach.parted += 1;
            let extent = Extent::new(self.parser.records.lines, span);
            self.parser.push_at(extent, Ok(()), Err(Damage::Missing), &Variant::default());
        } else {
            self.start_run(at);
            std::mem::swap(&mut self.run.cells, &mut self.parser.puzzle);
            (self.run.rows, self.run.span) = (notation.side, span);
        }
        self.gap = Gap::default();
        let records = &mut *self.parser.records;
        if model.lines > notation.side as u64 {
            records.skipped.extend(&model.skipped, records.lines);
        }
        records.lines += model.lines;
        self.end_whole_run();
        Some(model.stencil.len())
    }

    /// Whether the grid before `rest` has a parting on either side and nothing waits for it, as is usual.
    #[inline(always)]
    fn stands_alone(&self, rest: &[u8]) -> bool {
        let is_parted = self.gap.parts && self.grids.parting == Parting::EmptyLines(1) && line_end_len(rest) > 0;
        let waits = self.run.rows > 0 || self.whole.is_some() || self.fragment.is_some() || self.grids.has_regions;
        is_parted && !waits && self.variant.is_empty()
    }

    fn read_line(&mut self, line: Line<'_>, row: &mut [u8]) {
        if self.grids.labels.contains(line.text) && !self.is_inside_grid() {
            return self.skip(Skip::Label);
        }
        let side = self.parser.plan.notation.side;
        let kind = match self.grids.classify(line.text, &self.parser.plan.notation, row) {
            // This has taken the place of a row.
            LineKind::Stray(_) if self.is_inside_grid() => LineKind::BadRow(Damage::Row(0), None),
            LineKind::Skipped(Skip::Label) if self.is_inside_grid() && self.grids.are_counted => {
                LineKind::BadRow(Damage::Row(0), None)
            }
            kind => kind,
        };
        match kind {
            LineKind::Skipped(reason) => {
                self.skip(reason);
                if matches!(reason, Skip::Label | Skip::Comment) {
                    self.variant.add_caption(line.text);
                }
                return;
            }
            LineKind::Stray(_) => self.part(),
            _ => {}
        }
        if self.run.rows == 0 || self.run.rows >= self.run.side {
            self.start_run(line.start);
        }
        let run = &mut self.run;
        run.gaps |= u32::from(run.rows > 0 && self.gap.empty_lines > 0) << run.rows;
        run.rules |= u32::from(run.rows > 0 && self.gap.rules > 0) << run.rows;
        match kind {
            LineKind::Stray(damage) => (run.side, run.damage) = (1, Some(damage)),
            LineKind::BadRow(damage, Some(other)) if run.rows == 0 || run.side == other => {
                (run.side, run.damage) = (other, Some(damage));
            }
            _ => {
                // Only if all its rows agree is it a grid of another side.
                if std::mem::replace(&mut run.side, side.max(run.rows + 1)) != side {
                    run.damage = Some(Damage::Row(1));
                }
                match kind {
                    LineKind::BadRow(Damage::Row(_) | Damage::Side { .. }, _) => {
                        run.damage.get_or_insert(Damage::Row(run.rows as u32 + 1));
                    }
                    LineKind::BadRow(Damage::SpaceBlanks, _) => run.damage = Some(Damage::SpaceBlanks),
                    LineKind::BadRow(damage, _) => drop(run.damage.get_or_insert(damage)),
                    _ if run.rows < side => run.cells[run.rows * row.len()..][..row.len()].copy_from_slice(row),
                    _ => {}
                }
            }
        }
        run.has_letters |= kind == LineKind::Letters;
        (run.rows, run.span.end, self.gap) = (run.rows + 1, line.next, Gap::default());
        self.parser.records.lines += 1;
        if matches!(kind, LineKind::Stray(_)) {
            self.part();
        } else if run.rows == run.side {
            self.end_whole_run();
        }
    }

    fn is_inside_grid(&self) -> bool {
        self.run.rows > 0 && self.run.rows < self.run.side
    }

    #[inline(always)]
    fn skip(&mut self, reason: Skip) {
        self.parser.skip(reason);
        self.gap.empty_lines += u32::from(reason == Skip::Empty);
        self.gap.rules += u32::from(reason == Skip::Rule);
        let parts = match (reason, self.grids.parting) {
            (Skip::Empty, Parting::EmptyLines(count)) => self.gap.empty_lines >= count,
            (Skip::Rule, Parting::Rules(count)) => self.gap.rules >= count,
            (Skip::Comment, parting) => parting == Parting::Comment,
            (Skip::Empty | Skip::Rule, _) => false,
            _ => true,
        };
        if parts {
            self.gap.parts = true;
            self.part();
        }
    }

    /// Starts a run of rows at this place. If there is one already, it is whole and nothing parts the two.
    #[inline(always)]
    fn start_run(&mut self, start: usize) {
        if self.run.rows > 0 {
            self.whole = Some(self.take_run());
        }
        let run = &mut self.run;
        (run.side, run.line, run.span) = (self.parser.plan.notation.side, self.parser.records.lines, start..start);
        (run.damage, run.has_letters, run.gaps, run.rules) = (None, false, 0, 0);
        run.follows_parting = self.gap.parts;
        if !(self.variant.is_empty() && run.variant.is_empty()) {
            run.variant = std::mem::take(&mut self.variant);
        }
    }

    fn take_run(&mut self) -> RowRun {
        std::mem::replace(&mut self.run, RowRun { cells: self.parser.plan.notation.new_board(), ..RowRun::default() })
    }

    #[inline(always)]
    fn end_whole_run(&mut self) {
        if let Some(mut whole) = self.whole.take() {
            self.hand_over(&mut whole);
        }
        if self.grids.are_counted {
            self.part();
        }
    }

    /// Deals with the rows so far, since no more can belong to them.
    #[inline(always)]
    fn part(&mut self) {
        if self.run.rows == 0 {
            return;
        } else if self.run.rows < self.run.side || self.whole.is_some() {
            return self.part_damaged();
        }
        let is_first = self.parser.records.len() == 0 && self.fragment.is_none() && self.puzzle.is_none();
        if self.run.damage.is_none() && (self.run.follows_parting || is_first) {
            self.reach.parted += usize::from(self.run.has_even_gaps());
            self.reach.end_between_partings = self.run.follows_parting.then_some(self.run.span.end);
        }
        let mut run = std::mem::take(&mut self.run);
        self.hand_over(&mut run);
        self.run = RowRun { rows: 0, ..run };
    }

    #[cold]
    fn part_damaged(&mut self) {
        let (mut run, side) = (self.take_run(), self.parser.plan.notation.side);
        let miscounted = |rows: usize| Damage::Rows { found: rows as u32, side: side as u8 };
        if let Some(mut whole) = self.whole.take() {
            // A few rows too many are part of the grid above them. More are what is left of another.
            let is_one = 2 * run.rows <= side;
            if run.rows < run.side {
                whole.damage = Some(miscounted(whole.rows + run.rows));
            }
            whole.span.end = if is_one && run.rows < run.side { run.span.end } else { whole.span.end };
            self.hand_over(&mut whole);
            if !is_one || run.rows == run.side {
                run.damage.get_or_insert(miscounted(run.rows));
                self.hand_over(&mut run);
            }
        } else if let Some(fragment) = self.fragment.as_mut().filter(|fragment| fragment.rows + run.rows <= side) {
            (fragment.rows, fragment.span.end) = (fragment.rows + run.rows, run.span.end);
            fragment.damage =
                fragment.damage.filter(|it| !matches!(it, Damage::Rows { .. })).or(Some(Damage::Interrupted));
        } else {
            self.end_fragment();
            run.damage = run.damage.filter(|it| !matches!(it, Damage::Side { .. })).or(Some(miscounted(run.rows)));
            self.fragment = Some(run);
        }
    }

    #[inline(always)]
    fn end_fragment(&mut self) {
        if let Some(mut fragment) = self.fragment.take() {
            self.pair_or_push(&mut fragment);
        }
    }

    #[inline(always)]
    fn hand_over(&mut self, run: &mut RowRun) {
        if self.fragment.is_some() {
            self.end_fragment();
        }
        if !run.has_even_gaps() {
            run.damage.get_or_insert(Damage::Interrupted);
        }
        self.pair_or_push(run);
    }

    #[inline(always)]
    fn pair_or_push(&mut self, run: &mut RowRun) {
        if self.grids.has_regions { self.pair(run) } else { self.push(run) }
    }

    /// Holds a puzzle back until the next grid, which should be its regions.
    fn pair(&mut self, run: &mut RowRun) {
        let are_regions = run.damage.is_none() && look_like_regions(&run.cells);
        match self.puzzle.take() {
            Some(mut puzzle) if are_regions || run.damage.is_some() => {
                puzzle.variant.add_regions(if are_regions { &run.cells } else { &[] });
                puzzle.span.end = run.span.end;
                return self.push(&mut puzzle);
            }
            Some(mut puzzle) => {
                puzzle.variant.add_regions(&[]);
                self.push(&mut puzzle);
            }
            None => {}
        }
        let spare = RowRun { cells: run.cells.clone(), ..RowRun::default() };
        let mut puzzle = std::mem::replace(run, spare);
        if are_regions {
            puzzle.damage = Some(Damage::Missing);
            return self.push(&mut puzzle);
        }
        self.puzzle = Some(puzzle);
    }

    #[inline(always)]
    fn push(&mut self, run: &mut RowRun) {
        let damage = run.damage.or(run.has_letters.then_some(Damage::Regions));
        std::mem::swap(&mut run.cells, &mut self.parser.puzzle);
        let extent = Extent::new(run.line, run.span.clone());
        self.parser.push_at(extent, damage.map_or(Ok(()), Err), Err(Damage::Missing), &run.variant);
        self.reach.end = run.span.end;
    }

    fn finish(mut self, at_end: bool) -> Reach {
        if at_end {
            self.part();
            self.end_fragment();
            if let Some(mut puzzle) = self.puzzle.take() {
                puzzle.variant.add_regions(&[]);
                self.push(&mut puzzle);
            }
        }
        self.reach
    }
}
