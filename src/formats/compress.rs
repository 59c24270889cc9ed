//! Compressed output. Each block is a gzip member or a zstd frame of its own, so workers compress side by side.

use super::error::Error;
use std::io::{self, Write};
use std::path::Path;

/// Digits hold few long repeats: higher levels take several times as long to save a few percent.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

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
        Packer::new(self)?.pack(plain, &mut packed)?;
        Ok(packed)
    }
}

/// A worker's compressor.
pub(super) enum Packer {
    Gzip,
    Zstd(zstd::bulk::Compressor<'static>),
}

impl Packer {
    pub(super) fn new(compression: Compression) -> Result<Self, Error> {
        match compression {
            Compression::Gzip => Ok(Self::Gzip),
            Compression::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(ZSTD_LEVEL).map_err(failure)?;
                compressor.include_checksum(true).map_err(failure)?;
                Ok(Self::Zstd(compressor))
            }
        }
    }

    /// Fills the empty `packed` with `plain`, compressed.
    pub(super) fn pack(&mut self, plain: &[u8], packed: &mut Vec<u8>) -> Result<(), Error> {
        match self {
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(packed, flate2::Compression::new(GZIP_LEVEL));
                encoder.write_all(plain).and_then(|()| encoder.try_finish()).map_err(failure)
            }
            Self::Zstd(compressor) => {
                packed.reserve(zstd::zstd_safe::compress_bound(plain.len()));
                compressor.compress_to_buffer(plain, packed).map(drop).map_err(failure)
            }
        }
    }
}

fn failure(error: io::Error) -> Error {
    Error::from(error).in_file("compressing the output")
}
