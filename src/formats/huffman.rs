//! gzip members and zstd frames that hold only Huffman codes, with no matches (RFC 1951, 1952 and 8878).
//!
//! The libraries can write these too, but they count the bytes of every block anew and then code them one by one. Here
//! one code serves block after block, and one lookup codes two bytes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use twox_hash::XxHash64;

/// zstd's simple way to describe a code ends with ASCII, so no other bytes get a code. One more symbol ends gzip's data.
const SYMBOLS: usize = END + 1;
const END: usize = 128;

/// zstd's limits on the bits of a code, and on the bytes of a block.
const LONGEST: u8 = 11;
const ZSTD_BLOCK: usize = 128 << 10;

/// A shorter text is not worth the description of a code, and might not fill zstd's four streams.
pub(super) const SHORTEST_TEXT: usize = 1 << 10;

/// Set in the entry of each pair of bytes that both have a code.
const HAS_CODE: u64 = 1 << 7;

/// A Huffman code, as one of the two formats numbers it.
pub(super) struct Code {
    is_gzip: bool,
    /// Each symbol's bits in the order of writing, the lowest first, and how many they are. Most symbols have none.
    bits: [u32; SYMBOLS],
    lengths: [u8; SYMBOLS],
    /// For two bytes of text, read as a little-endian number: their bits at the top, [`HAS_CODE`], and their length.
    pairs: Box<[u64; 1 << 16]>,
}

impl Code {
    /// The best code for the ASCII bytes of `sample`.
    pub(super) fn new(sample: &[u8], is_gzip: bool) -> Self {
        let mut counts = [0; SYMBOLS];
        sample.iter().filter(|byte| byte.is_ascii()).for_each(|&byte| counts[usize::from(byte)] += 1);
        // A code needs two symbols or more.
        for symbol in [b'\n'.into(), if is_gzip { END } else { b'1'.into() }] {
            counts[symbol] += 1;
        }
        let lengths = code_lengths(counts);

        // gzip numbers the codes from the shortest, and writes them from their highest bit. zstd does the opposite.
        let mut symbols: Vec<usize> = (0..SYMBOLS).filter(|&symbol| lengths[symbol] > 0).collect();
        symbols.sort_by_key(|&symbol| if is_gzip { lengths[symbol] } else { LONGEST - lengths[symbol] });
        let (mut bits, mut taken) = ([0; SYMBOLS], 0u32);
        for &symbol in &symbols {
            let code = taken >> (LONGEST - lengths[symbol]);
            bits[symbol] = if is_gzip { code.reverse_bits() >> (32 - lengths[symbol]) } else { code };
            taken += 1 << (LONGEST - lengths[symbol]);
        }

        let mut pairs: Box<[u64; 1 << 16]> = vec![0; 1 << 16].try_into().expect("it has that length");
        symbols.retain(|&symbol| symbol != END);
        for (&first, &second) in symbols.iter().flat_map(|first| symbols.iter().map(move |second| (first, second))) {
            let (both, length) = (bits[first] | bits[second] << lengths[first], lengths[first] + lengths[second]);
            let pair = if is_gzip { first | second << 8 } else { second | first << 8 };
            pairs[pair] = u64::from(both) << (64 - length) | HAS_CODE | u64::from(length);
        }
        Self { is_gzip, bits, lengths, pairs }
    }

    /// `text` as a whole member or frame, in `room`. `None` if it is too short, has a byte without a code, or would grow.
    pub(super) fn pack<'a>(&self, text: &[u8], room: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        let size = u32::try_from(text.len()).ok().filter(|_| text.len() >= SHORTEST_TEXT)?;
        room.resize(room.len().max(2 * text.len()), 0);
        let mut out = BitWriter { room, len: 0, waiting: 0, count: 0 };
        if self.is_gzip { self.gzip_member(text, size, &mut out) } else { self.zstd_frame(text, size, &mut out) }?;
        let len = out.len;
        (len < text.len()).then(|| &room[..len])
    }

    fn gzip_member(&self, text: &[u8], size: u32, out: &mut BitWriter<'_>) -> Option<()> {
        out.put_bytes(&[0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF]);
        // The last block, with a code of its own: 257 symbols, 2 distances, and 19 symbols to spell their lengths.
        for (value, bits) in [(1, 1), (2, 2), (0, 5), (1, 5), (15, 4)] {
            out.put(value, bits);
        }
        // The first three of those stand for runs, and are not used. The lengths from 0 to 15 take four bits each.
        (0..19).for_each(|symbol| out.put(if symbol < 3 { 0 } else { 4 }, 3));
        for length in [&self.lengths[..END], &[0; 128], &[self.lengths[END], 1, 1]].concat() {
            out.put((length.reverse_bits() >> 4).into(), 4);
        }
        self.put_text::<false>(text, out)?;
        out.put(self.bits[END].into(), self.lengths[END].into());
        out.put_bytes([crc32fast::hash(text), size].map(u32::to_le_bytes).as_flattened());
        Some(())
    }

    fn zstd_frame(&self, text: &[u8], size: u32, out: &mut BitWriter<'_>) -> Option<()> {
        // A frame of one segment, which states its size in four bytes, and has a checksum.
        out.put_bytes(&[0x28, 0xB5, 0x2F, 0xFD, 0xA4]);
        out.put_bytes(&size.to_le_bytes());
        let blocks = text.len().div_ceil(ZSTD_BLOCK);
        for number in 0..blocks {
            let edge = |number| (text.len() as u64 * number as u64 / blocks as u64) as usize;
            self.zstd_block(&text[edge(number)..edge(number + 1)], number + 1 == blocks, out)?;
        }
        out.put_bytes(&(XxHash64::oneshot(0, text) as u32).to_le_bytes());
        Some(())
    }

    fn zstd_block(&self, text: &[u8], is_last: bool, out: &mut BitWriter<'_>) -> Option<()> {
        // The headers and the lengths of the streams are filled in once they are known.
        let start = out.len;
        out.put_bytes(&[0; 8]);
        // The code is told as weights. That of the last symbol follows from the others.
        let (last, longest) = (self.lengths.iter().rposition(|&length| length > 0)?, self.lengths.iter().max()?);
        let weight =
            |symbol| if symbol < last && self.lengths[symbol] > 0 { longest + 1 - self.lengths[symbol] } else { 0 };
        out.put_bytes(&[127 + last as u8]);
        (0..last).step_by(2).for_each(|symbol| out.put_bytes(&[weight(symbol) << 4 | weight(symbol + 1)]));
        let stream_lengths = out.len;
        out.put_bytes(&[0; 6]);
        for (number, stream) in text.chunks(text.len().div_ceil(4)).enumerate() {
            // A stream is read from its end, which one more bit marks.
            let before = out.len;
            self.put_text::<true>(stream, out)?;
            out.put(1, 1);
            out.put_bytes(&[]);
            if number < 3 {
                out.fill_in(stream_lengths + 2 * number, (out.len - before) as u64, 2);
            }
        }
        let (literals, plain) = ((out.len - start - 8) as u64, text.len() as u64);
        // No matches follow.
        out.put_bytes(&[0]);
        // A compressed block, whose literals are compressed as four streams.
        out.fill_in(start, u64::from(is_last) | 2 << 1 | (literals + 6) << 3, 3);
        out.fill_in(start + 3, 2 | 3 << 2 | plain << 4 | literals << 22, 5);
        (literals + 6 < plain).then_some(())
    }

    /// Writes the bytes in order, or from the last. `None` if any has no code.
    #[inline(never)]
    fn put_text<const BACKWARD: bool>(&self, text: &[u8], writer: &mut BitWriter<'_>) -> Option<()> {
        // A copy of the writer stays in registers.
        let (mut out, mut all) = (BitWriter { room: &mut *writer.room, ..*writer }, HAS_CODE);
        let (words, rest) = if BACKWARD { (text.as_rchunks().1, text.as_rchunks::<8>().0) } else { text.as_chunks() };
        let (pairs, place) = (&*self.pairs, |number, len| if BACKWARD { len - 1 - number } else { number });
        for number in 0..words.len() {
            let word: &[u8; 8] = &words[place(number, words.len())];
            let entry = |pair| pairs[usize::from(u16::from_le_bytes(word.as_chunks().0[place(pair, 4)]))];
            let (a, b, c, d) = (entry(0), entry(1), entry(2), entry(3));
            all &= a & b & c & d;
            // Each entry pushes the earlier ones down. What they leave in the lowest byte is shifted out at the end.
            let push = |bits: u64, entry: u64| bits.wrapping_shr(entry as u32) | entry;
            let count = a.wrapping_add(b).wrapping_add(c).wrapping_add(d) as u32 % 128;
            if count <= 56 {
                out.put(push(push(push(a, b), c), d).wrapping_shr(64 - count), count);
            } else {
                for (first, second) in [(a, b), (c, d)] {
                    let count = first.wrapping_add(second) as u32 % 128;
                    out.put(push(first, second).wrapping_shr(64 - count), count);
                }
            }
        }
        for byte in (0..rest.len()).map(|number| usize::from(rest[place(number, rest.len())])) {
            let length = self.lengths[..END].get(byte).filter(|&&length| length > 0)?;
            out.put(self.bits[byte].into(), (*length).into());
        }
        (writer.len, writer.waiting, writer.count) = (out.len, out.waiting, out.count);
        (all != 0).then_some(())
    }
}

/// Huffman's algorithm. While any code is too long, the counts are made more alike and it runs again.
fn code_lengths(counts: [u64; SYMBOLS]) -> [u8; SYMBOLS] {
    let leaves = (0..SYMBOLS).filter(|&symbol| counts[symbol] > 0);
    let mut trees: BinaryHeap<_> = leaves.map(|symbol| (Reverse(counts[symbol]), vec![symbol])).collect();
    let mut lengths = [0; SYMBOLS];
    while let (Some((Reverse(one), mut symbols)), Some((Reverse(other), more))) = (trees.pop(), trees.pop()) {
        symbols.extend(more);
        symbols.iter().for_each(|&symbol| lengths[symbol] += 1);
        trees.push((Reverse(one + other), symbols));
    }
    if lengths.iter().all(|&length| length <= LONGEST) {
        lengths
    } else {
        code_lengths(counts.map(|it| it.div_ceil(2)))
    }
}

/// Fills bytes from their lowest bit.
struct BitWriter<'a> {
    room: &'a mut [u8],
    /// The bytes that are full.
    len: usize,
    /// The bits of the next byte, and how many they are.
    waiting: u64,
    count: u32,
}

impl BitWriter<'_> {
    /// Writes up to 56 bits.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32) {
        let (bits, count) = (self.waiting | bits << self.count, self.count + count);
        self.room[self.len..self.len + 8].copy_from_slice(&bits.to_le_bytes());
        (self.len, self.waiting, self.count) = (self.len + (count / 8) as usize, bits >> (count & 56), count % 8);
    }

    /// Fills up the last byte with zeros, and writes whole ones.
    fn put_bytes(&mut self, bytes: &[u8]) {
        self.put(0, (8 - self.count) % 8);
        bytes.iter().for_each(|&byte| self.put(byte.into(), 8));
    }

    fn fill_in(&mut self, place: usize, value: u64, bytes: usize) {
        self.room[place..place + bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use std::io::Read;

    fn unpacked(packed: &[u8], is_gzip: bool) -> Vec<u8> {
        let mut text = Vec::new();
        match is_gzip {
            true => flate2::read::GzDecoder::new(packed).read_to_end(&mut text).unwrap(),
            false => zstd::Decoder::new(packed).unwrap().read_to_end(&mut text).unwrap(),
        };
        text
    }

    #[test]
    fn the_libraries_read_any_alphabet_and_length() {
        let (mut random, mut room) = (Random::keyed(&[1]), Vec::new());
        let lengths = (SHORTEST_TEXT..SHORTEST_TEXT + 40).chain([70_001, ZSTD_BLOCK, ZSTD_BLOCK + 1, 300_000]);
        for (round, length) in lengths.enumerate() {
            let symbols: Vec<u8> = (0..[1, 2, 10, 40][round % 4]).map(|_| (random.next_u64() % 128) as u8).collect();
            // Where each symbol is half as common as the one before, the codes reach their limit.
            let mut pick =
                || if round % 3 == 1 { random.next_u64().trailing_zeros() } else { random.next_u64() as u32 };
            let mut text: Vec<u8> = (0..length).map(|_| symbols[pick() as usize % symbols.len()]).collect();
            text[100..100 + symbols.len()].copy_from_slice(&symbols);
            for is_gzip in [false, true] {
                let packed = Code::new(&text, is_gzip).pack(&text, &mut room).unwrap();
                assert!(unpacked(packed, is_gzip) == text, "round {round}");
            }
        }
    }

    #[test]
    fn a_byte_without_a_code_is_noticed_in_any_place() {
        let (text, mut room) = (b"123456789\n".repeat(103), Vec::new());
        for code in [false, true].map(|is_gzip| Code::new(&text, is_gzip)) {
            assert!(code.pack(&text, &mut room).is_some());
            for (place, stranger) in (0..text.len()).zip([b'.', 0, 128, 255, b'x'].into_iter().cycle()) {
                let mut other = text.clone();
                other[place] = stranger;
                assert_eq!(code.pack(&other, &mut room), None, "{place}");
            }
        }
    }
}
