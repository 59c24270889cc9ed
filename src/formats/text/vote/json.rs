//! The proposal that the head is JSON Lines.

use super::columns::{Sample, choose};
use super::{Head, Proposal, Tally, elect, elect_inside, usual_notation};
use crate::formats::column::Column;
use crate::formats::input::Description;
use crate::formats::text::json::{self, JsonLines};
use crate::formats::text::lines::{Line, fold, is_caption, is_comment, lines, trim};
use crate::formats::text::notation::Notation;
use crate::formats::text::plan::{Form, Plan};
use crate::formats::text::refusal::Refusal;
use std::collections::HashMap;
use std::num::NonZeroUsize;

/// The columns beyond so many are passed over. A line of JSON may have any number of keys.
const MAX_COLUMNS: usize = 1000;

/// The columns of the head's records.
#[derive(Default)]
struct Columns<'a> {
    samples: Vec<Sample<'a>>,
    paths: Vec<Vec<u8>>,
    /// The first record's own members, by their paths.
    members: Vec<Vec<u8>>,
    records: usize,
}

impl<'a> Columns<'a> {
    fn of(lines: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut columns, mut indices, mut path) = (Self::default(), HashMap::new(), Vec::new());
        for line in lines.filter(|line| json::is_value(line)).take(1000) {
            let is_first = columns.members.is_empty();
            let _ = json::for_each_field(line, &mut path, &mut |field| {
                if field.depth == 1 && is_first {
                    columns.members.push(field.path.to_vec());
                }
                if (field.depth == 0 && field.has_fields)
                    || (columns.paths.len() == MAX_COLUMNS && !indices.contains_key(field.path))
                {
                    return;
                }
                let index = *indices.entry(field.path.to_vec()).or_insert_with(|| {
                    let name = String::from_utf8_lossy(field.key).into_owned();
                    let number = str::from_utf8(field.path).ok().and_then(|index| index.parse::<usize>().ok());
                    let column = match name.is_empty() {
                        true => Column::Number(NonZeroUsize::MIN.saturating_add(number.unwrap_or(0))),
                        false => Column::Name(String::from_utf8_lossy(field.path).into_owned()),
                    };
                    columns.samples.push(Sample { column, name, values: Vec::new(), has_fields: false });
                    columns.paths.push(field.path.to_vec());
                    columns.paths.len() - 1
                });
                let (sample, text) = (&mut columns.samples[index], json::text_of(&line[field.value]));
                sample.has_fields |= field.has_fields;
                sample.values.extend((!text.is_empty()).then_some((columns.records, text)));
            });
            columns.records += 1;
        }
        // A column with a stray object in it still has boards.
        for sample in columns.samples.iter_mut().filter(|sample| sample.has_fields) {
            let has_boards = sample.texts().any(|text| Notation::of_board(text).is_some());
            sample.has_fields = !has_boards;
        }
        columns
    }

    fn texts(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.samples.iter().filter(|sample| !sample.has_fields).flat_map(Sample::texts)
    }

    fn elect(&self, head: Head<'_>) -> Option<(Notation, Tally)> {
        elect(self.texts(), head.options).or_else(|| elect_inside(self.texts(), head.options))
    }

    /// The column that the user means: by its path, by its innermost key, or by its place in the first record.
    fn find(&self, column: &Column) -> Option<usize> {
        match column {
            Column::Number(number) => {
                self.paths.iter().position(|path| Some(path) == self.members.get(number.get() - 1))
            }
            Column::Name(name) => (self.paths.iter().position(|path| path == name.as_bytes()))
                .or_else(|| self.paths.iter().position(|path| path.eq_ignore_ascii_case(name.as_bytes())))
                .or_else(|| self.samples.iter().position(|sample| sample.name.eq_ignore_ascii_case(name))),
        }
    }

    /// The description has the innermost keys, unless it is to be `dotted`.
    fn into_plan(self, notation: Notation, head: Head<'_>, dotted: bool) -> Result<Plan, Refusal> {
        let is_object = self.samples.iter().any(|sample| !sample.name.is_empty());
        let names = self.members.iter().filter(|_| is_object).map(|key| String::from_utf8_lossy(key).into_owned());
        let names: Vec<String> = names.collect();
        let missing = |column: &Column| Refusal::NoSuchColumn(column.clone(), names.clone());
        let chosen = head.options.column.as_ref().map(|it| self.find(it).ok_or_else(|| missing(it))).transpose()?;
        let (places, description) = choose(&self.samples, chosen, &notation, head.options)?;
        let is_bare = self.paths[places.puzzle.column].is_empty();
        let short = |column: Column| match self.samples.iter().find(|it| it.column == column && !it.name.is_empty()) {
            Some(sample) if !dotted => Column::Name(sample.name.clone()),
            _ => column,
        };
        let mut plan =
            Plan::new(Form::JsonLines(JsonLines { paths: self.paths, places, names, template: None }), notation);
        plan.description = Description {
            puzzle: description.puzzle.map(short).filter(|_| !is_bare),
            solution: description.solution.map(short),
            other_boards: description.other_boards.into_iter().map(short).collect(),
            ..plan.description
        };
        Ok(plan)
    }
}

pub(super) fn propose(head: Head<'_>) -> Option<Proposal> {
    let solid = || lines(head.text, 0).filter(|line| !trim(line.text).is_empty() && !is_comment(line.text));
    let is_title = |line: &Line<'_>| {
        !json::is_container(trim(line.text)) && !line.text.contains(&b'"') && is_caption(&fold(line.text))
    };
    let records = || solid().skip_while(is_title).map(|line| trim(line.text));
    let valid = || records().take(1000).filter(|line| json::is_container(line) && json::is_value(line));
    let count = valid().count();
    // Among a model's answers, a few may be JSON.
    let least = if head.options.answers_have_puzzles {
        solid().take(1000).count() * 3 / 4
    } else {
        records().take(1000).count() / 3
    };
    if count == 0 || count < least {
        return None;
    }
    let columns = Columns::of(valid());
    let are_objects = valid().any(|line| line.starts_with(b"{"));
    let (notation, tally) = match columns.elect(head) {
        // The rows of 16×16 grids may be lists too, and a few may pass for 4×4 boards.
        Some((notation, tally)) if are_objects || notation.side == 9 || 2 * tally.boards >= count => (notation, tally),
        _ if are_objects => (usual_notation(head.options), Tally::default()),
        _ => return None,
    };
    let plan = columns.into_plan(notation.clone(), head, false).map(|mut plan| {
        // An object above the first record that shares no key with it says something of the whole file.
        let Form::JsonLines(json) = &mut plan.kind else { return plan };
        let keys = |line: &[u8]| -> Vec<String> {
            let keys = json::members(line, 0).into_iter().filter_map(|member| member.key);
            keys.map(|key| String::from_utf8_lossy(&line[key]).into_owned()).collect()
        };
        let outermost = json.paths[json.places.puzzle.column].split(|&byte| byte == b'.').next().unwrap_or_default();
        json.names =
            valid().map(keys).find(|keys| keys.iter().any(|key| key.as_bytes() == outermost)).unwrap_or_default();
        let is_about_file = |line: &[u8]| {
            line.starts_with(b"{")
                && json::is_value(line)
                && !json.names.is_empty()
                && !keys(line).iter().any(|it| json.names.contains(it))
                && line.len() > 2
        };
        let first = solid()
            .skip_while(is_title)
            .find(|line| !is_about_file(trim(line.text)) || notation.looks_like_board(line.text));
        plan.body = first.map_or(0, |line| line.start as u64);
        plan
    });
    Some(Proposal { is_sure: true, ..Proposal::new(tally, &notation, plan) })
}

/// The plan for a text in which each line is a record.
pub(super) fn of_records(head: Head<'_>, dotted: bool) -> Result<Plan, Refusal> {
    let columns = Columns::of(lines(head.text, 0).map(|line| trim(line.text)));
    let notation = columns.elect(head).map_or_else(|| usual_notation(head.options), |(notation, _)| notation);
    if columns.records == 0 {
        let lines = JsonLines { paths: vec![Vec::new()], ..JsonLines::default() };
        return Ok(Plan::new(Form::JsonLines(lines), notation));
    }
    columns.into_plan(notation, head, dotted)
}
