//! What may be wrapped around an input: gzip, zstd, zip and UTF-16, each known by its first bytes.

use super::frames;
use super::refusal::{Refusal, foreign_format};
use super::source::{ByteSource, Pipe, Reader, disk_file_size};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::input::InputOptions;
use deflate64::Deflate64Decoder;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use sirocco::Format::{Deflate, Gzip};
use sirocco::inflate::Reader as Inflater;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use zip::{CompressionMethod, ZipArchive};
use zstd::stream::raw::{InBuffer, Operation, OutBuffer, WriteBuf};
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge;
use zstd::zstd_safe::{self, DCtx};

/// An input's content, from its first byte.
pub(crate) struct Unwrapped {
    pub(crate) stream: Reader,
    /// Whether it is a NumPy array, and so no text.
    pub(crate) is_array: bool,
    /// Outermost first.
    wrappers: Vec<&'static str>,
    /// Whether the threads of a rayon pool that reads it share the unpacking.
    pub(super) workers_unpack: bool,
    pub(super) source: ByteSource,
    /// The same input and its size, if it is a file that can be read in any order.
    pub(super) file: Option<(File, u64)>,
}

impl Unwrapped {
    /// Reads an open file, pipe or terminal from where it stands. Only a file at its start is mapped or shared out.
    pub(crate) fn of_file(mut file: File, options: &InputOptions) -> Result<Self, Error> {
        if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            return Err(Error::new(ErrorKind::Request, "this is a directory: name the files in it, as in DIR/*.txt"));
        }
        match disk_file_size(&file) {
            None => Self::new(file.try_clone()?, None, Some(Pipe::new(file)), options),
            // Standard input may be a file that has been read in part.
            Some(_) if !file.stream_position().is_ok_and(|position| position == 0) => Self::of_reader(file, options),
            Some(size) => Self::new(file.try_clone()?, Some((file, size)), None, options),
        }
    }

    /// Reads from anything, as from a pipe that is always ready.
    pub(crate) fn of_reader(reader: impl Read + Send + 'static, options: &InputOptions) -> Result<Self, Error> {
        Self::new(reader, None, None, options)
    }

    fn new(
        reader: impl Read + Send + 'static,
        file: Option<(File, u64)>,
        pipe: Option<Pipe>,
        options: &InputOptions,
    ) -> Result<Self, Error> {
        if file.is_none() {
            options.refuse_part("a pipe or an argument")?;
        }
        let source = ByteSource::new(pipe, &options.cancel);
        let content = unwrap(source.watch(reader), file, source)?;
        if let Some(wrapper) = content.wrappers.first() {
            options.refuse_part(&format!("{wrapper} data"))?;
        }
        Ok(content)
    }

    /// What was taken off, outermost first.
    pub(crate) fn wrapper_names(&self) -> Vec<&'static str> {
        self.wrappers.clone()
    }

    /// Whether it is a pipe or a terminal, which can keep its reader waiting.
    pub(crate) fn may_wait(&self) -> bool {
        self.source.is_pipe()
    }
}

/// Enough for UTF-16 in gzip in a zip file, and an end to an archive that holds itself.
const MAX_WRAPPERS: usize = 4;

/// Takes off every wrapper. A zip file needs `file`: the same bytes, in a file that can be read in any order.
fn unwrap(mut text: Reader, file: Option<(File, u64)>, source: ByteSource) -> Result<Unwrapped, Error> {
    let (mut wrappers, mut workers_unpack) = (Vec::new(), false);
    while wrappers.len() <= MAX_WRAPPERS {
        let mut magic = Vec::new();
        text.by_ref().take(4).read_to_end(&mut magic)?;
        // A terminal would wait for a second end of input.
        let rest = text.take(if magic.len() < 4 { 0 } else { u64::MAX });
        text = Box::new(Cursor::new(magic.clone()).chain(rest));
        if magic == b"\x93NUM" {
            return Ok(Unwrapped { stream: text, is_array: true, wrappers, workers_unpack, source, file });
        } else if let Some(refusal) = foreign_format(&magic) {
            return Err(refusal.into());
        }
        let wrapper;
        (wrapper, text) = match magic[..] {
            [0x1F, 0x8B, ..] => ("gzip", gzip(text)),
            // The second is a skippable frame, which pzstd starts with.
            [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => match file {
                Some(_) => {
                    (text, workers_unpack) = frames::open(text, zstd)?;
                    ("zstd", text)
                }
                None => ("zstd", zstd(text)),
            },
            [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => match file.as_ref().filter(|_| wrappers.is_empty()) {
                Some((file, _)) => ("zip", unzip(file.try_clone()?, &source)?),
                None => {
                    let cause = "a zip file can't be read from a pipe or another archive: save it, and give its path";
                    return Err(Error::new(ErrorKind::Unsupported, cause));
                }
            },
            [0xFF, 0xFE, ..] => ("UTF-16", utf16(text, UTF_16LE)),
            [0xFE, 0xFF, ..] => ("UTF-16", utf16(text, UTF_16BE)),
            _ => return Ok(Unwrapped { stream: text, is_array: false, wrappers, workers_unpack, source, file }),
        };
        wrappers.push(wrapper);
    }
    Err(Refusal::Foreign { kind: "an archive within archives", way_out: "unpack it first" }.into())
}

/// How much a decoder reads at a time. More takes fewer calls to the system, and more of the cache.
const READ_BYTES: usize = 64 << 10;

fn buffered(data: Reader) -> BufReader<Reader> {
    BufReader::with_capacity(READ_BYTES, data)
}

fn gzip(data: Reader) -> Reader {
    explained("gzip", GzipMembers(Some(Inflater::new(Gzip, buffered(data)))))
}

fn zstd(data: Reader) -> Reader {
    explained("zstd", zstd::stream::zio::Reader::new(buffered(data), ZstdDecoder(DCtx::create())))
}

fn utf16(data: Reader, encoding: &'static Encoding) -> Reader {
    let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build_with_buffer(data, vec![0; READ_BYTES]);
    Box::new(decoder.expect("the buffer has room for a character"))
}

/// The members of a gzip file, one after another. Tapes and block devices pad the last with zeros, which `gzip`
/// ignores.
struct GzipMembers(Option<Inflater<BufReader<Reader>>>);

impl Read for GzipMembers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            match member.read(buffer)? {
                0 if !buffer.is_empty() => {}
                len => return Ok(len),
            }
            let has_more = pass_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|member| Inflater::new(Gzip, member.into_inner()));
        }
        Ok(0)
    }
}

/// Passes over zeros, and says whether anything follows them.
fn pass_zeros(data: &mut impl BufRead) -> io::Result<bool> {
    loop {
        match data.fill_buf()? {
            [] => return Ok(false),
            [1..=255, ..] => return Ok(true),
            bytes => {
                let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
                data.consume(zeros);
            }
        }
    }
}

/// zstd's decoder. The crate's own keeps only the words of an error, and we need its code.
struct ZstdDecoder(DCtx<'static>);

impl Operation for ZstdDecoder {
    fn run<C: WriteBuf + ?Sized>(&mut self, input: &mut InBuffer<'_>, out: &mut OutBuffer<'_, C>) -> io::Result<usize> {
        self.0.decompress_stream(out, input).map_err(|code| {
            if code.wrapping_neg() == ZSTD_error_frameParameter_windowTooLarge as usize {
                let cause = "the zstd window is over 128 MiB: pipe it in through `zstd -dc --long=31`";
                io::Error::other(Error::new(ErrorKind::Unsupported, cause))
            } else {
                io::Error::other(zstd_safe::get_error_name(code))
            }
        })
    }

    fn finish<C: WriteBuf + ?Sized>(&mut self, _: &mut OutBuffer<'_, C>, is_frame_whole: bool) -> io::Result<usize> {
        if is_frame_whole { Ok(0) } else { Err(io::Error::other("incomplete frame")) }
    }
}

/// Reports a decoder's own errors as damage to data of this format.
fn explained(format: &'static str, decoder: impl Read + Send + 'static) -> Reader {
    struct Explained<R>(&'static str, R);
    impl<R: Read> Read for Explained<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            // What comes from beneath the decoder is explained already.
            let explain = |error: io::Error| error.downcast::<Error>().unwrap_or_else(|own| damaged(self.0, own));
            self.1.read(buffer).map_err(|error| io::Error::other(explain(error)))
        }
    }
    Box::new(Explained(format, decoder))
}

fn damaged(format: &str, detail: impl Display) -> Error {
    let cause = format_args!("the {format} data is truncated or damaged ({detail}): download or copy it again");
    Error::new(ErrorKind::Damaged, cause)
}

/// The one data file in a zip file.
fn unzip(file: File, source: &ByteSource) -> Result<Reader, Error> {
    let damaged = |error: zip::result::ZipError| self::damaged("zip", error);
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
    let raw = buffered(source.watch(file.take(stored)));
    let data: Reader = match method {
        CompressionMethod::Deflated => Box::new(Inflater::new(Deflate, raw)),
        CompressionMethod::Deflate64 => Box::new(Deflate64Decoder::with_buffer(raw)),
        _ => Box::new(raw),
    };
    Ok(explained("zip", Checked { data, sum: crc32fast::Hasher::new(), crc }))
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
    data: Reader,
    sum: crc32fast::Hasher,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.data.read(buffer)?;
        self.sum.update(&buffer[..len]);
        if len == 0 && !buffer.is_empty() && self.sum.clone().finalize() != self.crc {
            return Err(io::Error::other("wrong checksum"));
        }
        Ok(len)
    }
}
