//! Any bytes are read or refused without a panic, and read the same wherever they are cut and by whichever path.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The sizes come from the input as a whole, so that any file of puzzles is a seed as it stands.
    let hash = bytes.iter().fold(0_usize, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    sudoku_batch::internals::check_reading(bytes, 40 + hash % 300, 1 + hash / 300 % 400);
});
