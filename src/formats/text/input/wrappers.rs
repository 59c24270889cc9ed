//! What may be wrapped around the text: gzip, zstd, zip and UTF-16, recognised by their first bytes.

use std::fs::File;
use std::io::{Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::origin::{Origin, Reader};
use super::{archive, decoders};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::text::refusal::{Refusal, foreign_format};

/// Enough for UTF-16 in gzip in a zip file, and an end to an archive that holds itself.
const MAX_WRAPPERS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Wrapper {
    Gzip,
    Zstd,
    Zip,
    Utf16,
}

impl Wrapper {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Zip => "zip",
            Self::Utf16 => "UTF-16",
        }
    }

    /// What a sentence calls an input with this wrapper.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Gzip => "gzip data",
            Self::Zstd => "zstd data",
            Self::Zip => "a zip file",
            Self::Utf16 => "UTF-16 text",
        }
    }
}

/// What is inside the wrappers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    /// A `.npy` file.
    Array,
}

/// Takes off every wrapper, and lists them, outermost first. A zip file needs `file`: the same bytes, in a file that
/// can be read in any order.
pub(super) fn unwrap(
    mut text: Reader,
    file: Option<&File>,
    origin: &Origin,
) -> Result<(Reader, Content, Vec<Wrapper>), Error> {
    let mut wrappers = Vec::new();
    while wrappers.len() <= MAX_WRAPPERS {
        let mut magic = Vec::new();
        text.by_ref().take(4).read_to_end(&mut magic)?;
        // A terminal would wait for a second end of input.
        let rest = text.take(if magic.len() < 4 { 0 } else { u64::MAX });
        text = Box::new(Cursor::new(magic.clone()).chain(rest));
        if magic == b"\x93NUM" {
            return Ok((text, Content::Array, wrappers));
        } else if let Some(refusal) = foreign_format(&magic) {
            return Err(refusal.into());
        }
        let wrapper;
        (wrapper, text) = match magic[..] {
            [0x1F, 0x8B, ..] => (Wrapper::Gzip, decoders::gzip(text)),
            // The second is a skippable frame, which pzstd starts with.
            [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => (Wrapper::Zstd, decoders::zstd(text)),
            [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => match file.filter(|_| wrappers.is_empty()) {
                Some(file) => (Wrapper::Zip, archive::unzip(file.try_clone()?, origin)?),
                None => {
                    let cause = "a zip file can't be read from a pipe or another archive: save it, and give its path";
                    return Err(Error::new(ErrorKind::Unsupported, cause));
                }
            },
            // Without a byte-order mark, the zeros between ASCII characters give it away.
            [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0] => (Wrapper::Utf16, decoders::utf16(text, UTF_16LE)),
            [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80] => (Wrapper::Utf16, decoders::utf16(text, UTF_16BE)),
            _ => return Ok((text, Content::Text, wrappers)),
        };
        wrappers.push(wrapper);
    }
    Err(Refusal::Foreign { kind: "an archive within archives", way_out: "unpack it first" }.into())
}
