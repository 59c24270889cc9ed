//! What `sudoku inspect` found in a file, as text or as JSON.

use crate::Level;
use crate::cli::number::{counted, grouped};
use crate::formats::{Column, Description};
use crate::jobs::inspect::Census;
use serde_json::{Map, Value, json};

/// The longest bar of a chart, in characters.
const BAR: u64 = 40;

pub(super) struct Findings {
    pub(super) name: String,
    pub(super) description: Description,
    pub(super) records: u64,
    pub(super) invalid: u64,
    pub(super) census: Census,
}

impl Findings {
    pub(super) fn text(&self) -> String {
        let Self { description, census, .. } = self;
        let column = |column: &Column| format!("column {}", column.to_string().escape_debug());
        let mut facts = vec![("form", [&description.wrappers[..], &[description.form]].concat().join(", "))];
        facts.push(("boards", description.boards.to_string()));
        facts.extend(description.puzzle.as_ref().map(|it| ("puzzles in", column(it))));
        facts.extend(description.solution.as_ref().map(|it| ("solutions in", column(it))));
        facts.extend(description.other_boards.iter().map(|it| ("other boards in", column(it))));
        facts.extend(census.skipped.iter().map(|(reason, lines)| {
            let (count, first) = (counted(lines.count, "line"), grouped(lines.first + 1));
            ("skipped", format!("{}: {count}, from line {first}", reason.name().replace('_', " ")))
        }));
        let counts = [
            ("records", self.records),
            ("invalid", self.invalid),
            ("no solution", census.unsolvable),
            ("one solution", census.unique),
            ("several solutions", census.multiple),
        ];
        facts.extend(counts.map(|(label, count)| (label, grouped(count))));
        facts.extend(description.solution.is_some().then(|| ("wrong solutions", grouped(census.wrong_solutions))));
        let facts: String = facts.iter().map(|(label, fact)| format!("  {label:<19}{fact}\n")).collect();
        let charts = chart("clues", self.clues().collect()) + &chart("levels", self.levels().collect());
        format!("{}\n{facts}{charts}", self.name.replace(char::is_control, "\u{fffd}"))
    }

    pub(super) fn json(&self) -> String {
        let Self { description, census, .. } = self;
        let column = |column: &Column| match column {
            Column::Number(number) => json!(number),
            Column::Name(name) => json!(name),
        };
        let member = |(label, count): (String, u64)| (label, Value::from(count));
        let skipped = census.skipped.iter().map(|(reason, lines)| {
            (reason.name().to_owned(), json!({ "lines": lines.count, "first_line": lines.first + 1 }))
        });
        let object = json!({
            "file": self.name,
            "wrappers": description.wrappers,
            "form": description.form,
            "size": description.boards.side(),
            "rules": description.boards.rules.to_string(),
            "pencil_marks": description.boards.has_marks,
            "puzzle_column": description.puzzle.as_ref().map(column),
            "solution_column": description.solution.as_ref().map(column),
            "other_board_columns": description.other_boards.iter().map(column).collect::<Vec<_>>(),
            "skipped": census.skipped.iter().map(|(_, lines)| lines.count).sum::<u64>(),
            "skipped_by_reason": skipped.collect::<Map<_, _>>(),
            "records": self.records,
            "invalid": self.invalid,
            "unsolvable": census.unsolvable,
            "unique": census.unique,
            "multiple": census.multiple,
            "wrong_solutions": census.wrong_solutions,
            "clues": self.clues().map(member).collect::<Map<_, _>>(),
            "levels": self.levels().map(member).collect::<Map<_, _>>(),
        });
        format!("{object}\n")
    }

    fn clues(&self) -> impl Iterator<Item = (String, u64)> {
        let counts = self.census.clues.into_iter().enumerate();
        counts.filter(|&(_, count)| count > 0).map(|(clues, count)| (clues.to_string(), count))
    }

    fn levels(&self) -> impl Iterator<Item = (String, u64)> {
        Level::ALL.into_iter().map(|level| level.name().to_owned()).zip(self.census.levels)
    }
}

fn chart(title: &str, bars: Vec<(String, u64)>) -> String {
    let Some(most) = bars.iter().map(|bar| bar.1).max().filter(|&most| most > 0) else { return String::new() };
    let width = grouped(most).len();
    let line = |(label, count): &(String, u64)| {
        let bar = "#".repeat((count * BAR).div_ceil(most) as usize);
        format!("    {label:<17}{:>width$} {bar}", grouped(*count)).trim_end().to_owned() + "\n"
    };
    format!("  {title}\n{}", bars.iter().map(line).collect::<String>())
}
