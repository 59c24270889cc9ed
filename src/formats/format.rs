//! The formats that can be written.

use super::compress::Compression;
use std::fmt;
use std::path::Path;

/// How records are written.
///
/// ```
/// use sudoku_batch::Format;
///
/// assert_eq!(Format::from_name("jsonl"), Some(Format::Jsonl));
/// assert_eq!(Format::from_path("solved.CSV.zst"), Some(Format::Csv));
/// assert_eq!(Format::from_path("solved.txt"), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// 81 characters on a line.
    #[default]
    Line,
    /// Nine rows of nine digits, with an empty line between boards.
    Grid,
    /// A framed grid, for people.
    Pretty,
    /// Named fields under a header.
    Csv,
    /// A JSON object on each line.
    Jsonl,
    /// The fields of CSV as typed columns.
    Parquet,
    /// A NumPy array.
    Npy,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Line, Self::Grid, Self::Pretty, Self::Csv, Self::Jsonl, Self::Parquet, Self::Npy];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Pretty => "pretty",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Parquet => "parquet",
            Self::Npy => "npy",
        }
    }

    /// The format with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// The format that a file's ending asks for: `.csv`, `.jsonl`, `.parquet` or `.npy`, before any `.gz` or `.zst`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        Self::from_name(&ending(path.as_ref())?).filter(|format| format.has_fields() || !format.is_text())
    }

    /// Whether results are rows of named fields.
    pub(crate) fn has_fields(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl | Self::Parquet)
    }

    /// Whether a record that is written anew has room for the solution beside its puzzle.
    pub(crate) fn carries_solutions(self) -> bool {
        self.has_fields() || self == Self::Npy
    }

    /// Whether an empty line stands between results.
    pub(crate) fn is_parted(self) -> bool {
        matches!(self, Self::Grid | Self::Pretty)
    }

    /// Whether it is text. Only text can be shown, compressed whole, or joined from parts.
    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Self::Parquet | Self::Npy)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A file's ending in lower case, before any that asks for compression.
pub(crate) fn ending(path: &Path) -> Option<String> {
    let path = if Compression::of(path).is_some() { Path::new(path.file_stem()?) } else { path };
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
