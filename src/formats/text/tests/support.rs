//! Reading a text in a test, and saving it as other programs do.

use std::path::Path;

use crate::formats::text::transcript::Transcript;
use crate::formats::text::{InputOptions, TextInput, Unwrapped};

pub(super) fn open(path: &Path, options: &InputOptions) -> TextInput {
    TextInput::new("in", Unwrapped::of_file(std::fs::File::open(path).unwrap(), options).unwrap(), options).unwrap()
}

pub(super) fn read(name: &str, bytes: impl AsRef<[u8]>) -> Transcript {
    let bytes = bytes.as_ref();
    Transcript::of_pipe(bytes, 1 << 30, 1 << 20)
        .unwrap_or_else(|error| panic!("{name}: {error}\n{}", String::from_utf8_lossy(bytes)))
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The same text as other programs save it.
pub(super) fn wrappings(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.trim_end_matches('\n').into(),
        text.replace('\n', "\r").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        zstd::encode_all(marked.as_bytes(), 1).unwrap(),
        marked.into(),
    ]
}
