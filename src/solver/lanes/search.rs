//! Which lane needs what, and when a step is worth its cost.

use super::allowed::Allowed;
use super::slots::Slots;
use super::state::Lanes;
use super::step::Moves;
use crate::board::Board;
use crate::simd::{Word, enter};

/// A search leaves its lane after `1 << BUDGET_BITS` dead ends in a row. A lower budget caps a trap's time more
/// tightly, but sends more merely hard puzzles to a solver that is many times slower on them.
const BUDGET_BITS: usize = 8;

/// Lanes that a shortcut must help before it pays for itself.
const SHORTCUT_SHARE: usize = 40;

/// The work done so far: a signature of the search that depends on no clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// Sweeps, summed over the lanes that had use for them.
    pub(crate) sweeps: u64,
    /// Sweeps, summed over all lanes.
    pub(crate) capacity: u64,
    pub(crate) guesses: u64,
}

/// What became of some lanes at the end of a round.
pub(crate) struct Stepped<W> {
    /// Have no branch left, and are idle now.
    pub(crate) exhausted: W,
    /// Went too deep or too long, and are idle now, without an answer.
    pub(crate) stragglers: W,
    /// Backtracked, which reopened their unsettled cells to all digits.
    pub(crate) reopened: W,
}

/// A depth-first search in each lane. A round is [`Search::infer`], the caller's verdict on each solved lane, and
/// [`Search::step`]; boards come and go between rounds.
pub(crate) struct Search<W> {
    lanes: Box<Lanes<W>>,
    slots: Box<Slots<W>>,
    active: W,
    /// The active lanes that wait for a step.
    moves: Moves<W>,
    /// Stuck lanes with two candidates in every open cell.
    all_pairs: W,
    /// A bit-sliced count.
    dead_ends: [W; BUDGET_BITS],
    /// Whether this round ends in a step.
    is_stepping: bool,
    /// Lane-rounds lost to waiting since the last step, and the lanes that began to wait in the last round.
    backlog: usize,
    arrivals: usize,
    pub(crate) effort: Effort,
}

impl<W: Word> Search<W> {
    pub(crate) fn new() -> Self {
        Self {
            lanes: Lanes::new(),
            slots: Slots::new(),
            active: W::ZERO,
            moves: Moves::NONE,
            all_pairs: W::ZERO,
            dead_ends: [W::ZERO; BUDGET_BITS],
            is_stepping: false,
            backlog: 0,
            arrivals: 0,
            effort: Effort::default(),
        }
    }

    /// The lanes that are searching.
    #[inline(always)]
    pub(crate) fn active(&self) -> W {
        self.active
    }

    /// Gives an idle lane the board for its next [`Search::start`].
    #[inline(always)]
    pub(crate) fn put(&mut self, lane: usize, board: &Board) {
        self.slots.put(lane, board);
    }

    #[inline(always)]
    pub(crate) fn start(&mut self, fresh: W) {
        let slots = &mut *self.slots;
        enter!(&mut *self.lanes, load(slots, fresh));
        self.lanes.trail.restart(fresh);
        self.renew_budget(fresh);
        self.active |= fresh;
    }

    /// Makes the boards of solved lanes ready for [`Search::get`], until the next [`Search::put`] in that lane.
    #[inline(always)]
    pub(crate) fn unload(&mut self) {
        let slots = &mut *self.slots;
        enter!(&mut *self.lanes, unload(slots));
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize, board: &mut Board) {
        self.slots.get(lane, board);
    }

    /// [`Search::get`] into a new board.
    #[inline(always)]
    pub(crate) fn board(&self, lane: usize) -> Board {
        let mut board = Board::EMPTY;
        self.get(lane, &mut board);
        board
    }

    /// Takes a branch from each of the `count` deepest lanes, or from all that have one. Returns those whose branches
    /// may have a solution. These are ready for [`Search::get`] as after [`Search::unload`].
    #[inline(always)]
    pub(crate) fn split(&mut self, count: usize) -> W {
        let (givers, slots) = (self.lanes.trail.deepest_of(self.active, count), &mut *self.slots);
        if givers.any() { enter!(&mut *self.lanes, give(slots, givers)) } else { givers }
    }

    /// The lanes that the next step would give up, since they have no room for their guess.
    #[inline(always)]
    pub(crate) fn too_deep(&self) -> W {
        self.moves.guess & self.lanes.trail.at_max_depth()
    }

    /// Strikes out the candidates that the marks don't allow.
    #[inline(always)]
    pub(crate) fn apply_marks(&mut self, allowed: &Allowed<W>) {
        enter!(&mut *self.lanes, apply_marks(allowed));
    }

    /// Takes `digit` from the candidates of one lane's unsettled `cell`.
    #[inline(always)]
    pub(crate) fn strike_out(&mut self, lane: usize, cell: usize, digit: u8) {
        self.lanes.candidates[usize::from(digit - 1)].as_flattened_mut()[cell].clear(lane);
    }

    /// A round's two sweeps. Returns the lanes that are now solved, each of which must be [stopped](Search::stop)
    /// or [sent on](Search::go_on).
    #[inline(always)]
    pub(crate) fn infer(&mut self) -> W {
        // Lanes at a dead end are frozen too. A digit may be twice in a triad since an earlier level, and a sweep that
        // struck one out would shorten the rest of that level's search.
        let waiting = self.moves.all();
        let running = self.active & !waiting;
        self.effort.sweeps += 2 * running.count() as u64;
        self.effort.capacity += 2 * W::LANES as u64;

        // A step costs a third of a round, so it is due once waiting would waste as much. The extra charge keeps
        // a lone lane from waiting so long that it holds back its batch.
        self.backlog += waiting.count() + if waiting.any() { W::LANES / 32 } else { 0 };
        self.is_stepping = 3 * (self.backlog + self.arrivals) >= self.active.count();

        let consistent = enter!(&mut *self.lanes, sweep_up(waiting));
        let swept = if self.is_stepping {
            enter!(&mut *self.lanes, sweep_down::<true>(waiting))
        } else {
            enter!(&mut *self.lanes, sweep_down::<false>(waiting))
        };
        let alive = running & consistent & swept.consistent;
        let (stuck, full) = (alive & swept.open & !swept.progress, alive & !swept.open);
        self.moves.back |= running & !alive;
        self.moves.guess |= stuck;
        self.all_pairs = self.moves.guess & !swept.crowded;
        self.arrivals = (stuck | running & !alive).count();

        // A full board is a solution once a whole sweep has found no fault in it.
        let (solved, likely) = (full & !swept.progress, full & swept.progress & !swept.plural);
        if likely.count() > W::LANES / SHORTCUT_SHARE {
            return solved | likely & enter!(&mut *self.lanes, rows_are_whole());
        }
        solved
    }

    /// Ends the searches in `lanes`. They keep their boards if those are solved.
    #[inline(always)]
    pub(crate) fn stop(&mut self, lanes: W) {
        self.active &= !lanes;
        self.moves = Moves {
            back: self.moves.back & !lanes,
            guess: self.moves.guess & !lanes,
            commit: self.moves.commit & !lanes,
        };
    }

    /// Sends solved lanes on to their next solutions.
    #[inline(always)]
    pub(crate) fn go_on(&mut self, solved: W) {
        self.moves.back |= solved;
        self.arrivals += (solved & !self.lanes.trail.at_root()).count();
        self.renew_budget(solved);
    }

    /// The lanes that have a guess with digits left to try.
    #[inline(always)]
    pub(crate) fn with_branches_left(&self) -> W {
        !self.lanes.trail.at_root()
    }

    /// Sends lanes that were solved and stopped on to their next solutions after all.
    #[inline(always)]
    pub(crate) fn resume(&mut self, solved: W) {
        self.active |= solved;
        self.go_on(solved);
    }

    /// For counting: finds the stuck lanes whose two branches mirror each other, and lets them search one only.
    /// Returns them. From then until its next dead end or solution, such a lane never branches again. That branch must
    /// still be searched: even six such cells may have no solution.
    #[inline(always)]
    pub(crate) fn halve(&mut self) -> W {
        let lanes = std::mem::replace(&mut self.all_pairs, W::ZERO) & self.moves.guess;
        if !lanes.any() {
            return lanes;
        }
        // The others have a row with a hidden single or a contradiction, which the next sweep will find.
        let mirrored = lanes & enter!(&mut *self.lanes, rows_are_even());
        self.moves.guess &= !lanes;
        self.moves.commit |= mirrored;
        mirrored
    }

    /// Ends the round.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> Stepped<W> {
        self.step_within(
            #[inline(always)]
            |_, _| W::ONES,
        )
    }

    /// Ends the round of lanes that hold pencil marks. These have no budget, so only a lane that is
    /// [too deep](Search::too_deep) is given up.
    #[inline(always)]
    pub(crate) fn step_with_marks(&mut self, allowed: &Allowed<W>) {
        self.renew_budget(W::ONES);
        // On minimal marks, this leaves a seventh less to search.
        self.lanes.race.prefer_pairs();
        self.step_within(
            #[inline(always)]
            |cell, d| allowed.lanes(cell, d),
        );
    }

    #[inline(always)]
    fn step_within(&mut self, allowed: impl Fn(usize, usize) -> W) -> Stepped<W> {
        let exhausted = self.moves.back & self.lanes.trail.at_root();
        let mut stragglers = self.too_deep();
        self.stop(exhausted | stragglers);
        if !self.is_stepping || !self.moves.all().any() {
            return Stepped { exhausted, stragglers, reopened: W::ZERO };
        }
        let mut carry = self.moves.back;
        for bit in &mut self.dead_ends {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
        self.stop(carry);
        stragglers |= carry;

        let moves = std::mem::replace(&mut self.moves, Moves::NONE);
        let choosing = moves.guess | moves.commit;
        self.effort.guesses += choosing.count() as u64;
        self.backlog = 0;
        enter!(&mut *self.lanes, choose(choosing));
        enter!(&mut *self.lanes, step(moves, allowed));
        Stepped { exhausted, stragglers, reopened: moves.back }
    }

    #[inline(always)]
    fn renew_budget(&mut self, lanes: W) {
        for bit in &mut self.dead_ends {
            *bit &= !lanes;
        }
    }
}
