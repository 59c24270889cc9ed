//! The options that say where results go, and in what format.

use super::run::RunArgs;
use super::split::SplitArgs;
use crate::cli::outputs::Outputs;
use crate::cli::verdict::refusal;
use crate::formats::{Compression, Error, Format, Keeping, Layout, Style};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use std::path::{Path, PathBuf};

#[derive(Args, Clone, Default)]
pub(crate) struct OutputArgs {
    /// Write here, not to standard output; .csv, .tsv, .jsonl, .json, .parquet and .npy choose the format, .gz and .zst compress
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub(crate) output: Option<PathBuf>,
    /// How results are written [default: line]
    #[arg(short, long, value_name = "NAME", value_parser = formats(), help_heading = "Output")]
    pub(crate) format: Option<Format>,
    /// What a blank is written as [default: . or, in a grid, 0]
    #[arg(long, value_name = ".|0", hide_possible_values = true, help_heading = "Output")]
    #[arg(value_parser = PossibleValuesParser::new([".", "0"]).map(|blank| blank.as_bytes()[0]))]
    pub(crate) blank: Option<u8>,
    /// End lines with CRLF, not LF
    #[arg(long, help_heading = "Output")]
    pub(crate) crlf: bool,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let described = Format::ALL.iter().map(|format| {
        PossibleValue::new(format.name()).help(match format {
            Format::Line => "81 characters on a line",
            Format::Grid => "Nine rows of nine digits, with an empty line between boards",
            Format::Pretty => "A framed grid, for people",
            Format::Csv => "Named fields under a header",
            Format::Tsv => "The same with tabs",
            Format::Jsonl => "A JSON object on each line",
            Format::Json => "One JSON array of those objects",
            Format::Parquet => "The fields of csv, as typed columns",
            Format::Npy => "A NumPy array of boards, or of counts",
        })
    });
    PossibleValuesParser::new(described).map(|name| Format::from_name(&name).expect("it is one of the formats' names"))
}

impl OutputArgs {
    /// The format that `--format` or else the output's name asks for.
    pub(crate) fn chosen_format(&self) -> Option<Format> {
        self.format.or_else(|| Format::from_path(self.output.as_deref()?))
    }

    /// Opens the output, unless it is one of `inputs`. `keeping` is what the command would keep of the input.
    pub(crate) fn open(
        &self,
        run: &RunArgs,
        split: SplitArgs,
        inputs: &[PathBuf],
        keeping: Keeping,
    ) -> Result<Outputs, Error> {
        let (format, keeping) = match self.chosen_format().unwrap_or_default() {
            // An array has room for the puzzle before its result, and for no other field.
            Format::Npy if keeping == Keeping::Records => (Format::Npy, Keeping::Nothing),
            format => (format, keeping),
        };
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        if let Some(promised) = Format::for_output(path)?.filter(|&promised| promised != format) {
            return Err(refusal(format_args!(
                "{}: its ending promises {promised}, but the format is {format}: choose another ending or format",
                path.display()
            )));
        }
        let style = Style::new(format, self.blank, self.crlf, run.backend);
        let layout = Layout::new(style, Compression::of(path), keeping);
        Outputs::open(path, layout, split.part, split.shards, inputs)
    }
}
