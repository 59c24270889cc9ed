//! Compressed output. Each block is a gzip member or a zstd frame of its own, so workers compress side by side.

use super::error::Error;
use super::huffman::{Code, SHORTEST_TEXT};
use sirocco::deflate::Level;
use std::io;
use std::path::Path;

/// Digits hold few long repeats: higher levels take several times as long to save a few percent.
const GZIP_LEVEL: Level = Level::new(2);
const ZSTD_LEVEL: i32 = 1;

/// The bytes between two trials of the search double up to this. More would be slower to notice a change in the text.
const MOST_BETWEEN_TRIALS: u64 = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// What the extension of `path` asks for.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            _ => None,
        }
    }

    pub(super) fn pack_once(self, plain: &[u8]) -> Result<Vec<u8>, Error> {
        let mut packed = Vec::new();
        Packer::new(self)?.search.pack(plain, &mut packed).map_err(failure)?;
        Ok(packed)
    }
}

/// A worker's compressor.
///
/// Random boards have no matches worth finding, and a Huffman code alone packs them many times as fast. So now and then
/// a block is packed in both ways, and those that follow are searched for matches only if that gained 5%.
pub(super) struct Packer {
    search: Search,
    /// Set while the search is skipped.
    code: Option<Code>,
    /// The code's working memory.
    room: Vec<u8>,
    /// The bytes so far, those of the longest block, and how many there must be for the next trial.
    bytes: u64,
    longest: usize,
    next_trial: u64,
}

/// The libraries' compressors, which search for matches.
enum Search {
    Gzip,
    Zstd(zstd::bulk::Compressor<'static>),
}

impl Packer {
    pub(super) fn new(compression: Compression) -> Result<Self, Error> {
        let search = match compression {
            Compression::Gzip => Search::Gzip,
            Compression::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(ZSTD_LEVEL).map_err(failure)?;
                compressor.include_checksum(true).map_err(failure)?;
                Search::Zstd(compressor)
            }
        };
        Ok(Self { search, code: None, room: Vec::new(), bytes: 0, longest: 0, next_trial: 0 })
    }

    /// Fills the empty `packed` with `plain`, compressed.
    pub(super) fn pack(&mut self, plain: &[u8], packed: &mut Vec<u8>) -> Result<(), Error> {
        (self.bytes, self.longest) = (self.bytes + plain.len() as u64, self.longest.max(plain.len()));
        // A short block has fewer matches than the others.
        let is_typical = plain.len() >= SHORTEST_TEXT.max(self.longest / 2);
        let is_due = is_typical && self.bytes >= self.next_trial;
        if !is_due && let Some(coded) = self.code.as_ref().and_then(|code| code.pack(plain, &mut self.room)) {
            packed.extend_from_slice(coded);
            return Ok(());
        }
        self.search.pack(plain, packed).map_err(failure)?;
        // Where the code has failed, the text has changed.
        if is_due || is_typical && self.code.is_some() {
            let code = Code::new(plain, matches!(self.search, Search::Gzip));
            let coded = code.pack(plain, &mut self.room).filter(|coded| 100 * packed.len() > 95 * coded.len());
            if let Some(coded) = coded {
                coded.clone_into(packed);
            }
            self.code = coded.map(|_| code);
            self.next_trial = self.bytes + self.bytes.min(MOST_BETWEEN_TRIALS);
        }
        Ok(())
    }
}

impl Search {
    fn pack(&mut self, plain: &[u8], packed: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Gzip => {
                *packed = sirocco::compress(sirocco::Format::Gzip, GZIP_LEVEL, plain);
                Ok(())
            }
            Self::Zstd(compressor) => {
                packed.reserve(zstd::zstd_safe::compress_bound(plain.len()));
                compressor.compress_to_buffer(plain, packed).map(drop)
            }
        }
    }
}

fn failure(error: io::Error) -> Error {
    Error::from(error).in_file("compressing the output")
}
