//! From blocks of pages to a file. This is the serial part of writing.

use std::io::Write;
use std::sync::Arc;

use parquet::basic::{CompressionCodec, Encoding};
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, ParquetMetaData, ParquetMetaDataWriter, RowGroupMetaData,
};

use super::pages::Pages;
use super::schema::Schema;
use crate::formats::error::Error;
use crate::formats::parquet::failure::of_writing;

/// A row group ends with the block that brings it to this many rows, or bytes. Larger groups would make the footer
/// smaller, but each open output holds one in memory, and readers share out their work by them.
const GROUP_ROWS: u64 = 1 << 17;
const GROUP_LEN: usize = 16 << 20;

const MAGIC: &[u8] = b"PAR1";

/// Writes one file, from its first byte to its last, so it needn't seek.
pub(crate) struct Writer {
    schema: Arc<Schema>,
    /// The row group that is being gathered: each leaf's pages, and how many rows they have.
    columns: Vec<Gathered>,
    rows: u64,
    groups: Vec<RowGroupMetaData>,
    /// How many bytes have been written.
    offset: usize,
}

#[derive(Default)]
struct Gathered {
    pages: Vec<u8>,
    plain_len: usize,
    entries: usize,
}

impl Writer {
    pub(crate) fn new(schema: Schema) -> Self {
        let columns = schema.columns.columns().iter().map(|_| Gathered::default()).collect();
        Self { schema: Arc::new(schema), columns, rows: 0, groups: Vec::new(), offset: 0 }
    }

    pub(crate) fn schema(&self) -> Arc<Schema> {
        Arc::clone(&self.schema)
    }

    /// Takes a block: its bytes, what pages they are, and how many rows those have.
    pub(crate) fn write(
        &mut self,
        mut bytes: &[u8],
        pages: &Pages,
        rows: u64,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        for size in &pages.sizes {
            let column = &mut self.columns[size.leaf];
            column.pages.extend_from_slice(bytes.split_off(..size.len).expect("the block has its pages"));
            column.plain_len += size.plain_len;
            column.entries += size.entries;
        }
        self.rows += rows;
        if self.rows >= GROUP_ROWS || self.columns.iter().map(|it| it.pages.len()).sum::<usize>() >= GROUP_LEN {
            self.write_group(out)?;
        }
        Ok(())
    }

    /// Writes the file's first bytes, unless it has them.
    fn begin(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        if self.offset == 0 {
            out.write_all(MAGIC)?;
            self.offset = MAGIC.len();
        }
        Ok(())
    }

    fn write_group(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        self.begin(out)?;
        let mut group = RowGroupMetaData::builder(self.schema.columns.clone())
            .set_num_rows(std::mem::take(&mut self.rows) as i64)
            .set_file_offset(self.offset as i64)
            .set_total_byte_size(self.columns.iter().map(|it| it.plain_len as i64).sum());
        for (gathered, column) in self.columns.iter_mut().zip(self.schema.columns.columns()) {
            let chunk = ColumnChunkMetaData::builder(column.clone())
                .set_compression_codec(CompressionCodec::ZSTD)
                .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
                .set_data_page_offset(self.offset as i64)
                .set_total_compressed_size(gathered.pages.len() as i64)
                .set_total_uncompressed_size(std::mem::take(&mut gathered.plain_len) as i64)
                .set_num_values(std::mem::take(&mut gathered.entries) as i64);
            group = group.add_column_metadata(chunk.build().map_err(of_writing)?);
            out.write_all(&gathered.pages)?;
            self.offset += gathered.pages.len();
            gathered.pages.clear();
        }
        self.groups.push(group.build().map_err(of_writing)?);
        Ok(())
    }

    /// Writes the last row group and the footer.
    pub(crate) fn finish(mut self, out: &mut dyn Write) -> Result<(), Error> {
        self.begin(out)?;
        if self.rows > 0 {
            self.write_group(out)?;
        }
        let rows = self.groups.iter().map(RowGroupMetaData::num_rows).sum();
        let writer = concat!(env!("CARGO_PKG_NAME"), " version ", env!("CARGO_PKG_VERSION")).to_owned();
        let notes = Some(self.schema.notes.clone()).filter(|notes| !notes.is_empty());
        let file = FileMetaData::new(1, rows, Some(writer), notes, self.schema.columns.clone(), None);
        let (metadata, mut footer) = (ParquetMetaData::new(file, self.groups), Vec::new());
        ParquetMetaDataWriter::new(&mut footer, &metadata).finish().map_err(of_writing)?;
        Ok(out.write_all(&footer)?)
    }
}
