//! The libraries' decoders, with errors that name their cause and the way out.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use zstd::stream::raw::{InBuffer, Operation, OutBuffer, WriteBuf};
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge;
use zstd::zstd_safe::{self, DCtx};

use super::origin::Reader;
use crate::formats::error::{Error, ErrorKind};

/// How much a decoder reads at a time. More takes fewer calls to the system, and more of the cache.
const READ_BYTES: usize = 64 << 10;

pub(super) fn buffered(data: Reader) -> BufReader<Reader> {
    BufReader::with_capacity(READ_BYTES, data)
}

pub(super) fn gzip(data: Reader) -> Reader {
    explained("gzip", Members(Some(GzDecoder::new(buffered(data)))))
}

pub(super) fn zstd(data: Reader) -> Reader {
    explained("zstd", zstd::stream::zio::Reader::new(buffered(data), Frames(DCtx::create())))
}

pub(super) fn utf16(data: Reader, encoding: &'static Encoding) -> Reader {
    let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build_with_buffer(data, vec![0; READ_BYTES]);
    Box::new(decoder.expect("the buffer has room for a character"))
}

/// The members of a gzip file, one after another. Tapes and block devices pad the last with zeros, which `gzip`
/// ignores and flate2's reader of several members does not.
struct Members(Option<GzDecoder<BufReader<Reader>>>);

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            match member.read(buffer)? {
                0 if !buffer.is_empty() => {}
                len => return Ok(len),
            }
            let has_more = pass_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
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
struct Frames(DCtx<'static>);

impl Operation for Frames {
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
pub(super) fn explained(format: &'static str, decoder: impl Read + Send + 'static) -> Reader {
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

pub(super) fn damaged(format: &str, detail: impl Display) -> Error {
    let cause = format_args!("the {format} data is truncated or damaged ({detail}): download or copy it again");
    Error::new(ErrorKind::Damaged, cause)
}
