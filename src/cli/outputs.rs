//! The file, or the shards, that a command writes.

use super::signals::remove_on_signal;
use super::verdict::refusal;
use crate::formats::{Compression, Destination, Error, Format, Input, Keeping, Layout, Output, Part, ending};
use crate::jobs::Share;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) struct Outputs {
    /// Its fields are left for the job to name.
    pub(super) layout: Layout,
    pub(super) target: Targets,
    /// As the user gave it.
    path: PathBuf,
}

pub(super) enum Targets {
    One(Destination<'static>, Share),
    Shards(Shards),
}

pub(super) struct Shards {
    pattern: String,
    count: u64,
    /// Those that this process writes.
    pub(super) own: Range<u64>,
    inputs: Vec<PathBuf>,
}

impl Outputs {
    /// `-` is standard output. A single file is opened at once, and each shard when its turn comes.
    pub(super) fn open(
        path: &Path,
        layout: Layout,
        part: Option<Part>,
        shards: Option<u64>,
        inputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let target = match (shards, path.to_str().filter(|pattern| pattern.contains("{}"))) {
            (None, _) => Targets::One(open(path, inputs)?, part.map_or(Share::All, Share::Part)),
            (Some(count), Some(pattern)) => {
                let own = part.map_or(0..count.into(), |part| part.of(count.into()));
                let own = own.start as u64..own.end as u64;
                Targets::Shards(Shards { pattern: pattern.into(), count, own, inputs: inputs.into() })
            }
            (Some(_), None) => {
                return Err(refusal("--shards needs -o with {} in the name, as in -o 'train-{}.parquet'"));
            }
        };
        Ok(Self { layout, target, path: path.into() })
    }

    /// The share of the input that the first output gets.
    pub(super) fn first_part(&self) -> Option<Part> {
        match &self.target {
            Targets::One(_, share) => share.part(),
            Targets::Shards(shards) => Some(shards.part(shards.own.start.min(shards.count - 1))),
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(&self.target, Targets::One(destination, _) if destination.is_terminal())
    }

    /// What the user should know before these outputs are written from `input`.
    pub(super) fn warnings(&self, input: Option<&Input>) -> impl Iterator<Item = String> {
        let stale = if let Targets::Shards(shards) = &self.target { shards.stale_files() } else { None };
        self.broken_promise(input).into_iter().chain(stale)
    }

    /// Says so if the name's ending promises a format that the file won't have.
    fn broken_promise(&self, input: Option<&Input>) -> Option<String> {
        let (ending, format) = (ending(&self.path)?, self.layout.format());
        let keeps_json =
            input.filter(|_| self.layout.keeping != Keeping::Nothing && format.is_text()).map(Input::keeps_json);
        let way_out = match (ending.as_str(), Format::from_path(&self.path), keeps_json) {
            ("json", ..) => "for JSON Lines, end the name with .jsonl",
            ("npz", ..) => "for a NumPy array, end the name with .npy",
            ("xlsx" | "xls" | "ods", ..) => "for a spreadsheet, end the name with .csv and import the boards as text",
            ("pdf", ..) => "for boards to print, use --format pretty",
            (_, Some(Format::Jsonl), Some(false)) | (_, Some(Format::Csv), Some(true)) => {
                "convert the input first, or choose a --format"
            }
            (_, Some(promised), None) if promised != format && !(promised.is_text() && format.is_text()) => {
                "--format goes before the name"
            }
            _ => return None,
        };
        let content =
            if keeps_json.is_some() { "the input's own lines".into() } else { format!("the format {format}") };
        Some(format!("warning: {} gets {content}, whatever .{ending} promises: {way_out}", self.path.display()))
    }
}

impl Shards {
    pub(super) fn part(&self, shard: u64) -> Part {
        Part::new(shard, self.count)
    }

    pub(super) fn open(&self, shard: u64) -> Result<Destination<'static>, Error> {
        open(&self.path(shard), &self.inputs)
    }

    fn path(&self, shard: u64) -> PathBuf {
        self.pattern.replace("{}", &format!("{shard:05}")).into()
    }

    /// Says so if an earlier run has left shards beyond the last, which a glob would pick up.
    fn stale_files(&self) -> Option<String> {
        let before = &self.pattern[..self.pattern.find("{}")?];
        let (folder, prefix) = before.split_at(before.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
        let entries = Path::new(if folder.is_empty() { "." } else { folder }).read_dir().ok()?;
        let number = |name: &str| name.strip_prefix(prefix)?.get(..5)?.parse::<u64>().ok();
        let numbers = entries.filter_map(|entry| number(entry.ok()?.file_name().to_str()?));
        let stale: std::collections::BTreeSet<u64> =
            numbers.filter(|&shard| shard >= self.count && self.path(shard).exists()).collect();
        let first = self.path(*stale.first()?);
        let (files, are) = match stale.len() {
            1 => (first.display().to_string(), "is"),
            count => (format!("{} and {} more", first.display(), count - 1), "are"),
        };
        Some(format!("warning: {files} {are} left from an earlier run, and a glob would read more than these shards"))
    }
}

fn open(path: &Path, inputs: &[PathBuf]) -> Result<Destination<'static>, Error> {
    Destination::open(path, inputs, remove_on_signal)
}

/// Where a text that has no rows goes, such as a report.
pub(super) struct Page(Destination<'static>, Option<Compression>);

impl Page {
    /// `None` is standard output.
    pub(super) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self, Error> {
        Ok(Self(open(path.unwrap_or(Path::new("-")), inputs)?, path.and_then(Compression::of)))
    }

    pub(super) fn write(self, text: &[u8]) -> Result<(), Error> {
        Output::put(self.0, self.1, text)
    }
}
