//! The file, or the shards, that a command writes.

use super::signals::{postpone_signals, remove_on_signal};
use super::verdict::refusal;
use crate::Cancel;
use crate::formats::{Compression, Destination, Error, Format, Layout, Output, Part, Together};
use crate::jobs::Share;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) struct Outputs {
    /// Its fields are left for the job to name.
    pub(super) layout: Layout,
    pub(super) target: Targets,
}

pub(super) enum Targets {
    One(Destination<'static>, Share),
    Shards(Shards),
}

pub(super) struct Shards {
    pattern: String,
    pub(super) count: u64,
    /// The most that the input can be read for at once.
    pub(super) at_once: usize,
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
                let shards = Shards { pattern: pattern.into(), count, at_once: usize::MAX, own, inputs: inputs.into() };
                shards.check_folder()?;
                Targets::Shards(shards)
            }
            (Some(_), None) => {
                return Err(refusal("--shards needs -o with {} in the name, as in -o 'train-{}.parquet'"));
            }
        };
        Ok(Self { layout, target })
    }

    /// Has the file wait for [`commit`] once it is finished. It refuses to be one of the others.
    pub(super) fn join(&mut self, together: &Together) -> Result<(), Error> {
        match &mut self.target {
            Targets::One(destination, _) => destination.join(together),
            Targets::Shards(_) => Err(refusal("--shards can't work here: shards appear one by one")),
        }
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
}

impl Shards {
    pub(super) fn part(&self, shard: u64) -> Part {
        Part::new(shard, self.count)
    }

    pub(super) fn open(&self, shard: u64) -> Result<Destination<'static>, Error> {
        Destination::open(&self.path(shard), &self.inputs, remove_on_signal)
    }

    fn path(&self, shard: u64) -> PathBuf {
        self.pattern.replace("{}", &format!("{shard:05}")).into()
    }

    /// Refuses, before any shard is written, if one would replace an input, or if a glob of the shards would also
    /// read what an earlier run has left.
    fn check_folder(&self) -> Result<(), Error> {
        let before = &self.pattern[..self.pattern.find("{}").expect("the pattern has {}")];
        let (folder, prefix) = before.split_at(before.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
        // A folder that can't be listed can't be globbed either, and each shard is checked again when it is opened.
        let entries = Path::new(if folder.is_empty() { "." } else { folder }).read_dir().into_iter().flatten();
        let number = |name: &str| name.strip_prefix(prefix)?.get(..5)?.parse::<u64>().ok();
        let numbers: BTreeSet<u64> = entries.filter_map(|entry| number(entry.ok()?.file_name().to_str()?)).collect();
        for &shard in numbers.range(..self.count) {
            Destination::refuse_inputs(&self.path(shard), &self.inputs)?;
        }
        let partial = numbers.range(self.own.clone()).map(|&shard| Destination::partial_path(&self.path(shard)));
        let beyond = numbers.range(self.count..).map(|&shard| self.path(shard));
        let stale: Vec<_> = beyond.chain(partial).filter(|path| path.exists()).collect();
        let (files, are, them) = match &stale[..] {
            [] => return Ok(()),
            [only] => (only.display().to_string(), "is", "it"),
            [first, others @ ..] => (format!("{} and {} more", first.display(), others.len()), "are", "them"),
        };
        Err(refusal(format_args!(
            "{files} {are} left from an earlier run, and a glob would read {them} with the new shards: \
             remove {them}, or choose another name"
        )))
    }
}

/// Opens an output that is no shard.
fn open(path: &Path, inputs: &[PathBuf]) -> Result<Destination<'static>, Error> {
    // The braces may be in the name of a folder that exists.
    let has_braces = |path: &&Path| path.file_name().is_some_and(|name| name.to_string_lossy().contains("{}"));
    if path.ancestors().filter(has_braces).any(|path| !path.is_dir()) {
        return Err(refusal(format_args!(
            "the {{}} in {} stands for a shard's number: give --shards N, or a name without it",
            path.display()
        )));
    }
    Destination::open(path, inputs, remove_on_signal)
}

/// Puts the outputs that have [joined](Outputs::join) in their places. No signal comes between them.
pub(super) fn commit(together: Together) -> Result<(), Error> {
    postpone_signals(&Cancel::new());
    together.commit()
}

/// Where a text that has no rows goes, such as a report.
pub(super) struct Page(Destination<'static>, Option<Compression>);

impl Page {
    /// Refuses a name whose ending promises something else than plain text or, if the page `is_json`, JSON.
    pub(super) fn check_ending(path: &Path, is_json: bool) -> Result<(), Error> {
        match Format::for_output(path)? {
            Some(format) if !(is_json && format == Format::Json) => Err(refusal(format_args!(
                "{}: this report is no {format}: end the name with .txt, or give --json and end it with .json",
                path.display()
            ))),
            _ => Ok(()),
        }
    }

    /// `None` is standard output.
    pub(super) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self, Error> {
        Ok(Self(open(path.unwrap_or(Path::new("-")), inputs)?, path.and_then(Compression::of)))
    }

    pub(super) fn write(self, text: &[u8]) -> Result<(), Error> {
        Output::put(self.0, self.1, text)
    }
}
