//! What may be wrapped around the text: gzip, zstd, zip and UTF-16, recognised by their first bytes.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::CrcReader;
use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::error::Problem;
use crate::formats::text::{Refusal, foreign_format};

type Reader = Box<dyn Read + Send>;

/// Enough for UTF-16 in gzip in a zip file, and an end to an archive that holds itself.
const MAX_WRAPPERS: usize = 4;

/// How much a decoder reads at a time.
const READ_BYTES: usize = 64 << 10;

pub(super) struct Unwrapped {
    pub(super) text: Reader,
    /// What the outermost wrapper was, for messages.
    pub(super) wrapper: Option<&'static str>,
}

/// Takes off every wrapper. A zip file needs `archive`, the same bytes as a file that can be read in any order.
pub(super) fn unwrap(
    reader: impl Read + Send + 'static,
    archive: Option<(&File, &Counter)>,
) -> Result<Unwrapped, Problem> {
    let (mut text, mut wrapper): (Reader, _) = (Box::new(reader), None);
    for _ in 0..=MAX_WRAPPERS {
        let mut magic = Vec::new();
        text.by_ref().take(4).read_to_end(&mut magic)?;
        // A terminal would wait for a second end of input.
        let rest = text.take(if magic.len() < 4 { 0 } else { u64::MAX });
        text = Box::new(Cursor::new(magic.clone()).chain(rest));
        if let Some(refusal) = foreign_format(&magic) {
            return Err(refusal.into());
        }
        let buffered = |text| BufReader::with_capacity(READ_BYTES, text);
        let utf16 = |text, encoding| -> Reader {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(text))
        };
        let name;
        (name, text) = match magic[..] {
            [0x1F, 0x8B, ..] => ("gzip data", explained("gzip", MultiGzDecoder::new(buffered(text)))),
            // The second is a skippable frame, which pzstd starts with.
            [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
                ("zstd data", explained("zstd", zstd::Decoder::with_buffer(buffered(text))?))
            }
            [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => match archive.filter(|_| wrapper.is_none()) {
                Some((file, counter)) => ("a zip file", unzip(file.try_clone()?, counter)?),
                None => {
                    let way_out = "give its path, or unpack it with `unzip -p`";
                    return Err(Problem::Zip(format!(
                        "a zip file can't be read from a pipe or another archive: {way_out}"
                    )));
                }
            },
            // Without a byte-order mark, the zeros between ASCII characters give it away.
            [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0] => ("UTF-16 text", utf16(text, UTF_16LE)),
            [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80] => ("UTF-16 text", utf16(text, UTF_16BE)),
            _ => return Ok(Unwrapped { text, wrapper }),
        };
        wrapper.get_or_insert(name);
    }
    Err(Refusal::Foreign { kind: "an archive within archives", way_out: "unpack it first" }.into())
}

/// The one data file in a zip file.
fn unzip(file: File, counter: &Counter) -> Result<Reader, Problem> {
    let damaged = |error: zip::result::ZipError| Problem::Io(damage("zip", &error));
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    let names: Vec<String> =
        archive.file_names().map(|name| name.map(String::from)).collect::<Result<_, _>>().map_err(damaged)?;
    let entry = archive.by_index_raw(data_file(&names)?).map_err(damaged)?;
    let (method, stored, crc) = (entry.compression(), entry.compressed_size(), entry.crc32());
    let start = entry.data_start().filter(|_| !entry.encrypted());
    let unsupported = || {
        Problem::Zip(
            "the zip file is encrypted or not compressed with deflate: pipe it in through `unzip -p`".to_owned(),
        )
    };
    let start = start.ok_or_else(unsupported)?;
    drop(entry);
    // The crate's own reader borrows the archive, so it can't be handed to another thread.
    let mut file = archive.into_inner();
    file.seek(SeekFrom::Start(start))?;
    let raw = BufReader::with_capacity(READ_BYTES, counter.count(file.take(stored)));
    let data: Reader = match method {
        CompressionMethod::Stored => Box::new(raw),
        CompressionMethod::Deflated => Box::new(DeflateDecoder::new(raw)),
        _ => return Err(unsupported()),
    };
    Ok(explained("zip", Checked { data: CrcReader::new(data), crc }))
}

/// Which of an archive's entries holds the data: not a folder, a hidden file, a README or a licence.
fn data_file(names: &[String]) -> Result<usize, Problem> {
    if names.iter().any(|name| name == "[Content_Types].xml" || name == "mimetype" || name.starts_with("xl/")) {
        return Err(Refusal::SPREADSHEET.into());
    } else if names.iter().any(|name| name.ends_with(".npy")) {
        return Err(Refusal::NUMPY.into());
    }
    let is_data = |&index: &usize| {
        let base = names[index].rsplit('/').next().unwrap_or_default().to_lowercase();
        !base.is_empty() && ![".", "readme", "license", "licence"].iter().any(|prefix| base.starts_with(prefix))
    };
    match (0..names.len()).filter(is_data).collect::<Vec<_>>()[..] {
        [index] => Ok(index),
        [] => Err(Problem::Zip("the zip file holds no data file: list it with `unzip -l`".to_owned())),
        ref several => Err(Problem::Zip(format!(
            "the zip file holds {} files, such as {:?} and {:?}: pipe one in with `unzip -p ZIP NAME`",
            several.len(),
            names[several[0]],
            names[several[1]],
        ))),
    }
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

/// Makes a decoder's errors name their cause and the way out.
fn explained(format: &'static str, decoder: impl Read + Send + 'static) -> Reader {
    struct Explained<R>(&'static str, R);
    impl<R: Read> Read for Explained<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1.read(buffer).map_err(|error| match error.to_string() {
                // The system's errors, and those of an outer decoder, are explained already.
                text if error.raw_os_error().is_some() || text.ends_with(FETCH_AGAIN) => error,
                text if text.contains("too much memory") => {
                    io::Error::other("the zstd window is over 128 MiB: pipe it in through `zstd -dc --long=31`")
                }
                _ => damage(self.0, &error),
            })
        }
    }
    Box::new(Explained(format, decoder))
}

const FETCH_AGAIN: &str = "download or copy it again";

fn damage(format: &str, error: &dyn std::error::Error) -> io::Error {
    io::Error::other(format!("the {format} data is truncated or damaged ({error}): {FETCH_AGAIN}"))
}

/// Counts the bytes that pass through readers, from outside their wrappers.
#[derive(Clone, Default)]
pub(super) struct Counter(Arc<AtomicU64>);

impl Counter {
    pub(super) fn count<R: Read>(&self, reader: R) -> Counted<R> {
        Counted(self.clone(), reader)
    }

    pub(super) fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub(super) struct Counted<R>(Counter, R);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.read(buffer)?;
        self.0.0.fetch_add(len as u64, Ordering::Relaxed);
        Ok(len)
    }
}
