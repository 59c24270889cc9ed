//! Working out the layout of a file of grids from its head. Only intact grids teach.

use super::assemble;
use super::classify::{Kind, classify};
use super::gap::{Frame, Gap, Mark};
use super::layout::{Grids, Parting, Placed, Text};
use super::row::{Row, Token};
use super::sheet;
use crate::formats::skipped::Skip;
use crate::formats::text::lines::{line_at, lines};
use crate::formats::text::refusal::Refusal;

/// How many rows are looked at.
const SAMPLE_ROWS: usize = 200;

/// This many rows with no gap that parts show that a file has none. Two grids may merely have lost theirs.
const UNPARTED_ROWS: usize = 27;

/// The first rows of a file.
struct Sample {
    rows: Vec<Placed>,
    /// What has come after the last row.
    tail: Gap,
    /// Whether more text would add to it.
    may_grow: bool,
    /// Whether the file has more rows than are looked at.
    is_cut_short: bool,
}

/// What the rows from some place on show.
#[derive(Clone, Copy)]
enum Lesson {
    /// An intact grid, with a wider gap on either side than any inside it.
    Parted {
        frame: Frame,
        has_ruler: bool,
        mark: Option<Mark>,
        end: usize,
    },
    /// This many rows follow in the same frame, with no wider gap between its grids than inside them.
    Unparted {
        frame: Frame,
        rows: usize,
    },
    Nothing,
}

impl Grids {
    /// The layout of the grids in `bytes`, and where the first readable one ends. `None` if there is none, or none so far.
    pub(in crate::formats::text) fn learn(bytes: &[u8], at_end: bool) -> Result<Option<(Self, usize)>, Refusal> {
        let Some(grids) = Self::guess(bytes, at_end)? else { return Ok(None) };
        let (text, mut at) = (Text { bytes, at_start: true, at_end }, 0);
        while let Some(step) = grids.step(text, at) {
            if step.records.iter().any(|(_, board)| board.is_ok()) {
                return Ok(Some((grids, step.next)));
            }
            at = step.next;
        }
        Ok(None)
    }

    /// The layout that fits `bytes` best, even if no grid can be read. `None` if that takes more text.
    pub(in crate::formats::text) fn guess(bytes: &[u8], at_end: bool) -> Result<Option<Self>, Refusal> {
        let grids = Self::with_cells_of(bytes);
        let sample = grids.sample(bytes, at_end);
        let (mut parted, mut unparted) = (None, None);
        for start in 0..sample.rows.len() {
            if grids.empty_cells && (start == 0 || sample.rows[start].gap != Gap::NONE) {
                let Some(run) = sample.piece(start) else { return Ok(None) };
                if is_sheet(run) {
                    let ruler = usize::from(run[0].start == 0 && run[0].row.is_ruler());
                    let is_cut_short = sample.is_cut_short && start + run.len() == sample.rows.len();
                    let (parting, is_spacing_in_doubt) = sheet::spacing(&run[ruler..], is_cut_short)?;
                    return Ok(Some(Self { parting, is_spacing_in_doubt, ..grids }));
                }
            }
            let Some(lesson) = sample.lesson(start) else { return Ok(None) };
            let is_sure = match (lesson, parted) {
                // A grid that follows damage may be made of two, so a second must agree with it.
                (
                    Lesson::Parted { frame, has_ruler, .. },
                    Some((Lesson::Parted { frame: first, has_ruler: had, .. }, _)),
                ) => (frame, has_ruler) == (first, had),
                // The columns' numbers and eight rows look like nine.
                (Lesson::Parted { has_ruler, .. }, _) => start == 0 && has_ruler == sample.rows[0].row.is_ruler(),
                (Lesson::Unparted { rows, .. }, _) => rows >= UNPARTED_ROWS,
                (Lesson::Nothing, _) => false,
            };
            match lesson {
                _ if is_sure => return Ok(Some(grids.taught(bytes, &sample, lesson, start))),
                Lesson::Parted { .. } => parted = Some((lesson, start)),
                Lesson::Unparted { .. } => unparted = unparted.or(Some((lesson, start))),
                Lesson::Nothing => {}
            }
        }
        let (lesson, start) = unparted.or(parted).unwrap_or((Lesson::Nothing, 0));
        Ok((!sample.may_grow).then(|| grids.taught(bytes, &sample, lesson, start)))
    }

    /// A layout that knows no more than the blanks of the first rows in `bytes`.
    fn with_cells_of(bytes: &[u8]) -> Self {
        let rows = lines(bytes, 0).filter_map(|line| {
            [b'-', b'_', b'*'].into_iter().find_map(|blank| match classify(line.text, Some(blank)) {
                Kind::Row(row) => Some(Some(row)),
                Kind::Skipped(Skip::Rule) => None,
                _ => Some(None),
            })?
        });
        // No more than any grid has, or the answer would depend on how much text has come.
        let mut rows: Vec<Row> = rows.take(9).collect();
        rows.retain(|row| row.len >= 9 && row.tokens().iter().any(|token| matches!(token, Token::Cell(1..))));
        // A typo may be a blank of another kind, so the rows vote.
        let blanks: Vec<u8> = rows.iter().filter(|row| !row.is_ruler()).filter_map(|row| row.blank).collect();
        let has_empty_cells = |row: &&Row| row.tokens().iter().filter(|&&it| it != Token::Empty).count() < 9;
        Self {
            blank: commonest(&blanks),
            empty_cells: rows.iter().filter(has_empty_cells).count() > blanks.len() / 2,
            has_rulers: false,
            frame: Frame::default(),
            parting: Parting::Marked(None),
            is_spacing_in_doubt: false,
            model: None,
        }
    }

    fn sample(&self, bytes: &[u8], at_end: bool) -> Sample {
        let (mut rows, mut tail, mut at) = (Vec::new(), Gap::NONE, 0);
        while let Some(line) = line_at(bytes, at).filter(|_| rows.len() < SAMPLE_ROWS) {
            match self.classify(line.text) {
                Kind::Row(row) => rows.push(Placed { gap: std::mem::take(&mut tail), row, start: at, next: line.next }),
                Kind::Skipped(reason) => tail = tail.plus(Gap::of(reason)),
                Kind::Stray(_) => tail = tail.plus(Gap::STRAY),
            }
            at = line.next;
        }
        let is_cut_short = rows.len() == SAMPLE_ROWS;
        Sample { rows, tail, may_grow: !at_end && !is_cut_short, is_cut_short }
    }

    /// The layout that a lesson gives, which the rows from `start` on have taught.
    fn taught(mut self, bytes: &[u8], sample: &Sample, lesson: Lesson, start: usize) -> Self {
        let rows = &sample.rows[start..];
        match lesson {
            Lesson::Parted { frame, has_ruler, mark, end } => {
                let grid = assemble::without_extras(&sample.rows[start..end]);
                self.has_rulers = has_ruler;
                (self.frame, self.parting) = (frame, Parting::Marked(mark));
                self.model = self.model_of(bytes, &grid).filter(|_| !self.has_rulers);
            }
            Lesson::Unparted { frame, .. } => {
                let has_bands = frame.rows == Gap::NONE && frame.bands != Gap::NONE;
                self.frame = frame;
                self.parting = if has_bands { Parting::Bands } else { Parting::Counted { lead: 0, spacers: 0 } };
                self.model = self.model_of(bytes, &rows[..9]);
            }
            Lesson::Nothing => (self.frame, self.parting) = sample.by_majority(),
        }
        self
    }
}

/// Here too, `None` asks for more text.
impl Sample {
    /// The rows that follow each other from `start` on.
    fn piece(&self, start: usize) -> Option<&[Placed]> {
        let end = start + 1 + self.rows[start + 1..].iter().take_while(|it| it.gap == Gap::NONE).count();
        let may_go_on = end == self.rows.len() && self.tail == Gap::NONE && self.may_grow;
        (!may_go_on).then(|| &self.rows[start..end])
    }

    fn lesson(&self, start: usize) -> Option<Lesson> {
        let Some(frame) = self.frame(start)? else { return Some(Lesson::Nothing) };
        let inner = frame.widest();
        let rest = self.rows[start + 1..].iter().take(UNPARTED_ROWS - 1);
        let end = start + 1 + rest.take_while(|it| it.gap.fits_in(inner)).count();
        let (above, below) = (self.rows[start].gap, self.rows.get(end).map_or(self.tail, |it| it.gap));
        // An empty line is the first kind to tell grids apart, so nothing after it can change the lesson.
        let is_last = end == self.rows.len() && below.beyond(inner) != Some(Mark::Empty);
        if is_last && self.may_grow && end - start < UNPARTED_ROWS {
            return None;
        }
        let rows = &self.rows[start..end];
        let is_regular = |&row: &usize| row.is_multiple_of(9) || rows[row].gap == frame.above(row);
        let regular = (0..rows.len()).take_while(is_regular).count();
        if regular >= 18 {
            return Some(Lesson::Unparted { frame, rows: regular });
        }
        let grid = assemble::without_extras(rows);
        let is_bounded = (start == 0 || !above.fits_in(inner)) && !(is_last && self.is_cut_short);
        if !is_bounded || rows.len() >= 14 || assemble::board(&grid).is_err() {
            return Some(Lesson::Nothing);
        }
        let has_ruler = rows[0].row.is_ruler() && rows[0].start != grid[0].start;
        let mark = (if start == 0 { below } else { below.or(above) }).beyond(inner);
        Some(Lesson::Parted { frame, has_ruler, mark, end })
    }

    /// The frame of the nine rows from `start` on, or of those under a ruler or title there, if their gaps are regular.
    fn frame(&self, start: usize) -> Option<Option<Frame>> {
        let first = self.rows[start].row;
        for start in start..=start + usize::from(!first.is_exact() || first.is_ruler()) {
            let Some(rows) = self.rows.get(start..start + 9) else { return (!self.may_grow).then_some(None) };
            let frame = Frame { rows: rows[1].gap, bands: rows[3].gap };
            if (1..9).all(|row| rows[row].gap == frame.above(row)) && frame.widest().count(Mark::Label) == 0 {
                return Some(Some(frame));
            }
        }
        Some(None)
    }

    /// The frame and the parting that most gaps suggest, where no grid is intact or regular.
    fn by_majority(&self) -> (Frame, Parting) {
        let gaps: Vec<Gap> = self.rows.iter().skip(1).map(|it| it.gap).collect();
        let rows = commonest(&gaps).filter(|gap| gap.count(Mark::Label) == 0).unwrap_or_default();
        // A gap after three rows parts bands, and one with a rule more likely so than one without.
        let is_band = |it: &&[Gap]| it[..2] == [rows; 2] && it[2] != rows && it[2].count(Mark::Label) == 0;
        let after_three = gaps.split_inclusive(|&gap| gap != rows).filter(|it| it.len() == 3).filter(is_band);
        let mut bands: Vec<Gap> = after_three.map(|it| it[2]).collect();
        bands.sort_by_key(|gap| (gap.count(Mark::Rule) == 0, gap.lines()));
        let frame = Frame { rows, bands: commonest(&bands).unwrap_or(rows) };
        // Rows enough for one grid are one, whatever stray lines they have among them.
        let widest = gaps.iter().fold(Gap::NONE, |widest, &gap| widest.or(gap));
        (frame, Parting::Marked(widest.beyond(frame.widest()).filter(|_| self.rows.len() > 10)))
    }
}

/// Whether a run of rows has empty ones that may be spacers. One beside a single grid with more columns is plainly none.
fn is_sheet(run: &[Placed]) -> bool {
    let is_one_grid = || run.len() == 10 && assemble::board(&assemble::without_extras(run)).is_ok();
    run.len() > 9 && run.iter().any(|it| it.row.is_void()) && !is_one_grid()
}

/// The first of the items that come most often.
fn commonest<T: Copy + PartialEq>(items: &[T]) -> Option<T> {
    items.iter().rev().copied().max_by_key(|item| items.iter().filter(|&other| other == item).count())
}
