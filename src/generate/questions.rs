//! The small questions that every generator and search is made of, answered by the hundred, one in each lane.
//!
//! An [`Asker`] has many tasks under way, each waiting for an answer. The [`Answerer`] takes a question whenever a lane
//! is idle, and hands back the answers in whatever order they come. It is the only code here that knows the word.

use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::simd::{Backend, WithWord, Word};
use crate::solver::lanes::{Search, enter};

/// Rounds in one [`Answerer::advance`]: a fraction of a millisecond, so that callers soon get to look around.
const ROUNDS: usize = 32;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clue {
    pub(super) cell: u8,
    pub(super) digit: u8,
}

/// What is asked about a board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    /// Is it solvable with this digit forbidden in this blank cell?
    SolvableWithout(Clue),
    /// What are its solutions, up to this many? Which ones they are depends on the board alone.
    Solutions(usize),
}

/// The answer to the [`Question`] of the same name.
#[derive(Clone, Copy, Debug)]
pub(super) enum Answer<'a> {
    SolvableWithout(bool),
    /// With the board that was asked about.
    Solutions(&'a Board, &'a [Board]),
}

/// A source of questions.
pub(super) trait Asker {
    /// The number of a task, and what it wants to know about which board. `None` if no task has a question just now.
    fn ask(&mut self) -> Option<(usize, &Board, Question)>;

    fn hear(&mut self, task: usize, answer: Answer<'_>);
}

/// One thread's lanes.
pub(super) struct Answerer(Box<dyn AnyLanes>);

impl Answerer {
    pub(super) fn new(backend: Backend) -> Self {
        struct Build;
        impl WithWord for Build {
            type Output = Box<dyn AnyLanes>;
            fn with<W: Word>(self) -> Self::Output {
                Box::new(Lanes::<W>::new())
            }
        }
        Self(backend.with_word(Build))
    }

    /// Works for a moment. Returns false once every question is answered and `asker` has no other.
    pub(super) fn advance(&mut self, asker: &mut dyn Asker) -> bool {
        self.0.advance(asker)
    }

    /// Works until `asker` has no question left.
    pub(super) fn answer_all(&mut self, asker: &mut dyn Asker, cancel: &Cancel) -> Result<(), Cancelled> {
        // Cancelled work may have left its questions in the lanes.
        self.0.clear();
        while self.advance(asker) {
            cancel.check()?;
        }
        Ok(())
    }
}

/// [`Lanes`] with their word forgotten.
trait AnyLanes: Send {
    fn advance(&mut self, asker: &mut dyn Asker) -> bool;
    fn clear(&mut self);
}

/// The question in a lane.
#[derive(Clone)]
struct Seat {
    task: usize,
    question: Question,
    board: Board,
    solutions: Vec<Board>,
}

impl Seat {
    /// Answers without a lane, for a search that went too deep or too long in one.
    #[cold]
    fn answer_alone(&mut self, asker: &mut dyn Asker) {
        match self.question {
            Question::SolvableWithout(Clue { cell, digit }) => {
                let is_solvable = (1..=9).filter(|&other| other != digit).any(|other| {
                    self.board.0[usize::from(cell)] = other;
                    self.board.solutions().next().is_some()
                });
                asker.hear(self.task, Answer::SolvableWithout(is_solvable));
            }
            Question::Solutions(limit) => {
                self.solutions.clear();
                self.solutions.extend(self.board.solutions().take(limit));
                asker.hear(self.task, Answer::Solutions(&self.board, &self.solutions));
            }
        }
    }
}

struct Lanes<W> {
    search: Search<W>,
    seats: Vec<Seat>,
    /// The lanes that were asked for solutions. The others have a forbidden digit.
    listing: W,
}

impl<W: Word> AnyLanes for Lanes<W> {
    fn advance(&mut self, asker: &mut dyn Asker) -> bool {
        enter!(self, run(asker))
    }

    fn clear(&mut self) {
        enter!(self, stop_all());
    }
}

impl<W: Word> Lanes<W> {
    fn new() -> Self {
        let seat = Seat { task: 0, question: Question::Solutions(0), board: Board::EMPTY, solutions: Vec::new() };
        Self { search: Search::new(), seats: vec![seat; W::LANES], listing: W::ZERO }
    }

    #[inline(always)]
    fn stop_all(&mut self) {
        self.search.stop(W::ONES);
    }

    #[inline(always)]
    fn run(&mut self, asker: &mut dyn Asker) -> bool {
        for _ in 0..ROUNDS {
            self.refill(asker);
            if !self.search.active().any() {
                return false;
            }
            self.play_round(asker);
        }
        true
    }

    #[inline(always)]
    fn refill(&mut self, asker: &mut dyn Asker) {
        let (mut fresh, mut listing) = (W::ZERO, W::ZERO);
        for lane in (!self.search.active()).lanes() {
            let Some((task, board, question)) = asker.ask() else { break };
            self.search.put(lane, board);
            let seat = &mut self.seats[lane];
            (seat.task, seat.question, seat.board) = (task, question, *board);
            fresh.set(lane);
            if let Question::Solutions(_) = question {
                seat.solutions.clear();
                listing.set(lane);
            }
        }
        if fresh.any() {
            self.listing = self.listing & !fresh | listing;
            self.search.start(fresh);
            self.forbid(fresh);
        }
    }

    /// Strikes out the forbidden digits. Backtracking reopens cells to all digits, so it is needed after that too.
    #[inline(always)]
    fn forbid(&mut self, lanes: W) {
        for lane in (lanes & !self.listing).lanes() {
            if let Question::SolvableWithout(Clue { cell, digit }) = self.seats[lane].question {
                self.search.strike_out(lane, cell.into(), digit);
            }
        }
    }

    #[inline(always)]
    fn play_round(&mut self, asker: &mut dyn Asker) {
        let solved = self.search.infer();
        let wanting = self.collect(solved & self.listing);
        let satisfied = solved & !wanting;
        self.search.go_on(wanting);
        self.search.stop(satisfied);
        let stepped = self.search.step();
        self.forbid(stepped.reopened);

        let ended = satisfied | stepped.exhausted;
        for (lanes, is_solvable) in [(satisfied, true), (stepped.exhausted, false)] {
            for lane in (lanes & !self.listing).lanes() {
                asker.hear(self.seats[lane].task, Answer::SolvableWithout(is_solvable));
            }
        }
        for lane in (ended & self.listing).lanes() {
            let seat = &self.seats[lane];
            asker.hear(seat.task, Answer::Solutions(&seat.board, &seat.solutions));
        }
        for lane in stepped.stragglers.lanes() {
            self.seats[lane].answer_alone(asker);
        }
    }

    /// Copies the solutions out of the `solved` lanes. Returns those that want more.
    #[inline(always)]
    fn collect(&mut self, solved: W) -> W {
        let mut wanting = W::ZERO;
        if solved.any() {
            self.search.unload();
        }
        for lane in solved.lanes() {
            let (seat, mut solution) = (&mut self.seats[lane], Board::EMPTY);
            self.search.get(lane, &mut solution);
            seat.solutions.push(solution);
            if matches!(seat.question, Question::Solutions(limit) if seat.solutions.len() < limit) {
                wanting.set(lane);
            }
        }
        wanting
    }
}

/// The tasks that an [`Asker`] has under way. A finished task's number serves the next, so few are ever in use.
pub(super) struct Tasks<T> {
    tasks: Vec<T>,
    free: Vec<usize>,
    /// Those that have had their answer, and may have another question.
    pub(super) ready: Vec<usize>,
}

impl<T> Tasks<T> {
    pub(super) fn new() -> Self {
        Self { tasks: Vec::new(), free: Vec::new(), ready: Vec::new() }
    }

    /// Returns its number.
    pub(super) fn begin(&mut self, task: T) -> usize {
        if let Some(number) = self.free.pop() {
            self.tasks[number] = task;
            number
        } else {
            self.tasks.push(task);
            self.tasks.len() - 1
        }
    }

    pub(super) fn end(&mut self, number: usize) {
        self.free.push(number);
    }

    pub(super) fn under_way(&self) -> usize {
        self.tasks.len() - self.free.len()
    }
}

impl<T> std::ops::Index<usize> for Tasks<T> {
    type Output = T;

    fn index(&self, number: usize) -> &T {
        &self.tasks[number]
    }
}

impl<T> std::ops::IndexMut<usize> for Tasks<T> {
    fn index_mut(&mut self, number: usize) -> &mut T {
        &mut self.tasks[number]
    }
}
