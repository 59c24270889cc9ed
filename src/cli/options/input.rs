//! The options that say what to read, and how.

use super::rules::RulesArgs;
use super::run::RunArgs;
use crate::cli::console::say;
use crate::cli::outputs::Outputs;
use crate::formats::{Column, Error, Format, InputOptions, Keeping, Part};
use crate::jobs::{Files, Location};
use clap::{Args, ValueEnum, ValueHint};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(Args, Clone, Default)]
pub(crate) struct InputArgs {
    /// Input files in any known form, compressed or not, or a puzzle's cells; none, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) files: Vec<PathBuf>,
    /// The field that holds the puzzle, counted from 1, where the guess is wrong
    #[arg(long, value_name = "NAME|N", help_heading = "Input")]
    pub(crate) column: Option<Column>,
    /// Recognise no form: with `line`, each line is one record, an empty one too
    #[arg(long, value_name = "FORM", hide_possible_values = true, conflicts_with = "column", help_heading = "Input")]
    pub(crate) from: Option<FixedForm>,
    #[command(flatten)]
    pub(crate) boards: RulesArgs,
    /// Read instead of mapping, for a file that may change during the run
    #[arg(long, help_heading = "Input")]
    pub(crate) no_mmap: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum FixedForm {
    Line,
}

/// What a command needs of its input, beyond the puzzles.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    pub(crate) part: Option<Part>,
    /// The solutions beside the puzzles.
    pub(crate) solutions: bool,
    /// Its other fields, to look at.
    pub(crate) fields: bool,
    /// Those fields, to write them out again.
    pub(crate) is_kept: bool,
    /// Whether results are added to them.
    pub(crate) appends: bool,
    /// Each record has an answer to check, which `--column` names.
    pub(crate) checks_answers: bool,
    /// The answers' puzzles are in another file, and have this side.
    pub(crate) side_of_puzzles: Option<usize>,
}

impl Needs {
    /// What it takes to write these outputs.
    pub(crate) fn of(outputs: &Outputs) -> Self {
        let is_kept = outputs.layout.keeping != Keeping::Nothing && outputs.layout.format() != Format::Npy;
        Self {
            part: outputs.first_part(),
            is_kept,
            appends: outputs.layout.keeping == Keeping::Appending,
            // A book looks for ratings among them.
            fields: outputs.layout.format() == Format::Pdf,
            ..Self::default()
        }
    }
}

impl InputArgs {
    /// The paths to read, with `-` for standard input.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// Whether someone types the input at a terminal.
    pub(crate) fn is_typed(&self) -> bool {
        self.paths().contains(&"-".into()) && io::stdin().is_terminal()
    }

    /// Where the inputs are. Whoever is to type them is told so.
    pub(crate) fn locations(&self, run: &RunArgs) -> Result<Vec<Location>, Error> {
        if self.is_typed() && run.is_watched() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            say(format_args!("sudoku: type puzzles as 81 cells or 9 rows of 9, with . for a blank; {end} ends"));
        }
        self.paths().iter().map(|path| Location::of(path)).collect()
    }

    /// Waits for the first record, so open the output first: its refusals should come at once.
    pub(crate) fn open(&self, run: &RunArgs, needs: Needs) -> Result<Files, Error> {
        self.open_at(&self.locations(run)?, run, needs)
    }

    pub(crate) fn open_at(&self, locations: &[Location], run: &RunArgs, needs: Needs) -> Result<Files, Error> {
        let options = InputOptions {
            column: self.column.clone(),
            checks_answers: needs.checks_answers,
            answers_have_puzzles: needs.side_of_puzzles.is_some(),
            appends: needs.appends,
            each_line: self.from == Some(FixedForm::Line),
            side: self.boards.side()?.or(needs.side_of_puzzles),
            rules: self.boards.rules.clone(),
            no_mmap: self.no_mmap,
            part: needs.part,
            solutions: needs.solutions,
            fields: needs.fields,
            backend: run.backend,
            ..InputOptions::default()
        };
        Files::open(locations, options, needs.is_kept)
    }
}
