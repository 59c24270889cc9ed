//! A page as the file stores it, which is decompressed by the first worker that needs it.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use bytes::Bytes;
use parquet::basic::{Encoding, Type};
use parquet::column::page::Page;
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use super::compression::Compression;
use super::levels::RowStarts;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::parquet::failure::damaged;
use crate::formats::parquet::varint;

/// The decoder holds a length for each string of a delta-encoded page.
const MAX_DELTA_STRINGS: u64 = 1 << 24;

/// A page of values, or a column's dictionary.
pub(super) struct StoredPage {
    column: ColumnDescPtr,
    compression: Compression,
    /// Its bytes are given up once they have been decompressed.
    stored: Mutex<Page>,
    /// Whether its values are numbers in the column's dictionary.
    pub(super) needs_dictionary: bool,
    /// An [`Error`] can't be cloned for each worker that asks, so its kind and its words stand in for it.
    unpacked: OnceLock<Result<Page, (ErrorKind, String)>>,
}

impl StoredPage {
    pub(super) fn new(column: ColumnDescPtr, compression: Compression, stored: Page) -> Self {
        let needs_dictionary = matches!(stored.encoding(), Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY);
        Self { column, compression, stored: Mutex::new(stored), needs_dictionary, unpacked: OnceLock::new() }
    }

    fn stored(&self) -> MutexGuard<'_, Page> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where its rows start. For lists, the first version of pages must be decompressed to tell.
    pub(super) fn row_starts(&self) -> Result<RowStarts, Error> {
        let stored = self.stored().clone();
        let (entries, highest) = (stored.num_values().into(), self.column.max_rep_level());
        let runs = match &stored {
            _ if highest == 0 => return Ok(RowStarts::flat(entries)),
            Page::DataPageV2 { buf, rep_levels_byte_len, .. } => buf.get(..*rep_levels_byte_len as usize),
            Page::DataPage { rep_level_encoding: Encoding::RLE, .. } => {
                take_levels(&mut &self.unpacked()?.buffer()[..])
            }
            _ => None,
        };
        runs.and_then(|runs| RowStarts::count(runs, highest, entries))
            .ok_or_else(|| damaged(format!("the lists in its column {} can't be read", self.column.path())))
    }

    /// The page, decompressed and safe to hand to the `parquet` crate.
    pub(super) fn unpacked(&self) -> Result<&Page, Error> {
        let outcome = self.unpacked.get_or_init(|| self.unpack().map_err(|error| (error.kind(), error.to_string())));
        outcome.as_ref().map_err(|(kind, cause)| Error::new(*kind, cause))
    }

    fn unpack(&self) -> Result<Page, Error> {
        let mut page = self.stored().clone();
        let stored_len = std::mem::take(bytes_of(&mut self.stored())).len();
        let (bytes, plain): (&mut Bytes, usize) = match &mut page {
            Page::DictionaryPage { buf, .. } | Page::DataPage { buf, .. } => (buf, 0),
            Page::DataPageV2 { buf, is_compressed: false, .. } => (buf, stored_len),
            // The second version leaves the levels uncompressed.
            Page::DataPageV2 { buf, rep_levels_byte_len, def_levels_byte_len, .. } => {
                (buf, *rep_levels_byte_len as usize + *def_levels_byte_len as usize)
            }
        };
        let (plain, packed) = bytes.split_at_checked(plain).ok_or_else(|| damaged("a page is cut short"))?;
        if self.compression != Compression::None && !packed.is_empty() {
            *bytes = self.compression.unpack(plain, packed)?.into();
        }
        check_claims(&page, &self.column).ok_or_else(|| damaged("a page claims more values than it has"))?;
        Ok(page)
    }
}

/// A page's bytes, to replace them.
pub(super) fn bytes_of(page: &mut Page) -> &mut Bytes {
    let (Page::DataPage { buf, .. } | Page::DataPageV2 { buf, .. } | Page::DictionaryPage { buf, .. }) = page;
    buf
}

/// Takes one kind of levels from the front of a page of the first version, where their length comes first.
fn take_levels<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (len, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    bytes.split_off(..u32::from_le_bytes(*len) as usize)
}

/// Checks each count that the `parquet` crate would reserve memory for without a look at the data.
fn check_claims(page: &Page, column: &ColumnDescriptor) -> Option<()> {
    let (mut values, entries) = (&page.buffer()[..], u64::from(page.num_values()));
    match (page, page.encoding()) {
        (Page::DictionaryPage { .. }, _) => {
            let least_bits = match column.physical_type() {
                Type::BOOLEAN => 1,
                Type::FIXED_LEN_BYTE_ARRAY => 8,
                _ => 32,
            };
            return (entries * least_bits <= 8 * values.len() as u64).then_some(());
        }
        (_, Encoding::DELTA_LENGTH_BYTE_ARRAY) if column.physical_type() != Type::BYTE_ARRAY => return None,
        (_, Encoding::DELTA_LENGTH_BYTE_ARRAY | Encoding::DELTA_BYTE_ARRAY) => {}
        _ => return Some(()),
    }
    if let Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } = page {
        values.split_off(..*rep_levels_byte_len as usize + *def_levels_byte_len as usize)?;
    } else {
        for _ in [column.max_rep_level(), column.max_def_level()].iter().filter(|&&highest| highest > 0) {
            take_levels(&mut values)?;
        }
    }
    // The lengths of the strings come first, and before them those of the prefixes that the strings share.
    let lists = if page.encoding() == Encoding::DELTA_BYTE_ARRAY { 2 } else { 1 };
    (0..lists).try_for_each(|_| skip_lengths(&mut values, entries.min(MAX_DELTA_STRINGS)))
}

/// Passes over a list in the encoding `DELTA_BINARY_PACKED`, unless it has more than `most` numbers.
fn skip_lengths(bytes: &mut &[u8], most: u64) -> Option<()> {
    let (block, parts, count) = (varint::take(bytes)?, varint::take(bytes)?, varint::take(bytes)?);
    let part = block.checked_div(parts).filter(|&part| part > 0 && count <= most)?;
    // The first number stands alone. Each block has its least step, the width of each of its parts, and the parts.
    varint::take(bytes)?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        varint::take(bytes)?;
        for &width in bytes.split_off(..usize::try_from(parts).ok()?)? {
            if left > 0 {
                bytes.split_off(..usize::try_from(part.checked_mul(width.into())? / 8).ok()?)?;
                left = left.saturating_sub(part);
            }
        }
    }
    Some(())
}
