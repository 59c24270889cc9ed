//! The groups of options that commands share. A command flattens those that make sense for it.

use super::console::say;
use super::number;
use crate::Backend;
use crate::formats::text::input::{InputOptions, Part};
use crate::formats::text::{Column, Format, Style};
use crate::jobs::Layout;
use crate::pipeline::{Compression, Error, Files, Sink};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

/// More threads than this are a slip of the finger, and would exhaust the system before doing any work.
const MAX_THREADS: usize = 1024;

#[derive(Args, Clone, Default)]
pub(super) struct InputArgs {
    /// Input files in any known form, compressed or not; none, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) files: Vec<PathBuf>,
    /// The field that holds the puzzle, counted from 1, where the guess is wrong
    #[arg(long, value_name = "NAME|N", help_heading = "Input")]
    pub(super) column: Option<Column>,
    /// Read instead of mapping, for a file that may change during the run
    #[arg(long, help_heading = "Input")]
    pub(super) no_mmap: bool,
}

/// What a command needs of its input, beyond the puzzles.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub(super) part: Option<Part>,
    /// The solutions beside the puzzles.
    pub(super) solutions: bool,
    /// The lines themselves, to write them out again.
    pub(super) lines: bool,
}

impl InputArgs {
    /// The paths to read, with `-` for standard input.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// Waits for the first record, so open the output first: its refusals should come at once.
    pub(super) fn open(&self, run: &RunArgs, Needs { part, solutions, lines }: Needs) -> Result<Files, Error> {
        let options = InputOptions {
            column: self.column.clone(),
            no_mmap: self.no_mmap,
            part,
            solutions,
            backend: run.backend,
            ..InputOptions::default()
        };
        Files::open(&self.paths(), options, lines)
    }
}

#[derive(Args, Clone, Default)]
pub(super) struct OutputArgs {
    /// Write here, not to standard output; .gz and .zst compress, .csv and .jsonl choose the format
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub(super) output: Option<PathBuf>,
    /// How results are written [default: line]
    #[arg(short, long, value_name = "NAME", help_heading = "Output")]
    pub(super) format: Option<Format>,
    /// What a blank is written as [default: . or, in a grid, 0]
    #[arg(long, value_name = ".|0", hide_possible_values = true, help_heading = "Output")]
    #[arg(value_parser = PossibleValuesParser::new([".", "0"]).map(|blank| blank.as_bytes()[0]))]
    pub(super) blank: Option<u8>,
    /// End lines with CRLF, not LF
    #[arg(long, help_heading = "Output")]
    pub(super) crlf: bool,
}

impl OutputArgs {
    /// Opens the output, unless it is one of `inputs`.
    pub(super) fn open(&self, inputs: &[PathBuf]) -> Result<Sink, Error> {
        Sink::open(self.output.as_deref(), inputs)
    }

    /// The format that `--format` or else the output's name asks for.
    pub(super) fn chosen_format(&self) -> Option<Format> {
        self.format.or_else(|| {
            let path = self.output.as_deref()?;
            let path = if Compression::of(path).is_some() { Path::new(path.file_stem()?) } else { path };
            match path.extension()?.to_ascii_lowercase().to_str()? {
                "csv" => Some(Format::Csv),
                "jsonl" => Some(Format::Jsonl),
                _ => None,
            }
        })
    }

    /// Where the input's lines are kept, the output's name chooses no format.
    pub(super) fn writer(&self, run: &RunArgs, keeps_lines: bool) -> Style {
        let format = self.chosen_format().filter(|_| !keeps_lines).unwrap_or_default();
        Style::new(format, self.blank, self.crlf, run.backend)
    }
}

#[derive(Args, Clone, Default)]
pub(super) struct RunArgs {
    /// Worker threads [default: the CPUs that the process may use]
    #[arg(short = 'j', long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    #[arg(help_heading = "Running")]
    pub(super) threads: Option<usize>,
    /// The instruction set: auto, avx512, avx512vl, avx2, sse2, neon or portable
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Running")]
    pub(super) backend: Backend,
    /// Print the closing summary even without a terminal
    #[arg(long, overrides_with = "quiet", help_heading = "Running")]
    pub(super) stats: bool,
    /// Print only errors and a drawn seed
    #[arg(short, long, overrides_with = "stats", help_heading = "Running")]
    pub(super) quiet: bool,
}

pub(super) fn threads(text: &str) -> Result<usize, String> {
    let threads = number::positive(text)?;
    if threads <= MAX_THREADS { Ok(threads) } else { Err(format!("at most {MAX_THREADS} threads can be used")) }
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct PartArgs {
    /// Do only the Kth of N shares, K from 1; the N outputs, concatenated, are the whole
    #[arg(long, value_name = "K/N", help_heading = "Running")]
    pub(super) part: Option<Part>,
}

/// For a command that must see every record: it knows `--part` only to say why not.
#[derive(Args, Clone, Copy, Default)]
pub(super) struct NoPartArgs {
    #[arg(long, value_name = "K/N", hide = true)]
    part: Option<Part>,
}

impl NoPartArgs {
    pub(super) fn refuse(self, why_and_way_out: &str) -> Result<(), Error> {
        self.part.map_or(Ok(()), |_| Err(Error::new(format_args!("--part can't work here: {why_and_way_out}"))))
    }
}

/// All the options of a command that writes one result for each record.
#[derive(Args, Clone, Default)]
pub(super) struct ResultArgs {
    #[command(flatten)]
    pub(super) input: InputArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    /// Keep each input line, and add the result to its end
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    pub(super) append: bool,
    #[command(flatten)]
    pub(super) run: RunArgs,
    #[command(flatten)]
    pub(super) part: PartArgs,
}

impl ResultArgs {
    pub(super) fn open(&self) -> Result<(Files, Sink), Error> {
        let sink = self.output.open(&self.input.paths())?;
        Ok((self.input.open(&self.run, Needs { part: self.part.part, solutions: false, lines: self.append })?, sink))
    }

    pub(super) fn layout(&self) -> Layout {
        Layout { writer: self.output.writer(&self.run, self.append), append: self.append }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct SeedArgs {
    /// The same seed gives the same records, everywhere and always [default: drawn and printed]
    #[arg(long, value_name = "S", value_parser = number::whole::<u64>, allow_negative_numbers = true)]
    pub(super) seed: Option<u64>,
}

impl SeedArgs {
    /// The seed given, or one drawn from the system and printed. Parts can't each draw their own.
    pub(super) fn get_or_draw(self, part: Option<Part>) -> Result<u64, Error> {
        match (self.seed, part) {
            (Some(seed), _) => Ok(seed),
            (None, Some(_)) => Err(Error::new("--part needs --seed: give every part the same one, as in --seed 1")),
            (None, None) => {
                // The standard library keys its hashers with the system's random bytes.
                let seed = RandomState::new().hash_one(());
                say(format_args!("sudoku: drew --seed {seed}"));
                Ok(seed)
            }
        }
    }
}

/// For `--limit`, where 0 is no limit.
pub(super) fn limit(text: &str) -> Result<u64, String> {
    number::whole(text).map(|limit| if limit == 0 { u64::MAX } else { limit })
}
