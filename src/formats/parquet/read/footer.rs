//! The end of a file, which holds the schema and says where each row group's columns lie.
//!
//! ```text
//! PAR1  row group  row group  ...  footer  the footer's length  PAR1
//! ```

use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataOptions, ParquetMetaDataReader, ParquetStatisticsPolicy,
};

use super::thrift;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::parquet::failure::{damaged, guarded, unsupported};
use crate::formats::shared_file::SharedFile;

/// A footer is held in memory, where it takes several times its size.
const MAX_LEN: u64 = 64 << 20;

/// Some writers put a few bytes before the footer that it doesn't list. This many are allowed for.
const MAX_UNLISTED: u64 = 64 << 10;

/// Whether a file that starts with these bytes is Parquet, encrypted or not. A text may start with `PARE` too.
pub(crate) fn is_magic(start: &[u8]) -> bool {
    matches!(start, [b'P', b'A', b'R', b'1', ..] | [b'P', b'A', b'R', b'E', _, 0..9, ..])
}

/// Reads the footer, and checks it against itself and the size of the file.
pub(super) fn read(file: &SharedFile) -> Result<ParquetMetaData, Error> {
    let cut_short = || damaged("it has no footer, so it may be cut short");
    let room = file.len().checked_sub(12).ok_or_else(cut_short)?;
    let mut tail = [[0; 4]; 2];
    file.fill(file.len() - 8, tail.as_flattened_mut())?;
    let len = u64::from(u32::from_le_bytes(tail[0]));
    match &tail[1] {
        b"PARE" => return Err(unsupported("this Parquet file is encrypted: write it again without encryption")),
        b"PAR1" if len > room => return Err(damaged("its footer is longer than the file")),
        b"PAR1" if len > MAX_LEN => {
            return Err(unsupported("a Parquet footer may have 64 MiB at most: write fewer, larger row groups"));
        }
        b"PAR1" => {}
        _ => return Err(cut_short()),
    }
    let (start, mut footer) = (file.len() - 8 - len, vec![0; len as usize]);
    file.fill(start, &mut footer)?;
    if !thrift::is_sound(&footer) {
        return Err(damaged("its footer is malformed, or nested too deeply"));
    }
    let options = ParquetMetaDataOptions::new()
        .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
        .with_size_stats_policy(ParquetStatisticsPolicy::SkipAll)
        .with_encoding_stats_policy(ParquetStatisticsPolicy::SkipAll);
    let metadata = guarded(|| ParquetMetaDataReader::decode_metadata_with_options(&footer, Some(&options)))?;
    check(&metadata, start)?;
    if follows_another(file, &metadata, start)? {
        let cause = "this is several Parquet files, which can't be joined end to end: give each as a file of its own";
        return Err(Error::new(ErrorKind::Damaged, cause));
    }
    Ok(metadata)
}

/// `end` is where the pages end and the footer starts.
fn check(metadata: &ParquetMetaData, end: u64) -> Result<(), Error> {
    let claimed = metadata.file_metadata().num_rows();
    let rows: i128 = metadata.row_groups().iter().map(|group| i128::from(group.num_rows())).sum();
    if rows != claimed.into() {
        return Err(damaged(format!("it claims {claimed} rows, and its row groups {rows}")));
    }
    for group in metadata.row_groups().iter().filter(|group| group.num_rows() != 0) {
        for chunk in group.columns() {
            let (rows, entries, name) = (group.num_rows(), chunk.num_values(), chunk.column_path());
            if chunk.file_path().is_some_and(|path| !path.is_empty()) {
                return Err(unsupported("this file only lists other Parquet files: name those instead"));
            } else if rows < 0 || entries < rows || (entries > rows && chunk.column_descr().max_rep_level() == 0) {
                return Err(damaged(format!("a row group claims {rows} rows, and its column {name} has {entries}")));
            }
            let (start, len) = (i128::from(start_of(chunk)), i128::from(chunk.compressed_size()));
            if start < 4 || len < 0 || start + len > end.into() {
                return Err(damaged(format!("its column {name} lies outside it")));
            }
        }
    }
    Ok(())
}

/// Whether the footer is that of a file which was appended to another, as `cat` does. It would then lead to the pages
/// of the first, and the rest would be lost. The bytes that it doesn't account for tell about where the two would meet.
fn follows_another(file: &SharedFile, metadata: &ParquetMetaData, end: u64) -> Result<bool, Error> {
    let ends = metadata.row_groups().iter().flat_map(|group| group.columns()).flat_map(|chunk| {
        [
            (Some(start_of(chunk)), Some(chunk.compressed_size())),
            (chunk.column_index_offset(), chunk.column_index_length().map(i64::from)),
            (chunk.offset_index_offset(), chunk.offset_index_length().map(i64::from)),
            (chunk.bloom_filter_offset(), chunk.bloom_filter_length().map(i64::from)),
        ]
    });
    let listed = ends.map(|(start, len)| start.unwrap_or(0).saturating_add(len.unwrap_or(0))).fold(4, i64::max);
    let seam_end = end.saturating_sub(listed as u64) + 4;
    let mut bytes = vec![0; seam_end.min(MAX_UNLISTED) as usize];
    file.fill(seam_end - bytes.len() as u64, &mut bytes)?;
    Ok(memchr::memmem::find(&bytes, b"PAR1PAR1").is_some())
}

/// Where a column's first page is. Some writers give 0 as the place of a dictionary that they don't have.
pub(super) fn start_of(chunk: &ColumnChunkMetaData) -> i64 {
    chunk.dictionary_page_offset().filter(|&offset| offset > 0).unwrap_or(chunk.data_page_offset())
}
