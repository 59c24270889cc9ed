//! The proposal that the head is grids: how their rows are written, and what parts them.

use super::{Head, Proposal, Tally, most_common, most_frequent, parse, rank, readable};
use crate::formats::damage::Damage;
use crate::formats::records::{Records, Skip, Skipped};
use crate::formats::text::fast::Stencil;
use crate::formats::text::grids::{GridPlan, LineKind, Model, Parting, RowLayout};
use crate::formats::text::lines::{empty_or_rule, fold, is_caption, is_comment, lines};
use crate::formats::text::notation::{Notation, Spelling};
use crate::formats::text::plan::{Form, Parser, Plan};
use crate::formats::text::refusal::Refusal;
use crate::formats::text::variants::{Variant, look_like_regions};

/// In order of preference.
const PARTINGS: [Parting; 7] = [
    Parting::EmptyLines(1),
    Parting::Rules(1),
    Parting::EmptyLines(2),
    Parting::Rules(2),
    Parting::EmptyLines(3),
    Parting::Comment,
    Parting::Label,
];

/// What one way of reading grids makes of the head.
struct Trial {
    plan: Plan,
    records: Records,
    tally: Tally,
    /// How many whole grids have a parting on either side.
    parted: usize,
}

impl Trial {
    fn new(grids: GridPlan, notation: &Notation, head: Head<'_>) -> Self {
        let (plan, mut records) = (Plan::new(Form::Grids(grids.clone()), notation.clone()), Records::default());
        let parted = grids.parse(head.text, head.at_end, &mut Parser::new(&plan, 0, &mut records)).parted;
        // What labels say of rules is for later. A killer's grid is intact all the same.
        let mut tally = Tally::of_records(&records, notation);
        for _ in records.damaged.iter().filter(|(_, damage)| damage.is_about_rules()) {
            tally.add(&[], notation);
        }
        Self { plan, records, tally, parted }
    }

    fn is_whole(&self) -> bool {
        self.tally.boards > 0 && self.tally.boards == self.records.len()
    }

    fn is_mostly_parted(&self) -> bool {
        2 * self.parted >= self.records.len().max(1)
    }

    fn score(&self) -> usize {
        self.tally.points * self.plan.notation.area()
    }
}

pub(super) fn propose(head: Head<'_>) -> Option<Proposal> {
    // So many rows are plenty, and bound the time for a head that has no grid.
    let may_be_row = |line: &[u8]| !is_comment(line) && line.iter().any(|byte| !byte.is_ascii_alphabetic());
    let rows: Vec<_> = lines(head.text, 0).filter(|line| may_be_row(line.text)).take(2000).collect();
    let end = rows.last().filter(|_| rows.len() == 2000).map_or(head.text.len(), |line| line.next);
    let head = Head { text: &head.text[..end], at_end: head.at_end && end == head.text.len(), ..head };
    let rows: Vec<_> = rows
        .iter()
        .map(|line| fold(line.text))
        .filter(|line| line.len() < 400 && empty_or_rule(line).is_none())
        .collect();
    let delimiters = [None, Some(b','), Some(b';'), Some(b'\t'), Some(b'|')];
    let delimiters = delimiters.into_iter().filter(|it| it.is_none_or(|it| head.text.contains(&it)));
    let mut best: Option<(Trial, bool)> = None;
    for (delimiter, has_labels) in delimiters.flat_map(|delimiter| [(delimiter, false), (delimiter, true)]) {
        let rows = || rows.iter().map(|row| &row[..]);
        let layout = RowLayout { delimiter, has_labels, width: 0 };
        let layout = RowLayout { width: most_common(rows().map(|row| layout.cell_fields(row).count())), ..layout };
        let Some(notation) = elect_notation(rows(), layout, head) else { continue };
        let (trial, is_in_doubt) = best_trial(layout, &notation, head);
        // A sheet whose empty rows are in doubt must not lose to a reading of just its completed grids.
        if best.as_ref().is_none_or(|(best, _)| trial.score() > best.score() || (is_in_doubt && !best.is_whole())) {
            best = Some((trial, is_in_doubt));
        }
        if best.as_ref().is_some_and(|(it, _)| it.is_whole() && it.tally.points == 4 * it.tally.boards) {
            break;
        }
    }
    let (trial, is_in_doubt) = best.filter(|(trial, is_in_doubt)| trial.tally.boards > 0 || *is_in_doubt)?;
    let (tally, notation) = (trial.tally, trial.plan.notation.clone());
    let plan = match head.options.column {
        Some(_) => Err(Refusal::ColumnWithoutFields),
        None if is_in_doubt => Err(Refusal::AmbiguousEmptyRows),
        None => Ok(complete(trial, head)),
    };
    Some(Proposal::new(tally, &notation, plan))
}

/// The notation in which the most lines are rows.
fn elect_notation<'a>(
    rows: impl Iterator<Item = &'a [u8]> + Clone,
    layout: RowLayout,
    head: Head<'_>,
) -> Option<Notation> {
    let guess = |line: &[u8]| {
        if layout.delimiter.is_none() {
            let guess = |has_marks| Notation::guess(&line[layout.cells_in(line, has_marks)], |side| side);
            return guess(false).or_else(|| guess(true));
        }
        let fields: Vec<&[u8]> = layout.cell_fields(line).map(|it| if it.is_empty() { b"0" } else { it }).collect();
        // A sheet may have empty columns to the right of its grids.
        let guess = |count: usize| {
            Notation::guess(&fields.get(..count)?.join(&b' '), |side| side).filter(|it| it.side == count)
        };
        let is_padded = fields.len() > 9 && fields[9..].iter().all(|field| field == b"0");
        guess(fields.len()).or_else(|| guess(9).filter(|_| is_padded)).filter(|it| it.spelling != Spelling::Marks)
    };
    let mut notations = most_frequent(rows.clone().take(400).filter_map(guess), head.options);
    notations.extend(layout.delimiter.filter(|_| head.options.side.is_none()).map(|_| Notation::default()));
    let count = |notation: &Notation| {
        let mut row = vec![0; notation.side * notation.cell_len()];
        rows.clone().filter(|line| layout.read(line, notation, &mut row)).count()
    };
    // Rows of single digits are pencil marks too, so those must read more.
    let counted = notations.into_iter().rev().map(|notation| (count(&notation), notation));
    let (count, notation) = counted.max_by_key(|(count, it)| (*count, it.spelling != Spelling::Marks, rank(it)))?;
    (2 * count >= notation.side).then_some(notation)
}

/// The best reading of rows in this layout, and whether a sheet's empty rows leave it in doubt.
fn best_trial(rows: RowLayout, notation: &Notation, head: Head<'_>) -> (Trial, bool) {
    let best_with = |has_empty_rows| {
        let mut best: Option<Trial> = None;
        for (has_column_numbers, parting) in
            [false, true].into_iter().flat_map(|it| PARTINGS.map(|parting| (it, parting)))
        {
            let trial = Trial::new(
                GridPlan { rows, parting, has_empty_rows, has_column_numbers, ..GridPlan::default() },
                notation,
                head,
            );
            // Counting rows off across a lost one finds false grids, so those between partings count first.
            best = best.filter(|best| (best.parted, best.score()) >= (trial.parted, trial.score())).or(Some(trial));
            if best.as_ref().is_some_and(|best| best.is_whole() && best.parted == best.records.len()) {
                break;
            }
        }
        best.expect("there are partings to try")
    };
    let Some(delimiter) = rows.delimiter else { return (best_with(false), false) };
    let is_empty_row = |line: &[u8]| line.contains(&delimiter) && empty_or_rule(line) == Some(Skip::Empty);
    let count = |blank: &[u8]| {
        let full_rows = lines(head.text, 0).filter(|line| !is_empty_row(line.text) && !is_caption(line.text));
        full_rows.flat_map(|line| rows.cell_fields(line.text).take(notation.side)).filter(|it| *it == blank).count()
    };
    if count(b"") <= count(&[notation.blank]) {
        return (best_with(false), false);
    }
    // Either all empty rows are spacers, or all are rows of blanks. Then something else must part the grids, or they
    // must be without a flaw.
    let (spaced, trial) = (best_with(false), best_with(true));
    let is_sparse = |record| {
        trial.records.puzzle(record).chunks(notation.side).filter(|row| row.iter().all(|&it| it == 0)).count() > 3
    };
    let is_flawless =
        trial.is_whole() && trial.tally.points == 4 * trial.tally.boards && !readable(&trial.records).any(is_sparse);
    if !lines(head.text, 0).any(|line| is_empty_row(line.text)) {
        (trial, false)
    } else if spaced.is_whole() && spaced.parted == spaced.records.len() {
        (spaced, false)
    } else {
        let is_sure = is_flawless || (trial.is_mostly_parted() && trial.parted > 1);
        (trial, !is_sure)
    }
}

/// Adds what the winning trial shows: whether grids are counted off or have regions, their labels and their model.
fn complete(trial: Trial, head: Head<'_>) -> Plan {
    let are_counted =
        trial.records.len() > 2 && 4 * trial.parted < trial.records.len() && trial.tally.boards > 2 * trial.parted;
    let Trial { mut plan, records, .. } = trial;
    let Form::Grids(mut grids) = plan.kind.clone() else { return plan };
    let (notation, text) = (&plan.notation, head.text);
    grids.are_counted = are_counted;
    let are_regions = |record| match records.damage(record) {
        Some(damage) => damage == Damage::Regions && record % 2 == 1,
        None => look_like_regions(records.puzzle(record)),
    };
    grids.has_regions = records.len() > 1 && are_regions(1) && (records.damage(0).is_some() || !are_regions(0));
    let mut row = vec![0; notation.side * notation.cell_len()];
    for line in lines(text, 0).take(100) {
        let mut variant = Variant::default();
        if grids.classify(line.text, notation, &mut row) == LineKind::Skipped(Skip::Label)
            && !grids.labels.contains(line.text)
        {
            variant.add_caption(line.text);
            if variant.is_empty()
                && line.text.iter().take(2).all(u8::is_ascii_alphabetic)
                && notation.side <= 9
                && !grids.rows.has_labels
            {
                grids.labels.add(line.text);
            }
        }
    }
    grids.model = readable(&records).take(4).find_map(|it| model(&grids, notation, &text[records.span(it)]));
    // What stands above the first grid is about them all, but for the label that we write above each.
    let titles = lines(text, 0).take_while(|line| records.len() > 0 && line.start < records.span(0).start);
    plan.body = titles.take_while(|line| !line.text.starts_with(b"rules:")).last().map_or(0, |line| line.next as u64);
    Plan { kind: Form::Grids(grids), ..plan }
}

/// The model for grids like the one in `text`, if each of its cells is one byte.
fn model(grids: &GridPlan, notation: &Notation, text: &[u8]) -> Option<Model> {
    let is_plain = text.is_ascii() && matches!(text.last(), Some(b'\n' | b'\r')) && !text.contains(&b'#');
    let is_one_byte = matches!(notation.spelling, Spelling::Digits | Spelling::Hex | Spelling::Letters);
    if !is_plain || !is_one_byte || grids.has_column_numbers || grids.rows.delimiter.is_some() || grids.rows.has_labels
    {
        return None;
    }
    let (mut holes, mut skipped, mut count, mut row) = (Vec::new(), Skipped::default(), 0, vec![0; notation.side]);
    for line in lines(text, 0) {
        match grids.classify(line.text, notation, &mut row) {
            LineKind::Row if notation.fill(line.text, &mut row) && !line.text.contains(&b'+') => {
                notation.scan(line.text, |_, _, place| {
                    holes.extend((place.len() == 1).then_some(line.start + place.start))
                });
            }
            LineKind::Skipped(reason @ (Skip::Rule | Skip::Empty)) => skipped.add(reason, count, 1),
            _ => return None,
        }
        count += 1;
    }
    let stencil = Stencil::new(text, &holes, notation.blank).filter(|_| holes.len() == notation.area())?;
    Some(Model { stencil, lines: count, skipped })
}

/// Why the first grid can't be read, if the head has anything like grids.
pub(in crate::formats::text) fn first_flaw(head: Head<'_>, notation: &Notation) -> Option<Refusal> {
    let grids = GridPlan { parting: Parting::EmptyLines(1), ..GridPlan::default() };
    let records = parse(&Plan::new(Form::Grids(grids), notation.clone()), head);
    let &(record, cause) = records.damaged.first()?;
    let is_grid = lines(&head.text[records.span(record)], 0).count() > 1;
    is_grid.then(|| Refusal::Damaged { line: records.line(record) + 1, cause })
}
