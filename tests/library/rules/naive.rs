//! A slow reference for every side and rule. It reads the rules' words by itself, and shares nothing with the product.

use sudoku_batch::Rules;

pub const JIGSAW_6: &str = "jigsaw=111222113222133344555344553644566666";
pub const JIGSAW_9: &str = "jigsaw=111222333111122633412222633414455633444555669744578669755578969777778969888888999";

/// Every side, every rule, and some of them together.
pub fn variants() -> Vec<Naive> {
    let others = [
        (4, "diagonal"),
        (4, "windoku"),
        (4, "anti-knight"),
        (6, "box=3x2"),
        (6, "diagonal"),
        (6, "anti-king"),
        (6, JIGSAW_6),
        (8, "anti-knight+box=4x2"),
        (9, "diagonal"),
        (9, "windoku"),
        (9, "anti-knight"),
        (9, "diagonal+windoku"),
        (9, "diagonal+anti-king"),
        (9, JIGSAW_9),
        (10, "diagonal"),
        (12, "box=2x6"),
        (16, "diagonal+windoku"),
        (25, "anti-king"),
    ];
    let classic = Rules::SIDES.map(|side| (side, "classic"));
    classic.into_iter().chain(others).map(|(side, words)| Naive::new(side, words)).collect()
}

pub struct Naive {
    pub name: String,
    pub side: usize,
    pub rules: Rules,
    houses: Vec<Vec<usize>>,
    /// For each cell, those that must differ from it.
    peers: Vec<Vec<usize>>,
}

impl Naive {
    pub fn new(side: usize, words: &str) -> Self {
        let has = |word: &str| words.split('+').any(|other| other == word);
        let value = |name: &str| words.split('+').find_map(|word| word.strip_prefix(name));
        let default_height = [(4, 2), (6, 2), (8, 2), (9, 3), (10, 2), (12, 3), (16, 4), (25, 5)];
        let height = match value("box=") {
            Some(shape) => shape.split('x').next().unwrap().parse().unwrap(),
            None => default_height.iter().find(|it| it.0 == side).unwrap().1,
        };
        let rectangle = |top: usize, left: usize, rows: usize, columns: usize| -> Vec<usize> {
            (top..top + rows).flat_map(|row| (left..left + columns).map(move |column| row * side + column)).collect()
        };
        let (mut houses, width) = (Vec::new(), side / height);
        for i in 0..side {
            houses.extend([rectangle(i, 0, 1, side), rectangle(0, i, side, 1)]);
            houses.push(match value("jigsaw=") {
                Some(labels) => (0..side * side).filter(|&cell| labels.as_bytes()[cell] == b'1' + i as u8).collect(),
                None => rectangle(i / height * height, i % height * width, height, width),
            });
        }
        if has("diagonal") {
            houses.push((0..side).map(|i| i * side + i).collect());
            houses.push((0..side).map(|i| i * side + side - 1 - i).collect());
        }
        let starts = || (1..side - 1).step_by(side.isqrt() + 1).filter(|_| has("windoku"));
        houses.extend(starts().flat_map(|top| starts().map(move |left| rectangle(top, left, height, height))));
        let mut peers = vec![Vec::new(); side * side];
        for (a, peers) in peers.iter_mut().enumerate() {
            peers.extend(houses.iter().filter(|house| house.contains(&a)).flatten().filter(|&&b| b != a));
            peers.extend((0..side * side).filter(|&b| {
                match ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side)) {
                    (1, 1) => has("anti-king"),
                    (1, 2) | (2, 1) => has("anti-knight"),
                    _ => false,
                }
            }));
            peers.sort_unstable();
            peers.dedup();
        }
        Self { name: format!("{side} {words}"), side, rules: Rules::parse(words, side).unwrap(), houses, peers }
    }

    pub fn area(&self) -> usize {
        self.side * self.side
    }

    /// The pairs of cells that hold the same digit and must not.
    pub fn clashes(&self, board: &[u8]) -> usize {
        let of_cell = |cell: usize| self.peers[cell].iter().filter(|&&peer| board[peer] == board[cell]).count();
        (0..board.len()).filter(|&cell| board[cell] != 0).map(of_cell).sum::<usize>() / 2
    }

    pub fn is_solution(&self, puzzle: &[u8], board: &[u8]) -> bool {
        let is_kept = |(&given, &digit): (&u8, &u8)| digit != 0 && (given == 0 || given == digit);
        puzzle.iter().zip(board).all(is_kept) && self.clashes(board) == 0
    }

    /// Bit `d` is set if no peer of `cell` holds `d`.
    fn allowed(&self, board: &[u8], cell: usize) -> u32 {
        self.peers[cell].iter().fold((2 << self.side) - 2, |allowed, &peer| allowed & !(1 << board[peer]))
    }

    /// Up to `limit` solutions, by trying digits in the cell that has the fewest.
    pub fn solutions(&self, puzzle: &[u8], limit: usize) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        if self.clashes(puzzle) == 0 {
            self.search(&mut puzzle.to_vec(), limit, &mut found);
        }
        found
    }

    fn search(&self, board: &mut [u8], limit: usize, found: &mut Vec<Vec<u8>>) {
        let mut best: Option<(usize, u32)> = None;
        for cell in (0..board.len()).filter(|&cell| board[cell] == 0) {
            let digits = self.allowed(board, cell);
            if best.is_none_or(|(_, fewest)| digits.count_ones() < fewest.count_ones()) {
                best = Some((cell, digits));
            }
            if digits.count_ones() < 2 {
                break;
            }
        }
        let Some((cell, digits)) = best else { return found.push(board.to_vec()) };
        for digit in (1..=self.side as u8).filter(|digit| digits >> digit & 1 == 1) {
            if found.len() < limit {
                board[cell] = digit;
                self.search(board, limit, found);
            }
        }
        board[cell] = 0;
    }

    /// Whether a puzzle `is_good`, and would not be without any one of its clues.
    pub fn is_minimal(&self, puzzle: &[u8], is_good: impl Fn(&[u8]) -> bool) -> bool {
        let without = |cell: usize| [&puzzle[..cell], &[0], &puzzle[cell + 1..]].concat();
        is_good(puzzle) && (0..self.area()).all(|cell| puzzle[cell] == 0 || !is_good(&without(cell)))
    }

    /// Whether naked and hidden singles fill the board.
    pub fn singles_solve(&self, puzzle: &[u8]) -> bool {
        let mut board = puzzle.to_vec();
        loop {
            let left = |cell: usize| if board[cell] == 0 { self.allowed(&board, cell) } else { 0 };
            let left: Vec<u32> = (0..board.len()).map(left).collect();
            let naked = (0..board.len()).filter(|&cell| left[cell].count_ones() == 1);
            let mut singles: Vec<_> = naked.map(|cell| (cell, left[cell].trailing_zeros() as u8)).collect();
            for (house, digit) in self.houses.iter().flat_map(|house| (1..=self.side as u8).map(move |it| (house, it)))
            {
                let mut places = house.iter().filter(|&&cell| left[cell] >> digit & 1 == 1);
                if let (Some(&cell), None) = (places.next(), places.next()) {
                    singles.push((cell, digit));
                }
            }
            if singles.is_empty() {
                return !board.contains(&0);
            }
            singles.into_iter().for_each(|(cell, digit)| board[cell] = digit);
        }
    }
}
