//! `sudoku inspect`.

use super::inspect_report::Findings;
use crate::cli::options::{InputArgs, Needs, RunArgs};
use crate::cli::outputs::Page;
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Status};
use crate::jobs::inspect::Inspect;
use clap::Args;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku inspect download.zip
  sudoku inspect train.csv test.csv --json")]
pub(super) struct InspectArgs {
    /// Write a JSON object on a line for each file
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl InspectArgs {
    pub(super) fn run(self) -> Result<Verdict, Error> {
        let mut verdict = Verdict::Done;
        for (index, location) in self.input.locations(&self.run)?.into_iter().enumerate() {
            let page = Page::open(None, &self.input.paths())?;
            let files = self.input.open_at(&[location], &self.run, Needs { solutions: true, ..Needs::default() })?;
            let (name, description) = (files.input().name().to_owned(), files.input().description());
            let (job, launch) = (Inspect::default(), self.run.launch("record", self.input.is_typed()));
            let totals = launch.read(&job, files)?;
            verdict = verdict.max(launch.finish("inspected", totals));
            let (records, invalid) = (totals.records, totals.count(Status::Invalid));
            let findings = Findings { name, description, records, invalid, census: job.census() };
            let gap = if index > 0 && !self.json { "\n" } else { "" };
            page.write((gap.to_owned() + &if self.json { findings.json() } else { findings.text() }).as_bytes())?;
        }
        Ok(verdict)
    }
}
