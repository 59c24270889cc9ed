//! The options that say where results go, and in what format.

use super::run::RunArgs;
use super::split::SplitArgs;
use crate::cli::outputs::Outputs;
use crate::cli::verdict::refusal;
use crate::formats::{Compression, Error, Format, Keeping, Layout, PageSetup, Paper, Style};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use std::path::{Path, PathBuf};

#[derive(Args, Clone, Default)]
pub(crate) struct OutputArgs {
    /// Write here, not to standard output
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub(crate) output: Option<PathBuf>,
    /// How results are written [default: as the ending of -o says, or else line]
    #[arg(short, long, value_name = "NAME", value_parser = formats(Format::ALL), help_heading = "Output")]
    pub(crate) format: Option<Format>,
    /// What a blank is written as [default: . or, in a grid, 0]
    #[arg(long, value_name = ".|0", hide_possible_values = true, help_heading = "Output")]
    #[arg(value_parser = PossibleValuesParser::new([".", "0"]).map(|blank| blank.as_bytes()[0]))]
    pub(crate) blank: Option<u8>,
    /// End lines with CRLF, not LF
    #[arg(long, help_heading = "Output")]
    pub(crate) crlf: bool,
    /// Puzzles on each page of a .pdf [default: 4; 2 for 12×12, and 1 for larger boards]
    #[arg(long, value_name = "1|2|4|6", hide_possible_values = true, help_heading = "Output")]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse::<usize>()))]
    pub(crate) per_page: Option<usize>,
    /// The size of a .pdf's pages [default: a4]
    #[arg(long, value_name = "a4|letter", hide_possible_values = true, help_heading = "Output")]
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(["a4", "letter"]).map(paper))]
    pub(crate) paper: Option<Paper>,
}

fn paper(name: String) -> Paper {
    if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter }
}

/// Takes the name of any format, so that a command can say why it doesn't write one. The help lists those `shown`.
pub(crate) fn formats(shown: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let described = Format::ALL.iter().map(|format| {
        PossibleValue::new(format.name()).hide(!shown.contains(format)).help(match format {
            Format::Line => "Plain lines; a board takes one",
            Format::Grid => "A line for each row, with an empty line between boards",
            Format::Pretty => "Framed grids, for people",
            Format::Csv => "Named fields under a header",
            Format::Tsv => "The same with tabs",
            Format::Jsonl => "A JSON object on each line",
            Format::Json => "One JSON array of those objects",
            Format::Parquet => "The fields of csv, as typed columns",
            Format::Npy => "A NumPy array",
            Format::Pdf => "A book to print, with the answers at the back",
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
            // An array has room for the puzzle before its result, and for no other field. Nor has a book.
            format @ (Format::Npy | Format::Pdf) if keeping == Keeping::Records => (format, Keeping::Nothing),
            format => (format, keeping),
        };
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        if let Some(promised) = Format::for_output(path)?.filter(|&promised| promised != format) {
            return Err(refusal(format_args!(
                "{}: its ending promises {promised}, but the format is {format}: choose another ending or format",
                path.display()
            )));
        }
        if format != Format::Pdf && (self.per_page.is_some() || self.paper.is_some()) {
            return Err(refusal("--per-page and --paper are for a book: name one with -o book.pdf"));
        }
        let pages = PageSetup { per_page: self.per_page, paper: self.paper.unwrap_or_default() };
        let style = Style::new(format, self.blank, self.crlf, run.backend);
        let layout = Layout { pages, ..Layout::new(style, Compression::of(path), keeping) };
        Outputs::open(path, layout, split.part, split.shards, inputs)
    }
}
