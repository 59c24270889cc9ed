//! Locked candidates, naked and hidden pairs and X-Wings, in the lanes of the trials.

use super::lanes::{Group, Lanes, Layout};
use crate::simd::Word;

/// The places where a set may lie. They name candidates by number, and the one that is never alive fills the gaps.
pub(super) struct Sets {
    /// For a digit where a line crosses a box: its candidates in the rest of the line, and in the rest of the box.
    crossings: Vec<[[u16; 6]; 2]>,
    /// The open rows of tables whose rows and columns are all units: for each house its cells by its digits, and the
    /// reverse, and for each digit its rows by its columns.
    tables: Vec<Table>,
}

struct Table {
    rows: usize,
    columns: usize,
    members: [[u16; 9]; 9],
}

impl Table {
    /// Leaves out the rows and columns that have no candidate.
    fn new(none: u16, member: impl Fn(usize, usize) -> u16) -> Self {
        let whole: [[u16; 9]; 9] = std::array::from_fn(|row| std::array::from_fn(|column| member(row, column)));
        let mut table = Self { rows: 0, columns: 0, members: [[none; 9]; 9] };
        let mut open_columns = [0; 9];
        for column in 0..9 {
            open_columns[table.columns] = column;
            table.columns += usize::from(whole.iter().fold(false, |any, row| any | (row[column] != none)));
        }
        for row in whole.iter().filter(|&&row| row != [none; 9]) {
            table.members[table.rows] = open_columns.map(|column| row[column]);
            table.rows += 1;
        }
        table
    }
}

impl Sets {
    pub(super) fn new(layout: &Layout) -> Self {
        let none = layout.candidates.len() as u16;
        let mut numbers = [[none; 81]; 9];
        (0..).zip(&layout.candidates).for_each(|(number, &it)| numbers.as_flattened_mut()[usize::from(it)] = number);
        let (mut crossings, mut tables) = (Vec::with_capacity(256), Vec::with_capacity(36));
        for (numbers, [along, across]) in numbers.iter().flat_map(|it| [(it, [1, 9]), (it, [9, 1])]) {
            let at = |line: usize, place: usize| numbers[line * across + place * along];
            for (line, third) in (0..27).map(|crossing| (crossing / 3, crossing % 3 * 3)) {
                // A lone candidate that is locked would be a single.
                if (third..third + 3).filter(|&place| at(line, place) != none).count() >= 2 {
                    let in_line = std::array::from_fn(|n| at(line, (third + 3 + n) % 9));
                    let in_box = std::array::from_fn(|n| at(line / 3 * 3 + (line + 1 + n / 3) % 3, third + n % 3));
                    crossings.push([in_line, in_box]);
                }
            }
        }
        for n in 0..9 {
            tables.push(Table::new(none, |place, digit| numbers[digit][9 * n + place]));
            tables.push(Table::new(none, |place, digit| numbers[digit][9 * place + n]));
            let corner = n / 3 * 27 + n % 3 * 3;
            tables.push(Table::new(none, |place, digit| numbers[digit][corner + place / 3 * 9 + place % 3]));
            tables.push(Table::new(none, |row, column| numbers[n][9 * row + column]));
        }
        // Among fewer than four, a pair leaves a single.
        tables.retain(|table| table.rows >= 4);
        Self { crossings, tables }
    }

    /// Uses the locked candidates, and then the pairs. False if that strikes out nothing.
    pub(super) fn apply<W: Word>(&self, lanes: &mut Lanes<W>) -> bool {
        W::enter(
            lanes,
            #[inline(always)]
            |lanes| {
                for group in &mut lanes.groups {
                    for crossing in &self.crossings {
                        locked(crossing, group);
                    }
                    for table in &self.tables {
                        pairs(table, group);
                    }
                }
            },
        );
        lanes.groups.iter().any(|group| group.has_changed)
    }
}

#[inline(always)]
fn locked<W: Word>(sides: &[[u16; 6]; 2], group: &mut Group<W>) {
    let mut any_alive = [W::ZERO; 2];
    for (any_alive, side) in any_alive.iter_mut().zip(sides) {
        for &member in side {
            *any_alive |= group.nodes[usize::from(member)].alive;
        }
    }
    let is_locked = (any_alive[0] ^ any_alive[1]) & !group.failed;
    if is_locked.any() {
        group.has_changed = true;
        for &member in sides.as_flattened() {
            group.nodes[usize::from(member)].alive &= !is_locked;
        }
    }
}

/// Where two rows of a table have only the same two columns left, those columns keep only these rows, and the reverse.
#[inline(always)]
fn pairs<W: Word>(table: &Table, group: &mut Group<W>) {
    let size = table.rows.min(9);
    let (mut alive, mut tallies) = ([[W::ZERO; 9]; 9], [[[W::ZERO; 3]; 9]; 2]);
    for (row, alive) in alive[..size].iter_mut().enumerate() {
        for (column, alive) in alive[..size].iter_mut().enumerate() {
            let lanes = group.nodes[usize::from(table.members[row][column])].alive & !group.failed;
            *alive = lanes;
            for (side, line) in [(0, row), (1, column)] {
                let [one, two, three] = tallies[side][line];
                tallies[side][line] = [one | lanes, two | one & lanes, three | two & lanes];
            }
        }
    }
    for side in 0..2 {
        let at = |line: usize, place: usize| if side == 0 { (line, place) } else { (place, line) };
        let (lines, crossing) = (&tallies[side], &tallies[1 - side]);
        for (one, other) in (1..size).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let mut is_pair = lines[one][1] & lines[other][1] & !(lines[one][2] | lines[other][2]);
            if !is_pair.any() {
                continue;
            }
            let mut has_victims = W::ZERO;
            for (place, tally) in crossing[..size].iter().enumerate() {
                let ((a, b), (c, d)) = (at(one, place), at(other, place));
                is_pair &= !(alive[a][b] ^ alive[c][d]);
                has_victims |= alive[a][b] & tally[2];
            }
            if !(is_pair & has_victims).any() {
                continue;
            }
            group.has_changed = true;
            for line in (0..size).filter(|&line| line != one && line != other) {
                for place in 0..size {
                    let ((a, b), (row, column)) = (at(one, place), at(line, place));
                    group.nodes[usize::from(table.members[row][column])].alive &= !(is_pair & alive[a][b]);
                }
            }
        }
    }
}
