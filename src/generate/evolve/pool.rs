//! What a climb remembers: the puzzles worth breeding from, and those that it has met. Neither grows without bound.

use crate::board::Board;
use crate::random::mix;
use std::cmp::Reverse;

/// The most members. More give a climb further to fall back when its best ones lead nowhere.
const MEMBERS: usize = 2048;
/// Room for the puzzles met. One that is forgotten only costs the time to judge it again.
const MET: usize = 1 << 17;

pub(super) fn hash(board: &Board) -> u64 {
    let (words, _) = board.0.as_chunks();
    words.iter().fold(mix(u64::from(board.0[80]) + 1), |hash, &word| mix(hash ^ u64::from_le_bytes(word)))
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) puzzle: Board,
    /// The highest breed first.
    pub(super) merit: i32,
}

pub(super) struct Pool {
    members: Vec<Member>,
    /// At the low bits of a hash, its high ones.
    met: Vec<u32>,
}

impl Pool {
    pub(super) fn new() -> Self {
        Self { members: Vec::new(), met: vec![0; MET] }
    }

    /// Notes the puzzle or class with this hash, and says whether it is new.
    pub(super) fn meet(&mut self, hash: u64) -> bool {
        let mark = (hash >> 32) as u32;
        std::mem::replace(&mut self.met[hash as usize % MET], mark) != mark
    }

    pub(super) fn add(&mut self, member: Member) {
        self.members.push(member);
    }

    /// Takes out the best members.
    pub(super) fn take(&mut self, count: usize) -> Vec<Board> {
        // The sort is stable, so ties fall the same way on every platform.
        self.members.sort_by_key(|member| Reverse(member.merit));
        self.members.truncate(MEMBERS);
        self.members.drain(..count.min(self.members.len())).map(|member| member.puzzle).collect()
    }
}
