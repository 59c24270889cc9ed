//! From a leaf's entries to compressed pages.

use parquet::basic::{Encoding, Type};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescriptor;
use zstd::bulk::Compressor;
use zstd::zstd_safe::{CParameter, ParamSwitch, Strategy};

use crate::Board;
use crate::formats::characters::encode;
use crate::formats::error::Error;
use crate::formats::parquet::failure::of_writing;
use crate::formats::parquet::leaf::Leaf;
use crate::formats::parquet::varint;

/// A page ends with the row that brings it to this many bytes. Larger ones would have fewer headers, but leave the
/// cache before they are compressed.
const PAGE_LEN: usize = 256 << 10;

/// What a block's bytes are: pages, one after another.
#[derive(Debug, Default)]
pub(crate) struct Pages {
    pub(super) sizes: Vec<PageSize>,
}

impl Pages {
    pub(crate) fn clear(&mut self) {
        self.sizes.clear();
    }
}

/// What the footer needs to know of a page. The lengths include its header.
#[derive(Clone, Copy, Debug)]
pub(super) struct PageSize {
    pub(super) leaf: usize,
    pub(super) len: usize,
    pub(super) plain_len: usize,
    pub(super) entries: usize,
}

/// The next page of one leaf, with its values in the encoding `PLAIN`.
pub(super) struct Draft {
    leaf: usize,
    kind: Type,
    holds_boards: bool,
    repetitions: Runs,
    definitions: Runs,
    values: Vec<u8>,
    entries: usize,
}

impl Draft {
    pub(super) fn new(leaf: usize, column: &ColumnDescriptor, holds_boards: bool) -> Self {
        Self {
            leaf,
            kind: column.physical_type(),
            holds_boards: holds_boards && column.physical_type() == Type::BYTE_ARRAY,
            repetitions: Runs::new(column.max_rep_level()),
            definitions: Runs::new(column.max_def_level()),
            values: Vec::new(),
            entries: 0,
        }
    }

    /// Adds a null to a leaf that is optional, or a value if it is also in no list.
    #[inline(always)]
    pub(super) fn push(&mut self, value: Option<&[u8]>) {
        self.push_entry(0, value.is_some().into(), value);
    }

    #[inline(always)]
    pub(super) fn push_board(&mut self, board: &Board, blank: u8) {
        self.push(Some(&encode(board, blank)));
    }

    #[inline(always)]
    pub(super) fn push_entry(&mut self, repetition: i16, definition: i16, value: Option<&[u8]>) {
        self.repetitions.push(repetition);
        self.definitions.push(definition);
        self.entries += 1;
        if let Some(value) = value {
            self.push_value(value);
        }
    }

    /// Adds a row of a leaf of the same type.
    pub(super) fn push_row(&mut self, leaf: &Leaf, row: usize) {
        for entry in leaf.entries_of(row) {
            self.push_entry(leaf.repetitions[entry], leaf.definitions[entry], None);
        }
        leaf.values_of(row).for_each(|value| self.push_value(leaf.values.bytes(value)));
    }

    #[inline(always)]
    fn push_value(&mut self, value: &[u8]) {
        if self.kind == Type::BYTE_ARRAY {
            self.values.extend_from_slice(&(value.len() as u32).to_le_bytes());
        }
        self.values.extend_from_slice(value);
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.values.len().max(self.entries) >= PAGE_LEN
    }

    /// Moves the page's contents to `page`: the levels, and then the values.
    fn take(&mut self, page: &mut Vec<u8>) {
        page.clear();
        self.repetitions.take(page);
        self.definitions.take(page);
        match self.kind {
            Type::BOOLEAN => {
                page.extend(self.values.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)))
            }
            _ => page.extend_from_slice(&self.values),
        }
        self.values.clear();
        self.entries = 0;
    }
}

/// Levels in the encoding `RLE`: each run is twice its length, and then its level.
struct Runs {
    /// A column has no levels of a kind where all would be 0.
    are_stored: bool,
    bytes: Vec<u8>,
    level: i16,
    len: u64,
}

impl Runs {
    fn new(highest: i16) -> Self {
        Self { are_stored: highest > 0, bytes: Vec::new(), level: 0, len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, level: i16) {
        if level != self.level {
            self.end_run();
            self.level = level;
        }
        self.len += 1;
    }

    fn end_run(&mut self) {
        if self.len > 0 {
            varint::push(2 * self.len, &mut self.bytes);
            // The reader's limit on nesting keeps a level within a byte.
            self.bytes.push(self.level as u8);
            self.len = 0;
        }
    }

    fn take(&mut self, page: &mut Vec<u8>) {
        self.end_run();
        if self.are_stored {
            page.extend_from_slice(&(self.bytes.len() as u32).to_le_bytes());
            page.extend_from_slice(&self.bytes);
        }
        self.bytes.clear();
    }
}

/// One thread's means to finish pages.
pub(super) struct Press {
    for_boards: Compressor<'static>,
    for_others: Compressor<'static>,
    plain: Vec<u8>,
}

impl Press {
    pub(super) fn new() -> Result<Self, Error> {
        let (mut for_boards, mut for_others) = (Compressor::new(1)?, Compressor::new(1)?);
        // A board hardly ever repeats another, so the search for repeats is skipped by the longest step that zstd
        // allows. The Huffman code alone makes boards smaller than the search does, and several times as fast.
        for_boards.set_parameter(CParameter::Strategy(Strategy::ZSTD_fast))?;
        for_boards.set_parameter(CParameter::TargetLength(1 << 17))?;
        for_boards.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        // Without a checksum, a flipped bit would read as other digits.
        for_boards.include_checksum(true)?;
        for_others.include_checksum(true)?;
        Ok(Self { for_boards, for_others, plain: Vec::new() })
    }

    /// Adds the draft to a block as a page, unless it is empty, and starts it afresh.
    pub(super) fn finish(&mut self, draft: &mut Draft, out: &mut Vec<u8>, pages: &mut Pages) -> Result<(), Error> {
        let entries = draft.entries;
        if entries == 0 {
            return Ok(());
        }
        draft.take(&mut self.plain);
        let compressor = if draft.holds_boards { &mut self.for_boards } else { &mut self.for_others };
        let page = Page::DataPage {
            buf: compressor.compress(&self.plain)?.into(),
            num_values: entries as u32,
            encoding: Encoding::PLAIN,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let mut out = TrackedWrite::new(out);
        let mut writer = SerializedPageWriter::new(&mut out);
        let written = writer.write_page(CompressedPage::new(page, self.plain.len())).map_err(of_writing)?;
        writer.close().map_err(of_writing)?;
        let (len, plain_len) = (written.compressed_size, written.uncompressed_size);
        pages.sizes.push(PageSize { leaf: draft.leaf, len, plain_len, entries });
        Ok(())
    }
}
