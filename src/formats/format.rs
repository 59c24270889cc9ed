//! The formats that can be written.

use super::compress::Compression;
use super::error::{Error, ErrorKind};
use std::fmt;
use std::path::Path;

/// The endings that promise a kind of file which is never written, each with the way out. Any other is plain text.
const UNWRITTEN: [(&str, &str); 6] = [
    ("xlsx xlsm xlsb xls ods numbers", "for a spreadsheet, end the name with .csv and import the boards as text"),
    ("xz lzma bz2 lz4 br zip 7z rar tar tgz gzip zstd", "to compress, end the name with .gz or .zst"),
    ("feather arrow arrows ipc orc avro db sqlite sqlite3 duckdb rds", "for a typed table, end the name with .parquet"),
    ("npz h5 hdf5 pt pth pkl pickle safetensors tfrecord mat", "for an array, end the name with .npy"),
    ("xml opensudoku yaml yml toml", "for structured text, end the name with .json or .jsonl"),
    ("html htm ps png jpg jpeg gif webp svg doc docx odt rtf epub", "for puzzles to print, end the name with .pdf"),
];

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
    /// A character for each cell, on a line.
    #[default]
    Line,
    /// A line for each row, with an empty line between boards.
    Grid,
    /// A framed grid, for people.
    Pretty,
    /// Named fields under a header.
    Csv,
    /// The same with tabs between them.
    Tsv,
    /// A JSON object on each line.
    Jsonl,
    /// One JSON array of those objects.
    Json,
    /// The fields of CSV as typed columns.
    Parquet,
    /// A NumPy array.
    Npy,
    /// A book of at most 10,000 puzzles to print, with their answers at the back.
    Pdf,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Line,
        Self::Grid,
        Self::Pretty,
        Self::Csv,
        Self::Tsv,
        Self::Jsonl,
        Self::Json,
        Self::Parquet,
        Self::Npy,
        Self::Pdf,
    ];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Pretty => "pretty",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Jsonl => "jsonl",
            Self::Json => "json",
            Self::Parquet => "parquet",
            Self::Npy => "npy",
            Self::Pdf => "pdf",
        }
    }

    /// The format with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// The format that a file's ending asks for, before any `.gz` or `.zst`: `.csv`, `.tsv`, `.jsonl` or `.ndjson`,
    /// `.json`, `.parquet`, `.npy` or `.pdf`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match &*ending(path.as_ref())? {
            "ndjson" => Some(Self::Jsonl),
            "pq" | "parq" => Some(Self::Parquet),
            name => Self::from_name(name).filter(|format| format.has_fields() || !format.is_text()),
        }
    }

    /// The same, but an ending that promises a kind of file which is never written is an error.
    pub(crate) fn for_output(path: &Path) -> Result<Option<Self>, Error> {
        let ending = ending(path).unwrap_or_default();
        match UNWRITTEN.iter().find(|(endings, _)| endings.split(' ').any(|known| known == ending)) {
            Some((_, way_out)) => {
                Err(Error::new(ErrorKind::Request, format!(".{ending} files are not written: {way_out}"))
                    .in_file(path.display()))
            }
            None => Ok(Self::from_path(path)),
        }
    }

    /// Whether results are rows of named fields.
    pub(crate) fn has_fields(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv) || self.has_types()
    }

    /// Whether a field can be a number or a list, and not only text.
    pub(crate) fn has_types(self) -> bool {
        self.is_json() || self == Self::Parquet
    }

    pub(crate) fn is_json(self) -> bool {
        matches!(self, Self::Jsonl | Self::Json)
    }

    /// Whether the outputs of several parts, one after another, are the whole.
    pub(crate) fn can_be_joined(self) -> bool {
        self.is_text() && self != Self::Json
    }

    /// Whether a record that is written anew has room for the solution beside its puzzle.
    pub(crate) fn carries_solutions(self) -> bool {
        self.has_fields() || self == Self::Npy
    }

    /// Whether an empty line stands between results.
    pub(crate) fn is_parted(self) -> bool {
        matches!(self, Self::Grid | Self::Pretty)
    }

    /// Whether it is text. Only text can be shown, or compressed whole.
    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Self::Parquet | Self::Npy | Self::Pdf)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A file's ending in lower case, before any that asks for compression.
fn ending(path: &Path) -> Option<String> {
    let path = if Compression::of(path).is_some() { Path::new(path.file_stem()?) } else { path };
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
