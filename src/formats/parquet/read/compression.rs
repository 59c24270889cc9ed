//! Decompressing a page. The `parquet` crate would reserve whatever size a page claims, so this is done here.

use std::cell::RefCell;
use std::io::Read;

use parquet::basic::CompressionCodec;
use zstd::zstd_safe::{self, DCtx};

use crate::formats::error::Error;
use crate::formats::parquet::failure::{damaged, unsupported};

/// A page is held whole. Most have 1 MiB, but some writers make one page of a whole column of a row group.
const MAX_PAGE: usize = 512 << 20;

/// No byte of Snappy's stands for more bytes than this, so a page that claims more is damaged.
const MAX_SNAPPY_RATIO: usize = 22;

/// The compressions that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    None,
    Snappy,
    Gzip,
    Zstd,
}

impl Compression {
    pub(super) fn of(codec: CompressionCodec) -> Result<Self, Error> {
        let name = match codec {
            CompressionCodec::UNCOMPRESSED => return Ok(Self::None),
            CompressionCodec::SNAPPY => return Ok(Self::Snappy),
            CompressionCodec::GZIP => return Ok(Self::Gzip),
            CompressionCodec::ZSTD => return Ok(Self::Zstd),
            CompressionCodec::BROTLI => "brotli",
            CompressionCodec::LZ4 | CompressionCodec::LZ4_RAW => "lz4",
            CompressionCodec::LZO => "lzo",
        };
        Err(unsupported(format!(
            "this Parquet file is compressed with {name}, which is not read: write it with zstd, snappy, gzip or none"
        )))
    }

    /// `plain`, and after it what `packed` stands for.
    pub(super) fn unpack(self, plain: &[u8], packed: &[u8]) -> Result<Vec<u8>, Error> {
        let start = |len: usize| {
            let mut page = reserve(len.saturating_add(plain.len()))?;
            page.extend_from_slice(plain);
            Ok::<_, Error>(page)
        };
        match self {
            Self::None => Ok([plain, packed].concat()),
            _ if packed.is_empty() => start(0),
            Self::Snappy => {
                let len = snap::raw::decompress_len(packed).map_err(damaged)?;
                if len / MAX_SNAPPY_RATIO > packed.len() {
                    return Err(damaged("a page claims more bytes than it can hold"));
                }
                let mut page = start(len)?;
                page.resize(plain.len() + len, 0);
                snap::raw::Decoder::new().decompress(packed, &mut page[plain.len()..]).map_err(damaged)?;
                Ok(page)
            }
            Self::Gzip => read_all(&mut flate2::bufread::MultiGzDecoder::new(packed), start(0)?),
            Self::Zstd => match size_of_only_frame(packed) {
                Some(len) => unpack_frame(packed, start(len)?),
                None => read_all(&mut zstd::Decoder::with_buffer(packed)?, start(0)?),
            },
        }
    }
}

/// Room for a page, or an error where an ordinary allocation would end the process.
pub(super) fn reserve(len: usize) -> Result<Vec<u8>, Error> {
    let mut page = Vec::new();
    grow(&mut page, len)?;
    Ok(page)
}

fn grow(page: &mut Vec<u8>, len: usize) -> Result<(), Error> {
    const WAY_OUT: &str = "unless the file is damaged, write it again with smaller row groups";
    if len > MAX_PAGE {
        return Err(unsupported(format!("a page of a Parquet file may have 512 MiB at most: {WAY_OUT}")));
    }
    page.try_reserve_exact(len - page.len())
        .map_err(|_| unsupported(format!("there is no memory for a page of {} MiB: {WAY_OUT}", len >> 20)))
}

/// Reads a stream that doesn't tell its size.
fn read_all(stream: &mut dyn Read, mut page: Vec<u8>) -> Result<Vec<u8>, Error> {
    loop {
        let room = (page.len() + 1).next_power_of_two().max(64 << 10) - page.len();
        let len = page.len() + room;
        grow(&mut page, len)?;
        if stream.take(room as u64).read_to_end(&mut page).map_err(damaged)? < room {
            return Ok(page);
        }
    }
}

fn size_of_only_frame(packed: &[u8]) -> Option<usize> {
    let len = zstd_safe::get_frame_content_size(packed).ok()??;
    (zstd_safe::find_frame_compressed_size(packed) == Ok(packed.len())).then(|| len.try_into().unwrap_or(usize::MAX))
}

/// Fills the room that `page` has left.
fn unpack_frame(packed: &[u8], mut page: Vec<u8>) -> Result<Vec<u8>, Error> {
    thread_local! {
        static CONTEXT: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
    }
    let start = page.len() as u64;
    let mut rest = std::io::Cursor::new(&mut page);
    rest.set_position(start);
    let outcome = CONTEXT.with_borrow_mut(|context| context.decompress(&mut rest, packed));
    outcome.map_err(|code| damaged(format!("zstd: {}", zstd_safe::get_error_name(code))))?;
    Ok(page)
}
