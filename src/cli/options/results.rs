//! All the options of a command that writes one result for each record.

use super::input::{InputArgs, Needs};
use super::output::OutputArgs;
use super::run::RunArgs;
use super::split::SplitArgs;
use crate::cli::launch::Launch;
use crate::cli::outputs::Outputs;
use crate::cli::verdict::Verdict;
use crate::formats::{Error, Keeping};
use crate::jobs::{Files, RecordJob};
use clap::Args;

#[derive(Args, Clone, Default)]
pub(crate) struct ResultArgs {
    #[command(flatten)]
    pub(crate) input: InputArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
    /// Keep each input record, and add the result to its end
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    pub(crate) append: bool,
    #[command(flatten)]
    pub(crate) run: RunArgs,
    #[command(flatten)]
    pub(crate) split: SplitArgs,
}

impl ResultArgs {
    pub(crate) fn open(&self) -> Result<(Files, Outputs), Error> {
        let keeping = if self.append { Keeping::Appending } else { Keeping::Nothing };
        let outputs = self.output.open(&self.run, self.split, &self.input.paths(), keeping)?;
        Ok((self.input.open(&self.run, Needs::of(&outputs))?, outputs))
    }

    /// `noun` is what a record is called, in the singular.
    pub(crate) fn launch(&self, noun: &'static str) -> Launch {
        self.run.launch(noun, self.input.is_typed())
    }

    /// All that a command without more to say has to do. `verb` is what was done, as in `rated`.
    pub(crate) fn run_job(&self, job: &impl RecordJob, verb: &str, noun: &'static str) -> Result<Verdict, Error> {
        let (files, outputs) = self.open()?;
        let launch = self.launch(noun);
        Ok(launch.finish(verb, launch.records(job, files, outputs)?))
    }
}
