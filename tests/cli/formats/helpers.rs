//! Making inputs, and checking what is read from them.

use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid};
use std::io::{Cursor, Write};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// `text` with the puzzle for `<P>` and its solution for `<S>`.
pub fn filled(text: &str) -> String {
    text.replace("<P>", P).replace("<S>", S)
}

#[track_caller]
pub fn assert_gives(arguments: &str, input: &str, status: i32, output: &str) {
    assert_eq!(Scratch::new().pipe(arguments, filled(input)).expect(status), filled(output), "{input}");
}

/// Asserts the records of `input`, each as `P`, `S` or `invalid`, and that no warning comes with them.
#[track_caller]
pub fn assert_reads(input: &str, records: &str) {
    let outcome = Scratch::new().pipe("convert", filled(input));
    let read = outcome.expect(records.contains("invalid").into()).replace(P, "P").replace(S, "S");
    assert_eq!(read.split_whitespace().collect::<Vec<_>>().join(" "), records, "{input}");
    assert!(!outcome.stderr.contains("warning"), "{input}: {}", outcome.stderr);
}

/// The puzzle's rows, with a blank of this kind and `between` the cells.
pub fn rows(blank: &str, between: &str) -> Vec<String> {
    as_grid(P).lines().map(|row| row.replace(' ', between).replace('0', blank)).collect()
}

/// The puzzle's lines in a frame: three bands, and a rule between each two.
pub fn framed(blank: &str) -> Vec<String> {
    let row = |row: &String| format!("{} | {} | {}\n", &row[..5], &row[6..11], &row[12..]);
    let bands: Vec<Vec<String>> = rows(blank, " ").chunks(3).map(|band| band.iter().map(row).collect()).collect();
    bands.join(&"------+-------+------\n".to_owned())
}
