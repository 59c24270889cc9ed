//! The options of the commands that write the records themselves: `filter`, `dedup`, `split` and `augment`.

use super::input::{InputArgs, Needs};
use super::output::OutputArgs;
use super::run::RunArgs;
use super::split::SplitArgs;
use crate::cli::launch::Launch;
use crate::cli::outputs::Outputs;
use crate::formats::{Error, Keeping};
use crate::jobs::{Copying, Files, Location};
use clap::Args;
use std::path::PathBuf;

/// What a command does to the boards that it writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Boards {
    Unchanged,
    Changed,
    /// They are unchanged, and picked by the input's other fields.
    Grouped,
}

#[derive(Args)]
#[command(mut_arg("format", |format| format.help("Write the boards in this format, in place of the input's own fields")))]
#[command(mut_arg("blank", |blank| blank.help("What a blank is written as [default: as in the input's lines]")))]
pub(crate) struct CopyArgs {
    #[command(flatten)]
    pub(crate) input: InputArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
    #[command(flatten)]
    pub(crate) run: RunArgs,
}

impl CopyArgs {
    /// Opens the output, unless it is an input or one of `other_inputs`.
    pub(crate) fn open_output(&self, split: SplitArgs, other_inputs: &[PathBuf]) -> Result<Outputs, Error> {
        split.refuse_parts_of(self.output.format)?;
        let keeping = if self.output.format.is_none() { Keeping::Records } else { Keeping::Nothing };
        self.output.open(&self.run, split, &[&self.input.paths(), other_inputs].concat(), keeping)
    }

    pub(crate) fn open_input(&self, outputs: &Outputs, boards: Boards) -> Result<(Files, Copying), Error> {
        self.open_input_at(&self.input.locations(&self.run)?, outputs, boards)
    }

    pub(crate) fn open_input_at(
        &self,
        locations: &[Location],
        outputs: &Outputs,
        boards: Boards,
    ) -> Result<(Files, Copying), Error> {
        let (needs, has_room) = (Needs::of(outputs), outputs.layout.format().carries_solutions());
        let needs = Needs { solutions: needs.is_kept || has_room, fields: boards == Boards::Grouped, ..needs };
        let mut files = self.input.open_at(locations, &self.run, needs)?;
        let writes_solutions =
            if needs.is_kept { boards == Boards::Changed } else { has_room && files.settle_solution_field() };
        Ok((files, Copying { writes_solutions }))
    }

    pub(crate) fn launch(&self) -> Launch {
        self.run.launch("record", self.input.is_typed())
    }
}
