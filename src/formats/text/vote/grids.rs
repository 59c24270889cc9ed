//! The proposal that the head is grids: how their rows are written, and what parts them.

use super::{Head, Proposal, Tally, most_frequent, parse, rank, readable};
use crate::formats::records::Records;
use crate::formats::skipped::{Skip, Skipped};
use crate::formats::text::fast::Stencil;
use crate::formats::text::grids::{Grids, LineKind, Model, Parting, RowLayout};
use crate::formats::text::lines::{empty_or_rule, fold, is_comment, lines};
use crate::formats::text::notation::{Notation, Spelling};
use crate::formats::text::plan::{Kind, Parser, Plan};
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
    /// How many times rows were followed by a parting.
    partings: usize,
}

impl Trial {
    fn new(grids: Grids, notation: &Notation, head: Head<'_>) -> Self {
        let (plan, mut records) = (Plan::new(Kind::Grids(grids.clone()), notation.clone()), Records::default());
        let partings = grids.parse(head.text, head.at_end, &mut Parser::new(&plan, 0, &mut records)).partings;
        // What labels say of rules is for later. A killer's grid is intact all the same.
        let mut tally = Tally::of_records(&records, notation);
        for _ in records.damaged.iter().filter(|(_, damage)| damage.is_about_rules()) {
            tally.add(&[], notation);
        }
        Self { plan, records, tally, partings }
    }

    fn is_whole(&self) -> bool {
        self.tally.boards > 0 && self.tally.boards == self.records.len()
    }

    fn merit(&self) -> (usize, bool) {
        (self.tally.points * self.plan.notation.area(), self.is_whole())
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
    for layout in delimiters.flat_map(|delimiter| [false, true].map(|has_labels| RowLayout { delimiter, has_labels })) {
        let rows = || rows.iter().map(|row| &row[..]);
        let Some((notation, count)) = elect_notation(rows(), layout, head) else { continue };
        if best
            .as_ref()
            .is_some_and(|(best, _)| best.merit().0 >= 4 * (count + 1) * notation.side + 4 * notation.area())
        {
            continue;
        }
        let (trial, is_in_doubt) = best_trial(layout, &notation, head);
        // A sheet whose empty rows are in doubt must not lose to a reading of just its completed grids.
        if best.as_ref().is_none_or(|(best, _)| trial.merit() > best.merit() || (is_in_doubt && !best.is_whole())) {
            best = Some((trial, is_in_doubt));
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

/// The notation in which the most lines are rows, and how many are.
fn elect_notation<'a>(
    rows: impl Iterator<Item = &'a [u8]> + Clone,
    layout: RowLayout,
    head: Head<'_>,
) -> Option<(Notation, usize)> {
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
    (2 * count >= notation.side).then_some((notation, count))
}

/// The best reading of rows in this layout, and whether a sheet's empty rows leave it in doubt.
fn best_trial(rows: RowLayout, notation: &Notation, head: Head<'_>) -> (Trial, bool) {
    let best_with = |has_empty_rows| {
        let mut best: Option<Trial> = None;
        for (has_column_numbers, parting) in
            [false, true].into_iter().flat_map(|it| PARTINGS.map(|parting| (it, parting)))
        {
            let grids = Grids { rows, parting, has_empty_rows, has_column_numbers, ..Grids::default() };
            let trial = Trial::new(grids, notation, head);
            let is_perfect = trial.is_whole() && trial.tally.points == 4 * trial.tally.boards;
            // Counting rows off across what parts most grids finds false ones, so a parting that works is kept.
            let is_parted = |it: &Trial| {
                2 * it.tally.boards >= it.records.len() && it.tally.boards > 0 && 2 * it.partings >= it.records.len()
            };
            let is_better = |best: &Trial| {
                trial.merit() > best.merit()
                    && (!is_parted(best)
                        || is_parted(&trial)
                        || trial.is_whole() && trial.tally.points >= 2 * best.tally.points)
            };
            best = best.filter(|best| !is_better(best)).or(Some(trial));
            if is_perfect && best.as_ref().is_some_and(Trial::is_whole) {
                break;
            }
        }
        best.expect("there are partings to try")
    };
    let Some(delimiter) = rows.delimiter else { return (best_with(false), false) };
    let is_empty_row = |line: &[u8]| line.contains(&delimiter) && empty_or_rule(line) == Some(Skip::Empty);
    let has_empty_cell = |line: &[u8]| {
        let is_row = rows.read(line, notation, &mut vec![0; notation.side]) && !is_empty_row(line);
        is_row && rows.cell_fields(line).take(notation.side).any(<[u8]>::is_empty)
    };
    let any = |wanted: &dyn Fn(&[u8]) -> bool| lines(head.text, 0).any(|line| wanted(line.text));
    if !any(&has_empty_cell) {
        return (best_with(false), false);
    } else if !any(&is_empty_row) {
        return (best_with(true), false);
    }
    // Either all empty rows are spacers, or all are rows of blanks, and then the grids must be without a flaw.
    let spaced = best_with(false);
    if spaced.is_whole() && spaced.partings + 1 >= spaced.records.len() {
        return (spaced, false);
    }
    let trial = best_with(true);
    let is_sparse = |record| {
        trial.records.puzzle(record).chunks(notation.side).filter(|row| row.iter().all(|&it| it == 0)).count() > 3
    };
    let is_flawless =
        trial.is_whole() && trial.tally.points == 4 * trial.tally.boards && !readable(&trial.records).any(is_sparse);
    if is_flawless { (trial, false) } else { (spaced, true) }
}

/// Adds what the winning trial shows: whether grids are counted off or have regions, their labels and their model.
fn complete(Trial { mut plan, records, partings, .. }: Trial, head: Head<'_>) -> Plan {
    let Kind::Grids(mut grids) = plan.kind.clone() else { return plan };
    let (notation, text) = (&plan.notation, head.text);
    grids.are_counted = records.len() > 2 && 2 * partings < records.len();
    let are_regions = |record| match records.damage(record) {
        Some(damage) => damage == crate::formats::damage::Damage::Regions && record % 2 == 1,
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
    grids.model = readable(&records).take(4).find_map(|it| model(&grids, notation, &text[records.extents[it].span()]));
    // What stands above the first grid is about them all, but for the label that we write above each.
    let titles = lines(text, 0).take_while(|line| records.len() > 0 && line.start < records.extents[0].span().start);
    plan.body = titles.take_while(|line| !line.text.starts_with(b"rules:")).last().map_or(0, |line| line.next as u64);
    Plan { kind: Kind::Grids(grids), ..plan }
}

/// The model for grids like the one in `text`, if each of its cells is one byte.
fn model(grids: &Grids, notation: &Notation, text: &[u8]) -> Option<Model> {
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
    let grids = Grids { parting: Parting::EmptyLines(1), ..Grids::default() };
    let records = parse(&Plan::new(Kind::Grids(grids), notation.clone()), head);
    let &(record, cause) = records.damaged.first()?;
    let is_grid = lines(&head.text[records.extents[record].span()], 0).count() > 1;
    is_grid.then(|| Refusal::Damaged { line: records.line(record) + 1, cause })
}
