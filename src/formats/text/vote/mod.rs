//! Choosing the plan.
//!
//! Each kind of file proposes the way in which it reads the most intact boards from the head, and the best proposal
//! wins. A board whose givens clash counts for less. So a damaged first record needs no thought: it is outvoted.

use super::document::{self, DocumentKind};
use super::fast::Template;
use super::lines::{MAX_RECORD, lines, whole_lines, without_nuls};
use super::notation::{Notation, Spelling, is_open};
use super::plan::{Access, Form, Plan};
use super::refusal::{Refusal, diagnose, foreign_format};
use super::variants::{Variant, look_like_regions};
use crate::Rules;
use crate::formats::column::{Column, Role};
use crate::formats::damage::Damage;
use crate::formats::error::Error;
use crate::formats::input::InputOptions;
use crate::formats::records::Records;

mod columns;
mod grids;
mod json;
mod table;

/// The lengths of the head. A longer one is read only where the one before has too few boards.
pub(super) const HEAD_LENGTHS: [usize; 3] = [16 << 10, 128 << 10, MAX_RECORD + (16 << 10)];

/// So many intact boards settle the vote.
const ENOUGH_BOARDS: usize = 16;

/// The start of an input.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    /// Whole lines.
    pub(super) text: &'a [u8],
    pub(super) at_end: bool,
    pub(super) options: &'a InputOptions,
}

pub(super) enum Outcome {
    Plan(Box<Plan>),
    /// It is no text of lines or grids, and is read from start to end.
    Document(DocumentKind),
    NeedMore,
}

/// How many boards a way of reading finds, and how good they are.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    boards: usize,
    /// Those that are puzzles.
    open: usize,
    /// Those whose digits repeat as often as random ones do.
    noise: usize,
    /// Four for a board whose givens don't clash, and less for one that clashes or shows no givens.
    points: usize,
}

impl Tally {
    /// Only rows and columns are looked at, since they are the same under all rules.
    fn add(&mut self, board: &[u8], notation: &Notation) {
        let (mut columns, mut givens, mut repeats) = ([0_u32; 25], 0, 0);
        let has_marks = board.len() > notation.area();
        for cells in board.chunks(notation.side).filter(|_| !has_marks) {
            let mut row = 0;
            for (column, &digit) in columns.iter_mut().zip(cells) {
                // A blank has no bit, which spares a branch that can't be predicted.
                let bit = 1 << digit >> 1;
                (givens, repeats) = (givens + usize::from(bit != 0), repeats + usize::from((row | *column) & bit != 0));
                (row, *column) = (row | bit, *column | bit);
            }
        }
        let is_noise = 5 * repeats > 2 * givens;
        self.boards += 1;
        self.open += usize::from(is_open(board));
        self.noise += usize::from(is_noise);
        self.points += match (repeats, givens) {
            _ if is_noise => 1,
            (1.., _) => 2,
            (0, 0) => 3,
            (0, _) => 4,
        };
    }

    fn of<'a>(values: impl Iterator<Item = &'a [u8]>, access: Access, notation: &Notation) -> Self {
        let (mut tally, mut board) = (Self::default(), notation.new_board());
        for value in values.filter(|value| value.len() >= notation.area()) {
            if access.count(value, notation, &mut board) == 1 {
                tally.add(&board, notation);
            }
        }
        tally
    }

    fn of_records(records: &Records, notation: &Notation) -> Self {
        let mut tally = Self::default();
        readable(records).for_each(|record| tally.add(records.puzzle(record), notation));
        tally
    }
}

fn readable(records: &Records) -> impl Iterator<Item = usize> + Clone {
    (0..records.len()).filter(|&record| records.damage(record).is_none())
}

/// What one kind of file makes of the head.
struct Proposal {
    boards: usize,
    /// The points of its boards, times their cells, so that the reading which explains more of the text wins.
    score: usize,
    /// Whether the text is plainly of this kind, whatever others find in it.
    is_sure: bool,
    plan: Result<Plan, Refusal>,
}

impl Proposal {
    fn new(tally: Tally, notation: &Notation, plan: Result<Plan, Refusal>) -> Self {
        Self { boards: tally.boards, score: tally.points * notation.area(), is_sure: false, plan }
    }
}

/// The notations that were guessed most often, each with the blank that it was seen with most.
fn most_frequent(guesses: impl Iterator<Item = Notation>, options: &InputOptions) -> Vec<Notation> {
    let mut seen: Vec<(Notation, usize)> = Vec::new();
    for guess in guesses.filter(|guess| options.side.is_none_or(|side| side == guess.side)).take(64) {
        match seen.iter_mut().find(|(known, _)| *known == guess) {
            Some((_, count)) => *count += 1,
            None => seen.push((guess, 1)),
        }
    }
    // Completed boards are guessed to have dots, so a rarer blank must be seen only a quarter as often.
    seen.sort_by_key(|(it, count)| std::cmp::Reverse(count * if it.blank == b'.' { 1 } else { 4 }));
    let mut notations: Vec<Notation> = Vec::new();
    for (notation, _) in seen {
        match notations.iter_mut().find(|known| known.reads_as(&notation)) {
            Some(known) => known.has_two_blanks |= notation.has_two_blanks,
            None => notations.push(notation),
        }
    }
    notations.truncate(4);
    notations
}

/// Of the notations that read equally much, the higher rank is taken. Hexadecimal is guessed only with good reason.
fn rank(notation: &Notation) -> impl Ord + use<> {
    (notation.side == 9, notation.side, notation.spelling == Spelling::Hex, notation.class(b'.') == 0)
}

/// The notation in which the most of `values` are boards.
fn elect<'a>(values: impl Iterator<Item = &'a [u8]> + Clone, options: &InputOptions) -> Option<(Notation, Tally)> {
    let notations = most_frequent(values.clone().filter_map(Notation::of_board), options);
    let tallies = notations.into_iter().map(|it| (Tally::of(values.clone(), Access::Whole, &it), it));
    tallies.max_by_key(|(tally, notation)| (tally.points, rank(notation))).map(|(tally, notation)| (notation, tally))
}

/// The side at which the most of `values` have a board inside them.
fn elect_inside<'a>(
    values: impl Iterator<Item = &'a [u8]> + Clone,
    options: &InputOptions,
) -> Option<(Notation, Tally)> {
    let at = |side: usize| {
        let notation = Notation::new(side, Spelling::Digits, b'.');
        let tally = Tally::of(values.clone(), Access::Answer, &notation);
        (tally.boards > 0).then_some((notation, tally))
    };
    match options.side {
        Some(side) => at(side),
        None => at(9).or_else(|| Rules::SIDES.into_iter().filter_map(at).max_by_key(|(_, tally)| tally.points)),
    }
}

/// The notation for a head that has no board.
fn usual_notation(options: &InputOptions) -> Notation {
    Notation::new(options.side.unwrap_or(9), Spelling::Digits, b'.')
}

/// Chooses the plan from the first `bytes` of an input: as many as one of [`HEAD_LENGTHS`], or all that it has.
pub(super) fn vote(bytes: &[u8], at_end: bool, options: &InputOptions) -> Result<Outcome, Refusal> {
    if let Some(refusal) = foreign_format(bytes) {
        return Err(refusal);
    }
    let is_last = at_end || bytes.len() >= HEAD_LENGTHS[2];
    let head = Head { text: if at_end { without_nuls(bytes) } else { whole_lines(bytes) }, at_end, options };
    match document::recognise(if at_end { head.text } else { bytes }, at_end, options) {
        Some(DocumentKind::Undecided) if !is_last => return Ok(Outcome::NeedMore),
        Some(kind) => return Ok(Outcome::Document(kind)),
        None if !is_last && table::has_long_quote(head.text) => return Ok(Outcome::NeedMore),
        None => {}
    }
    let plan = match best_proposal(head) {
        proposal if !is_last && proposal.as_ref().is_none_or(|it| it.boards < ENOUGH_BOARDS) => {
            return Ok(Outcome::NeedMore);
        }
        Some(Proposal { plan: Ok(plan), is_sure: true, .. }) => plan,
        // A document with a flaw must not pass for lines, some of which have boards.
        proposal => match (proposal.map(|it| it.plan), document::flaw(head.text)) {
            (Some(Ok(plan)), _) if matches!(plan.kind, Form::Grids(_)) => plan,
            (_, Some(refusal)) => return Err(refusal),
            (Some(plan), None) => plan?,
            (None, None) => return without_boards(head).map(|plan| Outcome::Plan(Box::new(plan))),
        },
    };
    complete(plan, head).map(|plan| Outcome::Plan(Box::new(plan)))
}

/// The plan for a pipe that has fallen silent after these `bytes`, if its first record is intact and leaves no doubt.
/// What `is_typed` at a terminal is answered even if it does.
pub(super) fn vote_early(bytes: &[u8], is_typed: bool, options: &InputOptions) -> Option<Plan> {
    let head = Head { text: whole_lines(bytes), at_end: true, options };
    if document::recognise(bytes, false, options).is_some() || table::has_open_quote(head.text) {
        return None;
    }
    let mut plan = best_proposal(head).map_or_else(|| without_boards(head), |it| complete(it.plan?, head)).ok()?;
    if let Form::Grids(grids) = &mut plan.kind {
        grids.are_counted |= is_typed;
    }
    let records = parse(&plan, head);
    let is_intact = records.len() > 0 && records.damage(0).is_none();
    let (mut first, side) = (Tally::default(), plan.notation.side);
    first.add(if is_intact { records.puzzle(0) } else { &[] }, &plan.notation);
    // Another side may be a damaged 9×9 board, and sixteen cells may be the first row of a 16×16 grid.
    let may_be_row =
        || side == 4 && (1..=4).all(|digit| records.puzzle(0).iter().filter(|&&it| it == digit).count() < 2);
    let is_side_sure = || side == 9 || options.side.is_some() || (first.points == 4 && !may_be_row());
    let has_empty_field = || {
        let line = &head.text[records.span(0)];
        let is_empty = |field| super::table::content(line, field).is_empty();
        super::table::fields(line, plan.delimiter()).any(is_empty) || memchr::memmem::find(line, b"null").is_some()
    };
    let may_lack_solution = || {
        options.solutions && !plan.has_solutions() && first.open > 0 && (options.checks_answers || has_empty_field())
    };
    let is_settled = match is_typed || plan.is_each_line() {
        true => records.len() > 0,
        false => is_intact && is_side_sure() && !may_lack_solution(),
    };
    is_settled.then_some(plan)
}

impl Plan {
    /// The plan for Parquet's rows, given as JSON Lines, each line exactly one. Its columns have dotted names.
    pub(crate) fn of_json_lines(text: &[u8], options: &InputOptions) -> Result<Self, Error> {
        let head = Head { text, at_end: true, options };
        match json::of_records(head, true).and_then(|proposal| complete(proposal, head)) {
            Err(Refusal::NoRecord) => Err(Refusal::NoRecordInColumns.into()),
            plan => Ok(plan?),
        }
    }

    /// The plan for the first records of a document, as JSON Lines.
    pub(super) fn of_document(text: &[u8], options: &InputOptions) -> Result<Self, Refusal> {
        let head = Head { text, at_end: true, options };
        complete(Self { is_document: true, ..json::of_records(head, false)? }, head)
    }
}

fn best_proposal(head: Head<'_>) -> Option<Proposal> {
    if head.options.each_line {
        return Some(table::each_line(head));
    }
    let best = json::propose(head).or_else(|| {
        let table = table::propose(head);
        // Grids take many more lines than they have boards, but the rows of 16×16 ones may pass for 4×4 boards.
        let is_clear =
            |it: &Proposal| it.is_sure || (it.score > 64 * it.boards && 4 * it.boards > lines(head.text, 0).count());
        let grids = if table.as_ref().is_some_and(is_clear) { None } else { grids::propose(head) };
        [grids, table].into_iter().flatten().max_by_key(|proposal| proposal.score)
    });
    // Answers whose puzzles are in another file are one to a line, unless they are grids or have named fields.
    let has_form = |it: &Proposal| match &it.plan {
        Ok(plan) => plan.places().is_none() || !plan.names().is_empty() || (it.is_sure && plan.table().is_some()),
        Err(refusal) => matches!(refusal, Refusal::SeveralAnswers(_)),
    };
    match head.options.answers_have_puzzles && head.options.column.is_none() {
        true => best.filter(has_form).or_else(|| Some(table::each_line(head))),
        false => best,
    }
}

/// The plan for a head in which no board is intact: an empty file, or one whose records are all missing or damaged.
fn without_boards(head: Head<'_>) -> Result<Plan, Refusal> {
    let plan = table::without_boards(head)?;
    let flaw_of_grids = || grids::first_flaw(head, &plan.notation);
    diagnose(head, &plan, &parse(&plan, head), flaw_of_grids).map_or_else(|| complete(plan, head), Err)
}

/// The head's records, read by the general parser.
fn parse(plan: &Plan, head: Head<'_>) -> Records {
    let mut records = Records::default();
    let len = if head.at_end { head.text.len() } else { plan.cut(head.text, 0) };
    plan.parse(&head.text[..len], 0, &mut records);
    records
}

/// Adds to the winning plan what the user gave and what the head's records show, and refuses it if they rule it out.
fn complete(mut plan: Plan, head: Head<'_>) -> Result<Plan, Refusal> {
    let (options, side) = (head.options, plan.notation.side);
    if let Some(words) = &options.rules {
        plan.rules.usual = Rules::parse(words, side).map_err(Refusal::Rules)?;
        plan.rules.are_given = true;
    }
    let titles = &head.text[..plan.body as usize];
    // A byte-order mark is part of the line that it starts.
    plan.body = titles.strip_suffix("\u{FEFF}".as_bytes()).unwrap_or(titles).len() as u64;
    let mut variant = Variant::default();
    lines(titles, 0)
        .filter(|line| plan.table().is_none_or(|it| !it.is_header(line.text)))
        .for_each(|it| variant.add_caption(it.text));
    if let Form::Grids(grids) = &plan.kind {
        plan.body = 0;
        // The regions are still to come.
        variant = if grids.has_regions { Variant::default() } else { variant };
    }
    match variant.rules(&plan.rules) {
        Err(Damage::Regions) if plan.places().is_some_and(|places| !places.rules.is_empty()) => {}
        rules => plan.rules.usual = rules.map_err(|cause| Refusal::Damaged { line: 1, cause })?,
    }
    plan.description.boards.rules = plan.rules.usual.clone();
    plan.wants_solutions = options.solutions;

    let records = parse(&plan, head);
    check(&plan, &records, head)?;
    let own_rules = records.runs().map(|(_, rules)| rules).find(|&rules| *rules != plan.rules.usual);
    // Lines that have only regions don't say all that the user or a title has.
    let has_rules_field = readable(&records).next().is_some_and(|record| {
        let mut names_rules = false;
        let line = &head.text[records.span(record)];
        plan.for_each_field(line, &mut |field| names_rules |= field.role == Role::Rules);
        names_rules || (own_rules.is_some() && plan.rules.usual.is_default())
    });
    let (is_lines, boards) = (plan.is_lines(), &mut plan.description.boards);
    boards.rules = own_rules.filter(|_| boards.rules.is_default()).unwrap_or(&boards.rules).clone();
    boards.has_rules_field = has_rules_field && is_lines && (!boards.rules.is_default() || !head.at_end);
    plan.rules.may_differ = boards.has_rules();
    plan.first_record = (records.len() > 0).then(|| records.offset(0));
    let is_named = matches!(&plan.description.puzzle, Some(Column::Name(name)) if Role::of(name) == Role::Puzzle);
    plan.starts_with_puzzle = readable(&records).next().map(|record| records.puzzle(record)).and_then(|first| {
        let is_clear = is_open(first) || !first.contains(&0);
        (is_clear && !is_named && !plan.has_solutions() && !options.checks_answers).then(|| is_open(first))
    });
    add_template(&mut plan, &records, head);
    plan.backend = Some(options.backend);
    Ok(plan)
}

/// Refuses a plan whose records show that the file is something else, or says what can't be done.
fn check(plan: &Plan, records: &Records, head: Head<'_>) -> Result<(), Refusal> {
    let refusal = |&(record, cause): &(usize, Damage)| Refusal::Damaged { line: records.line(record) + 1, cause };
    let (tally, notation) = (Tally::of_records(records, &plan.notation), &plan.notation);
    let is_fatal = |cause: Damage| match cause {
        Damage::OtherRules(_) | Damage::StruckCandidates => true,
        Damage::Variant(_) | Damage::UnknownRules(_) | Damage::Regions | Damage::SeveralPuzzles => tally.boards == 0,
        _ => false,
    };
    if let Some(damaged) = records.damaged.iter().find(|(_, cause)| is_fatal(*cause)) {
        return Err(refusal(damaged));
    } else if head.options.checks_answers || plan.is_each_line() {
        return Ok(());
    }
    let boards = || readable(records).map(|record| (records.puzzle(record), &head.text[records.span(record)]));
    let is_spread =
        plan.places().is_none_or(|it| it.puzzle.access == Access::Cells) || boards().all(|it| it.1.contains(&b' '));
    let has_no_names = plan.names().is_empty() && !plan.is_document;
    // Few numbers make a small board, so those of other sides must be most of the records, and some without a clash.
    let is_random = 4 * tally.noise > 3 * tally.boards || (notation.side != 9 && 2 * tally.points < 5 * tally.boards);
    let is_outvoted = notation.side != 9 && 2 * tally.boards < records.len();
    if has_no_names && head.options.side.is_none() && (is_outvoted || (is_spread && tally.boards > 2 && is_random)) {
        return Err(Refusal::OtherNumbers);
    }
    if notation.has_two_blanks && boards().all(|(board, _)| !board.contains(&(notation.side as u8))) {
        return Err(Refusal::DigitsFromZero(notation.side));
    }
    match readable(records).find(|&record| look_like_regions(records.puzzle(record))) {
        Some(record) if tally.noise < tally.boards => Err(Refusal::LoneRegions(records.line(record) + 1)),
        _ => Ok(()),
    }
}

/// Gives a plan for lines its fast path, from the first record of the head that is plain enough.
fn add_template(plan: &mut Plan, records: &Records, head: Head<'_>) {
    let line = |record: usize| &head.text[records.span(record)];
    let samples: Vec<usize> = readable(records).take(32).collect();
    let lines: Vec<&[u8]> = samples.iter().map(|&record| line(record)).collect();
    let template = samples.iter().take(8).find_map(|&record| match &plan.kind {
        Form::Table(table) => Template::of_table(table, plan, line(record), &lines, records.rules(record)),
        Form::JsonLines(lines) => Template::of_json(lines, plan, line(record), records.rules(record)),
        Form::Grids(_) => None,
    });
    match &mut plan.kind {
        Form::Table(table) => table.template = template,
        Form::JsonLines(lines) => lines.template = template,
        Form::Grids(_) => {}
    }
}

/// The number that comes most often, and of those the highest. 0 if there is none.
fn most_common(numbers: impl Iterator<Item = usize>) -> usize {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(|one, next| one == next).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}
