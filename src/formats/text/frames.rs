//! A zstd file of many frames, such as our own, unpacked by the threads of the rayon pool that reads it.
//!
//! The reader cuts the frames that come next into pieces, and leaves a job in the pool for each. Whichever thread gets
//! to a piece first unpacks it. That may be the reader itself, so it never depends on the pool.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::mem;
use std::sync::{Arc, Mutex, OnceLock};

use zstd::zstd_safe::{self, DCtx};

use super::source::Reader;

/// Frames are put together until a piece has this much text. Less costs more hand-overs; more leaves the cache.
const PIECE_TEXT: usize = 128 << 10;

/// From the first frame that is larger than this, packed or unpacked, the rest of the file is read as a stream.
const LARGEST_FRAME: usize = 9 << 20;

/// How far the reader cuts ahead: pieces for each thread, and the bytes of text for each thread and in all.
const PIECES_AHEAD: usize = 2;
const TEXT_AHEAD: usize = 8 << 20;
const MOST_TEXT_AHEAD: usize = 128 << 20;

/// Whole frames.
struct FrameGroup {
    packed: Vec<u8>,
    /// The most text that they can hold.
    bound: usize,
    /// The buffer for the text, until that is unpacked.
    room: Mutex<Vec<u8>>,
    /// `None` if they are damaged.
    text: OnceLock<Option<Vec<u8>>>,
}

impl FrameGroup {
    /// Unpacks it, unless another thread has, or waits for one that is doing so.
    fn text(&self) -> Option<&[u8]> {
        thread_local! {
            // A new context asks the CPU for its features, which is slow in a virtual machine.
            static CONTEXT: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
        }
        let unpack = || {
            let mut text = mem::take(&mut *self.room.lock().ok()?);
            text.clear();
            text.reserve_exact(self.bound);
            CONTEXT.with_borrow_mut(|context| context.decompress(&mut text, &self.packed)).ok().map(|_| text)
        };
        self.text.get_or_init(unpack).as_deref()
    }
}

struct Frames {
    /// Gone once the rest is read as a stream.
    file: Option<Reader>,
    /// What has been read of the file, and is in no piece yet.
    uncut: Vec<u8>,
    /// Whether what follows the pieces is the end, a large frame, or damage.
    is_cut_up: bool,
    pieces: VecDeque<Arc<FrameGroup>>,
    /// The buffers of the piece that was read last, packed and unpacked. New ones would cost page faults.
    spare: (Vec<u8>, Vec<u8>),
    /// How much of the first piece's text has been read.
    position: usize,
    /// The ordinary decoder, and its text once it has begun.
    decoder: fn(Reader) -> Reader,
    stream: Option<Reader>,
}

/// The text of a zstd file, and whether it starts with frames that a pool can share out. Not for a pipe, where reading
/// ahead would keep a record waiting for those after it.
pub(super) fn open(file: Reader, decoder: fn(Reader) -> Reader) -> io::Result<(Reader, bool)> {
    let (file, (uncut, pieces, spare)) = (Some(file), Default::default());
    let mut frames = Frames { file, uncut, is_cut_up: false, pieces, spare, position: 0, decoder, stream: None };
    frames.cut_piece()?;
    let is_shared = !frames.is_cut_up;
    Ok((Box::new(frames), is_shared))
}

impl Frames {
    fn cut_piece(&mut self) -> io::Result<()> {
        let (mut len, mut bound) = (0, 0);
        while bound < PIECE_TEXT && len < PIECE_TEXT && !self.is_cut_up {
            match self.frame_at(len)? {
                Some(frame) => (len, bound) = (len + frame.0, bound + frame.1),
                None => self.is_cut_up = true,
            }
        }
        if len > 0 {
            let (mut packed, room) = mem::take(&mut self.spare);
            packed.clear();
            packed.extend_from_slice(&self.uncut[..len]);
            self.uncut.drain(..len);
            self.pieces.push_back(Arc::new(FrameGroup { packed, bound, room: room.into(), text: OnceLock::new() }));
        }
        Ok(())
    }

    /// Reads until `uncut` has the whole frame that starts there. Returns its length and the most text that it can hold.
    fn frame_at(&mut self, start: usize) -> io::Result<Option<(usize, usize)>> {
        let file = self.file.as_mut().expect("nothing is cut once the stream has begun");
        loop {
            let bytes = &self.uncut[start..];
            if let Ok(len) = zstd_safe::find_frame_compressed_size(bytes) {
                let bound = zstd_safe::decompress_bound(&bytes[..len]).ok();
                return Ok(bound.filter(|&bound| bound <= LARGEST_FRAME as u64).map(|bound| (len, bound as usize)));
            }
            let is_large =
                matches!(zstd_safe::get_frame_content_size(bytes), Ok(Some(size)) if size > LARGEST_FRAME as u64);
            let more = (bytes.len() / 4).max(PIECE_TEXT);
            if is_large || bytes.len() > LARGEST_FRAME {
                return Ok(None);
            }
            self.uncut.reserve(more);
            if file.by_ref().take(more as u64).read_to_end(&mut self.uncut)? == 0 {
                return Ok(None);
            }
        }
    }

    /// Cuts the next piece, and as many more as the other threads of the pool can work on.
    fn cut_ahead(&mut self) -> io::Result<()> {
        let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
        let wants_more = |pieces: &VecDeque<Arc<FrameGroup>>| {
            let text: usize = pieces.iter().map(|piece| piece.bound).sum();
            threads > 1 && pieces.len() <= threads * PIECES_AHEAD && text < MOST_TEXT_AHEAD.min(threads * TEXT_AHEAD)
        };
        while !self.is_cut_up && (self.pieces.is_empty() || wants_more(&self.pieces)) {
            self.cut_piece()?;
            if let Some(piece) = self.pieces.back().filter(|_| threads > 1).map(Arc::downgrade) {
                rayon::spawn_fifo(move || piece.upgrade().iter().for_each(|piece| _ = piece.text()));
            }
        }
        Ok(())
    }

    fn drop_piece(&mut self) {
        self.position = 0;
        if let Some(FrameGroup { packed, text, .. }) = self.pieces.pop_front().and_then(Arc::into_inner) {
            self.spare = (packed, text.into_inner().flatten().unwrap_or_default());
        }
    }

    /// The ordinary decoder takes all that is left, since it can read large frames and say what is wrong with others.
    fn start_stream(&mut self) {
        let mut left: Vec<u8> = self.pieces.drain(..).flat_map(|piece| piece.packed.clone()).collect();
        left.append(&mut self.uncut);
        let file = self.file.take().expect("the stream begins once");
        // To the decoder, no bytes at all are a frame that is cut short.
        let stream = if left.is_empty() {
            Box::new(io::empty())
        } else {
            (self.decoder)(Box::new(Cursor::new(left).chain(file)))
        };
        self.stream = Some(stream);
    }
}

impl Read for Frames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(stream) = &mut self.stream {
                return stream.read(buffer);
            } else if self.position == 0 {
                self.cut_ahead()?;
            }
            match self.pieces.front().and_then(|piece| piece.text()).map(|text| &text[self.position..]) {
                Some([]) => self.drop_piece(),
                Some(mut text) => {
                    let len = text.read(buffer)?;
                    self.position += len;
                    return Ok(len);
                }
                None => self.start_stream(),
            }
        }
    }
}
