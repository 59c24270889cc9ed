//! Compressed files, archives and pipes.

use super::helpers::{filled, gzip, zip};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, lines, puzzles_and_solutions};

#[test]
fn wrappers_are_taken_off_whatever_the_name() {
    let (scratch, (puzzles, solutions)) = (Scratch::new(), puzzles_and_solutions(1, 3000));
    let (first, second) = puzzles.as_bytes().split_at(1000);
    let utf16: Vec<u8> = format!("\u{FEFF}{puzzles}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [[gzip(first), gzip(second)].concat(), zstd::encode_all(puzzles.as_bytes(), 1).unwrap(), gzip(&utf16)]
    {
        scratch.write("in.txt", &bytes);
        assert_eq!(scratch.run("solve in.txt").ok(), solutions);
        assert_eq!(scratch.pipe("solve", bytes).ok(), solutions);
    }
    let archive = zip(&[("README.md", "Hello"), ("__MACOSX/._p.csv", "?"), ("data/p.csv", &puzzles)]);
    scratch.write("in.txt", &archive);
    assert_eq!(scratch.run("solve in.txt").ok(), solutions);
    scratch.pipe("solve", archive).refused("give its path");
}

#[test]
fn a_truncated_or_damaged_archive_leaves_the_old_output() {
    let (scratch, (puzzles, _)) = (Scratch::new(), puzzles_and_solutions(2, 3000));
    let mut flipped = zip(&[("p", &puzzles)]);
    flipped[5000] ^= 1;
    let archives =
        [gzip(puzzles.as_bytes()), zstd::encode_all(puzzles.as_bytes(), 1).unwrap(), zip(&[("p", &puzzles)])];
    let cut = archives.iter().flat_map(|bytes| [&bytes[..bytes.len() / 2], &bytes[..bytes.len() - 3]]);
    for bytes in cut.chain([&flipped[..]]) {
        scratch.write("in", bytes);
        scratch.write("out", "old");
        scratch.run("solve in -o out").refused("truncated or damaged");
        assert_eq!(scratch.read("out"), "old");
    }
}

#[test]
fn archives_are_read_as_other_programs_write_them() {
    let scratch = Scratch::new();
    // Deflate without long matches is also Deflate64, so only the method's number must change, in both headers.
    let mut deflate64 = zip(&[("p.txt", P)]);
    for (signature, offset) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let header = deflate64.windows(4).position(|bytes| bytes == signature).unwrap();
        assert_eq!(std::mem::replace(&mut deflate64[header + offset], 9), 8);
    }
    let zero_padded = [gzip(P.as_bytes()), vec![0; 700]].concat();
    let backslashes = zip(&[("set\\", ""), ("set\\README.txt", "Hello"), ("set\\p.txt", P)]);
    for bytes in [deflate64, zero_padded, backslashes] {
        scratch.write("in", bytes);
        assert_eq!(scratch.run("solve in").ok(), lines([S]));
    }
}

#[cfg(unix)]
#[test]
fn a_standard_input_that_does_not_block_is_waited_for() {
    use std::io::{BufRead, BufReader, Write};
    let (mut ours, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let scratch = Scratch::new();
    let mut child = scratch.command("solve").stdin(std::os::fd::OwnedFd::from(theirs)).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // Each answer shows that the input has run dry before the next puzzle is sent.
    for _ in 0..3 {
        ours.write_all(filled("<P>\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), S);
    }
    drop(ours);
    crate::support::finish(child).ok();
}
