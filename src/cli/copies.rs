//! The options of the commands that write the records themselves: `filter`, `dedup` and `augment`.

use super::options::{InputArgs, Needs, OutputArgs, RunArgs};
use crate::formats::text::Format;
use crate::formats::text::input::Part;
use crate::jobs::CopyLayout;
use crate::pipeline::{Error, Files};
use clap::Args;

/// What a command does to the boards that it writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Boards {
    Unchanged,
    Changed,
}

#[derive(Args)]
#[command(mut_arg("format", |format| format.help("Write the boards in this format, in place of the input's own lines")))]
#[command(mut_arg("blank", |blank| blank.help("What a blank is written as [default: as in the input's lines]")))]
#[command(mut_arg("output", |output| output.help("Write here, not to standard output; .gz and .zst compress")))]
pub(super) struct CopyArgs {
    #[command(flatten)]
    pub(super) input: InputArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    pub(super) run: RunArgs,
}

impl CopyArgs {
    /// A part can't tell whether those before it wrote a grid, and so whether an empty line is due.
    pub(super) fn refuse_grids_in(&self, part: Option<Part>) -> Result<(), Error> {
        if part.is_some() && self.output.format.is_some_and(Format::is_parted) {
            return Err(Error::new(
                "--part can't write grids here: write lines, join the parts, then use `sudoku convert --format grid`",
            ));
        }
        Ok(())
    }

    pub(super) fn open_input(&self, part: Option<Part>, boards: Boards) -> Result<(Files, CopyLayout), Error> {
        let keeps_lines = self.output.format.is_none();
        let writer = self.output.writer(&self.run, keeps_lines);
        let has_fields = writer.format().has_fields();
        let mut files =
            self.input.open(&self.run, Needs { part, solutions: keeps_lines || has_fields, lines: keeps_lines })?;
        let writes_solutions =
            if keeps_lines { boards == Boards::Changed } else { has_fields && files.settle_solution_field() };
        Ok((files, CopyLayout { writer, keeps_lines, writes_solutions }))
    }
}
