//! Checks of the sizes that a file claims, before the `parquet` crate trusts them.
//!
//! The crate reserves memory for a claimed size without a look at the data, and recurses as deep as a schema goes.
//! Either could end the process where no error can be caught.

use parquet::basic::Encoding;
use parquet::column::page::Page;
use parquet::schema::types::ColumnDescriptor;

/// How deep columns may be nested, counting two for a list. Thrift's own structs get the same limit.
const MAX_DEPTH: usize = 64;

/// The most row groups, or columns, that a file may have.
const MAX_ITEMS: u64 = 1 << 20;

/// The decoder holds a length for each string of a delta-encoded page.
const MAX_DELTA_STRINGS: u64 = 1 << 24;

/// The numbers of fields in the format's structs.
const FOOTER_SCHEMA: u64 = 2;
const NODE_CHILDREN: u64 = 5;
const PAGE_UNCOMPRESSED_SIZE: u64 = 2;

/// Whether the footer is well formed, and within the limits.
pub(super) fn is_sound_footer(footer: &[u8]) -> bool {
    let each_field = |thrift: &mut Thrift<'_>, id, kind| match id {
        FOOTER_SCHEMA => thrift.schema(),
        _ => thrift.skip_field(kind, 0),
    };
    Thrift(footer).fields(each_field).is_some()
}

/// The size that a page will have once it is decompressed, from the start of its header.
pub(super) fn uncompressed_size(header: &[u8]) -> Option<u64> {
    let mut size = None;
    Thrift(header).fields(|thrift, id, kind| {
        if id != PAGE_UNCOMPRESSED_SIZE {
            return thrift.skip_field(kind, 0);
        }
        size = Some(varint(&mut thrift.0)? / 2);
        None
    });
    size
}

/// Whether a decompressed page has room for the values that it claims.
pub(super) fn is_sound_page(page: &Page, column: &ColumnDescriptor) -> bool {
    let (mut bytes, entries) = (&page.buffer()[..], u64::from(page.num_values()));
    // The lengths of the strings come first, and before them those of the prefixes that the strings share.
    let lists = match page.encoding() {
        _ if page.is_dictionary_page() => return entries <= bytes.len() as u64 + 1,
        Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
        Encoding::DELTA_BYTE_ARRAY => 2,
        _ => return true,
    };
    skip_levels(&mut bytes, page, column).is_some()
        && (0..lists).all(|_| skip_lengths(&mut bytes, entries.min(MAX_DELTA_STRINGS)).is_some())
}

/// Passes over the levels at the front of a page, which leaves its values.
pub(super) fn skip_levels(bytes: &mut &[u8], page: &Page, column: &ColumnDescriptor) -> Option<()> {
    if let Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } = page {
        return bytes.split_off(..*rep_levels_byte_len as usize + *def_levels_byte_len as usize).map(drop);
    }
    let kinds = [column.max_rep_level(), column.max_def_level()].into_iter().filter(|&highest| highest > 0);
    kinds.into_iter().try_for_each(|_| take_counted(bytes).map(drop))
}

/// Takes bytes that follow their length, as a string does in the encoding `PLAIN`.
pub(super) fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (len, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    bytes.split_off(..u32::from_le_bytes(*len) as usize)
}

/// Passes over a list in the encoding `DELTA_BINARY_PACKED`, unless it has more than `most` numbers.
fn skip_lengths(bytes: &mut &[u8], most: u64) -> Option<()> {
    let (block, parts, count) = (varint(bytes)?, varint(bytes)?, varint(bytes)?);
    let part = block.checked_div(parts).filter(|&part| part > 0 && count <= most)?;
    // The first number stands alone. Each block has its least step, the width of each of its parts, and the parts.
    varint(bytes)?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        varint(bytes)?;
        for &width in bytes.split_off(..usize::try_from(parts).ok()?)? {
            if left > 0 {
                bytes.split_off(..usize::try_from(part.checked_mul(width.into())? / 8).ok()?)?;
                left = left.saturating_sub(part);
            }
        }
    }
    Some(())
}

/// Takes a number of seven bits to a byte, in which a byte's top bit says that another follows.
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 127) << shift;
        if byte < 128 {
            return Some(number);
        }
    }
    None
}

/// What is left of a message in Thrift's compact protocol. Each method gives `None` if it is malformed.
struct Thrift<'a>(&'a [u8]);

impl Thrift<'_> {
    /// Has `take` take the value of each of a struct's fields, given its number and its type.
    fn fields(&mut self, mut take: impl FnMut(&mut Self, u64, u8) -> Option<()>) -> Option<()> {
        let mut id = 0;
        loop {
            let byte = *self.0.split_off_first()?;
            id = match (byte >> 4, byte & 15) {
                (_, 0) => return Some(()),
                (0, _) => (varint(&mut self.0)? / 2) & 0xFFFF,
                (step, _) => id + u64::from(step),
            };
            take(self, id, byte & 15)?;
        }
    }

    /// The nodes of a schema come parents first.
    fn schema(&mut self) -> Option<()> {
        // How many children each open group still awaits.
        let mut open: Vec<u64> = Vec::new();
        for _ in 0..self.list()?.0 {
            let mut children = 0;
            self.fields(|thrift, id, kind| match id {
                NODE_CHILDREN => varint(&mut thrift.0).map(|number| children = number / 2),
                _ => thrift.skip_field(kind, 0),
            })?;
            if let Some(awaited) = open.last_mut() {
                *awaited -= 1;
            }
            open.push(children);
            while open.pop_if(|awaited| *awaited == 0).is_some() {}
            (open.len() <= MAX_DEPTH).then_some(())?;
        }
        Some(())
    }

    /// A list's length, and the type of its items.
    fn list(&mut self) -> Option<(u64, u8)> {
        let byte = *self.0.split_off_first()?;
        let len = if byte >> 4 == 15 { varint(&mut self.0)? } else { (byte >> 4).into() };
        (len <= MAX_ITEMS).then_some((len, byte & 15))
    }

    /// A field's type is also its value, if that is true or false.
    fn skip_field(&mut self, kind: u8, depth: usize) -> Option<()> {
        if kind <= 2 { Some(()) } else { self.skip(kind, depth) }
    }

    fn skip(&mut self, kind: u8, depth: usize) -> Option<()> {
        let len = match kind {
            _ if depth > MAX_DEPTH => return None,
            1..=3 => 1,
            4..=6 => varint(&mut self.0).map(|_| 0)?,
            7 => 8,
            8 => varint(&mut self.0)?.try_into().ok()?,
            9 | 10 => {
                let (len, kind) = self.list()?;
                return (0..len).try_for_each(|_| self.skip(kind, depth + 1));
            }
            12 => return self.fields(|thrift, _, kind| thrift.skip_field(kind, depth + 1)),
            // Parquet has no maps.
            _ => return None,
        };
        self.0.split_off(..len).map(drop)
    }
}
