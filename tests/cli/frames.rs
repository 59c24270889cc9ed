//! zstd files of many frames, which the workers unpack.

use crate::support::{Scratch, puzzles_and_solutions};

fn frame(text: &[u8]) -> Vec<u8> {
    let mut compressor = zstd::bulk::Compressor::new(1).unwrap();
    compressor.include_checksum(true).unwrap();
    compressor.compress(text).unwrap()
}

#[test]
fn frames_of_any_size_may_end_anywhere_in_a_record() {
    let (scratch, text) = (Scratch::new(), puzzles_and_solutions(1, 4000).0.repeat(3));
    let framed = |size: usize| text.as_bytes().chunks(size).flat_map(frame).collect::<Vec<u8>>();
    let skippable = [0x50, 0x2A, 0x4D, 0x18, 2, 0, 0, 0, 7, 7];
    let unsized_frames = text.as_bytes().chunks(150_001).flat_map(|it| zstd::encode_all(it, 1).unwrap()).collect();
    // A frame that is too large to hold is read as a stream.
    let large = frame(format!("#{}\n", " ".repeat(999)).repeat(10_000).as_bytes());
    for (number, (file, copies)) in [
        (framed(1000), 1),
        (unsized_frames, 1),
        ([&skippable[..], &framed(200_000), &frame(b""), &skippable].concat(), 1),
        ([framed(70_000), large, framed(70_000)].concat(), 2),
    ]
    .into_iter()
    .enumerate()
    {
        scratch.write("in.zst", file);
        for threads in [1, 2, 5] {
            assert!(scratch.run(&format!("convert in.zst -j {threads}")).ok() == text.repeat(copies), "file {number}");
        }
    }
    scratch.write("in.zst", framed(100_000));
    scratch.write("in.txt", &text);
    assert!(scratch.run("convert in.zst in.txt in.zst -j 2").ok() == text.repeat(3));
}

#[test]
fn damage_in_any_frame_leaves_the_old_output() {
    let (scratch, text) = (Scratch::new(), puzzles_and_solutions(1, 4000).0.repeat(3));
    let file: Vec<u8> = text.as_bytes().chunks(100_000).flat_map(frame).collect();
    scratch.write("out", "old");
    for place in [file.len() / 3, file.len() / 2, file.len() - 2] {
        let mut flipped = file.clone();
        flipped[place] ^= 4;
        for damaged in [&flipped, &file[..place], &[&file[..], b"more"].concat()] {
            scratch.write("in.zst", damaged);
            scratch.run("convert in.zst -j 2 -o out").refused("truncated or damaged");
        }
    }
    assert_eq!(scratch.read("out"), "old");
}
