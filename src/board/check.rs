//! The checker of finished boards. It shares no logic with the solver or the generators, so that it can judge them.

use super::cells::Board;
use std::fmt;

const EVERY_DIGIT: u16 = 0b1_1111_1111;

/// Each cell's digit as a set. A table for every byte needs no bounds check, and is faster than a shift.
static BIT: [u64; 256] = {
    let (mut bits, mut digit) = ([0; 256], 1);
    while digit <= 9 {
        bits[digit] = 1 << (digit - 1);
        digit += 1;
    }
    bits
};

impl Board {
    /// Checks that every row, column and box holds each digit once.
    ///
    /// ```
    /// use sudoku_batch::Board;
    ///
    /// let right = "456789123123456789789123456345678912912345678678912345234567891891234567567891234";
    /// assert_eq!(right.parse::<Board>()?.verify(), Ok(()));
    ///
    /// let wrong: Board = right.replacen('5', "4", 1).parse()?;
    /// assert_eq!(wrong.verify().unwrap_err().to_string(), "row 1 has two 4s");
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn verify(&self) -> Result<(), Flaw> {
        if self.is_finished_grid() { Ok(()) } else { self.first_flaw().map_or(Ok(()), |kind| Err(Flaw::new(9, kind))) }
    }

    /// Like [`verify`](Self::verify), and checks that every given of `puzzle` is kept.
    ///
    /// ```
    /// use sudoku_batch::Board;
    ///
    /// let grid: Board = "456789123123456789789123456345678912912345678678912345234567891891234567567891234".parse()?;
    /// assert_eq!(grid.verify_solution_of(&Board::EMPTY), Ok(()));
    ///
    /// let puzzle: Board = format!("{:.<81}", "47").parse()?;
    /// let flaw = grid.verify_solution_of(&puzzle).unwrap_err();
    /// assert_eq!(flaw.to_string(), "row 1, column 2 is 5, but the puzzle gives 7");
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn verify_solution_of(&self, puzzle: &Self) -> Result<(), Flaw> {
        self.verify()?;
        let changed = |cell: &usize| (puzzle.0[*cell] != 0) & (puzzle.0[*cell] != self.0[*cell]);
        // Without an early exit, the compiler compares many cells at once.
        if !(0..81).fold(false, |any, cell| any | changed(&cell)) {
            return Ok(());
        }
        (0..81).find(changed).map_or(Ok(()), |cell| {
            Err(Flaw::new(9, Kind::ChangedGiven { cell, digit: self.0[cell], given: puzzle.0[cell] }))
        })
    }

    /// How many pairs of cells hold the same digit although they share a house.
    pub(crate) fn clashes(&self) -> usize {
        /// For each cell, a bit for each cell that shares a house with it.
        static PEERS: [u128; 81] = {
            let (mut peers, mut pair) = ([0; 81], 0);
            while pair < 81 * 81 {
                let (a, b) = (pair / 81, pair % 81);
                let shares = a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
                peers[a] |= (shares as u128) << b;
                pair += 1;
            }
            peers
        };
        if self.is_finished_grid() {
            return 0;
        }
        let (mut earlier, mut clashes) = ([0u128; 10], 0);
        for (cell, &digit) in self.0.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            clashes += (earlier[usize::from(digit)] & PEERS[cell]).count_ones() as usize;
            earlier[usize::from(digit)] |= 1 << cell;
        }
        clashes
    }

    /// Nine cells that hold all nine digits between them hold each once.
    pub(crate) fn is_finished_grid(&self) -> bool {
        // A triad's three sets of digits lie side by side in one word, so that each OR serves three columns.
        let triad =
            |at: usize| (0..3).fold(0, |sets, place| sets | BIT[usize::from(self.0[at + place])] << (16 * place));
        let merged = |sets: u64| (sets | sets >> 16 | sets >> 32) as u16;
        let mut in_every_unit = EVERY_DIGIT;
        let mut stacks = [0; 3];
        for band in 0..3 {
            let mut boxes = [0; 3];
            for row in 3 * band..3 * band + 3 {
                let triads = [triad(9 * row), triad(9 * row + 3), triad(9 * row + 6)];
                in_every_unit &= merged(triads[0] | triads[1] | triads[2]);
                boxes = [boxes[0] | triads[0], boxes[1] | triads[1], boxes[2] | triads[2]];
            }
            for (stack, sets) in stacks.iter_mut().zip(boxes) {
                in_every_unit &= merged(sets);
                *stack |= sets;
            }
        }
        let columns = stacks[0] & stacks[1] & stacks[2];
        in_every_unit & (columns & columns >> 16 & columns >> 32) as u16 == EVERY_DIGIT
    }

    #[cold]
    fn first_flaw(&self) -> Option<Kind> {
        if let Some(cell) = self.0.iter().position(|&digit| digit == 0) {
            return Some(Kind::Blank { cell, blanks: 81 - self.clues() });
        }
        let cell = |house: &str, index: usize, place: usize| match house {
            "row" => 9 * index + place,
            "column" => 9 * place + index,
            _ => 27 * (index / 3) + 3 * (index % 3) + 9 * (place / 3) + place % 3,
        };
        ["row", "column", "box"].into_iter().find_map(|house| {
            (0..9).find_map(|index| {
                let digits: [u8; 9] = std::array::from_fn(|place| self.0[cell(house, index, place)]);
                digits.iter().find_map(|&digit| {
                    let times = digits.iter().filter(|&&other| other == digit).count();
                    (times > 1).then_some(Kind::Repeat { house, index, digit, times })
                })
            })
        })
    }
}

/// The first thing that [`Board::verify`] or [`Rules::verify`](crate::Rules::verify) found wrong. It is shown as, say, `row 1 has two 4s`.
///
/// ```
/// let flaw = sudoku_batch::Board::EMPTY.verify().unwrap_err();
/// assert_eq!(flaw.to_string(), "81 cells are blank, the first in row 1, column 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    side: usize,
    kind: Kind,
}

impl Flaw {
    pub(crate) fn new(side: usize, kind: Kind) -> Self {
        Self { side, kind }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Blank { cell: usize, blanks: usize },
    Repeat { house: &'static str, index: usize, digit: u8, times: usize },
    Pair { cells: (usize, usize), digit: u8, piece: &'static str },
    ChangedGiven { cell: usize, digit: u8, given: u8 },
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |cell: usize| format!("row {}, column {}", cell / self.side + 1, cell % self.side + 1);
        match self.kind {
            Kind::Blank { cell, blanks: 1 } => write!(f, "{} is blank", place(cell)),
            Kind::Blank { cell, blanks } => write!(f, "{blanks} cells are blank, the first in {}", place(cell)),
            Kind::Repeat { house, index, digit, times } => {
                match ["two", "three", "four", "five", "six", "seven", "eight", "nine"].get(times - 2) {
                    Some(times) => write!(f, "{house} {} has {times} {digit}s", index + 1),
                    None => write!(f, "{house} {} has {digit} in {times} cells", index + 1),
                }
            }
            Kind::Pair { cells: (a, b), digit, piece } => {
                write!(f, "{} and {} are both {digit}, and a {piece}'s move apart", place(a), place(b))
            }
            Kind::ChangedGiven { cell, digit, given } => {
                write!(f, "{} is {digit}, but the puzzle gives {given}", place(cell))
            }
        }
    }
}

impl std::error::Error for Flaw {}
