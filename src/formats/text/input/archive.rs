//! The one data file in a zip file.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::decoders::{self, buffered, explained};
use super::origin::{Origin, Reader};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::text::refusal::Refusal;

pub(super) fn unzip(file: File, origin: &Origin) -> Result<Reader, Error> {
    let damaged = |error: zip::result::ZipError| decoders::damaged("zip", error);
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    let names: Vec<String> =
        archive.file_names().map(|name| name.map(String::from)).collect::<Result<_, _>>().map_err(damaged)?;
    let files = data_files(&names)?;
    let entry = archive.by_index_raw(files[0]).map_err(damaged)?;
    let (method, stored, crc) = (entry.compression(), entry.compressed_size(), entry.crc32());
    let Some(start) = entry.data_start().filter(|_| !entry.encrypted()) else {
        return Err(unsupported("the zip file is encrypted: unpack it first, with its password"));
    };
    drop(entry);
    // `unzip` lacks the other methods too, so they come first.
    if ![CompressionMethod::Stored, CompressionMethod::Deflated, CompressionMethod::Deflate64].contains(&method) {
        return Err(unsupported(
            "the zip file is not compressed with deflate: unpack it first, \
             as `python3 -m zipfile -e FILE FOLDER` does for bzip2 and LZMA",
        ));
    } else if let [first, second, ..] = files[..] {
        return Err(unsupported(format_args!(
            "the zip file holds {} files, such as {:?} and {:?}: pipe one in with `unzip -p FILE NAME`",
            files.len(),
            names[first],
            names[second],
        )));
    }
    // The crate's own reader borrows the archive, so it can't be handed to another thread.
    let mut file = archive.into_inner();
    file.seek(SeekFrom::Start(start))?;
    let raw = buffered(origin.watch(file.take(stored)));
    let data: Reader = match method {
        CompressionMethod::Deflated => Box::new(DeflateDecoder::new(raw)),
        CompressionMethod::Deflate64 => Box::new(Deflate64Decoder::with_buffer(raw)),
        _ => Box::new(raw),
    };
    Ok(explained("zip", Checked { data: CrcReader::new(data), crc }))
}

/// Which of an archive's entries hold data, as a folder, a hidden file, a README or a licence does not.
fn data_files(names: &[String]) -> Result<Vec<usize>, Error> {
    if names.iter().any(|name| name == "[Content_Types].xml" || name == "mimetype" || name.starts_with("xl/")) {
        return Err(Refusal::SPREADSHEET.into());
    }
    let is_data = |&index: &usize| {
        // Some programs on Windows part folders with backslashes.
        let base = names[index].rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        !base.is_empty() && ![".", "readme", "license", "licence"].iter().any(|prefix| base.starts_with(prefix))
    };
    if names.iter().any(|name| name.ends_with(".npy")) {
        return Err(Refusal::NUMPY.into());
    }
    let files: Vec<usize> = (0..names.len()).filter(is_data).collect();
    if files.is_empty() {
        return Err(unsupported("the zip file holds no data file: list it with `unzip -l FILE`"));
    }
    Ok(files)
}

fn unsupported(cause: impl Display) -> Error {
    Error::new(ErrorKind::Unsupported, cause)
}

/// Fails at the end of the data unless its checksum is `crc`.
struct Checked {
    data: CrcReader<Reader>,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.data.read(buffer)? {
            0 if self.data.crc().sum() != self.crc && !buffer.is_empty() => Err(io::Error::other("wrong checksum")),
            len => Ok(len),
        }
    }
}
