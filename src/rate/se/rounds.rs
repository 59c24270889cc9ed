//! The rounds of techniques that rate one puzzle.
//!
//! A *candidate* is `cell * 9 + digit`. A *unit* is a set of nine candidates of which exactly one is true: a cell,
//! or a digit in a house. The board is just the 324 units, each a mask of the members still possible.

use super::rating::SeRating;
use super::technique::Technique;
use crate::cancel::{Cancel, Cancelled};
use std::ops::Range;

// ---------------------------------------------------------------------------------------------------- geometry

/// Houses 0-8 are boxes, 9-17 rows and 18-26 columns. Gives the house's `i`th cell.
const fn house_cell(house: usize, i: usize) -> usize {
    match house / 9 {
        0 => (house / 3 * 3 + i / 3) * 9 + house % 3 * 3 + i % 3,
        1 => (house - 9) * 9 + i,
        _ => i * 9 + house - 18,
    }
}

/// Units 0-80 are the cells; these are the rest.
const fn unit(house: usize, digit: usize) -> usize {
    81 + house * 9 + digit
}

struct Geometry {
    /// The candidates of each unit.
    members: [[u16; 9]; 324],
    /// Each candidate's cell, box, row and column unit, with its bit in that unit's mask.
    units: [[(u16, u16); 4]; 729],
    house_cells: [u128; 27],
    cell_houses: [u32; 81],
    peers: [u128; 81],
    touches: [u64; 729],
    /// Nine parallel units: the cells of a house, the digits of a house, or one digit's rows or columns.
    sheets: [[u16; 9]; 72],
}

const NAKED: u128 = (1 << 27) - 1;
const HIDDEN: u128 = NAKED << 27;
const FISH: u128 = ((1 << 18) - 1) << 54;

static G: Geometry = {
    let mut g = Geometry {
        members: [[0; 9]; 324],
        units: [[(0, 0); 4]; 729],
        house_cells: [0; 27],
        cell_houses: [0; 81],
        peers: [0; 81],
        touches: [0; 729],
        sheets: [[0; 9]; 72],
    };
    let mut n = 0;
    while n < 27 * 81 {
        let (house, i, digit) = (n / 81, n / 9 % 9, n % 9);
        let cell = house_cell(house, i);
        let cand = cell * 9 + digit;
        g.members[cell][digit] = cand as u16;
        g.members[unit(house, digit)][i] = cand as u16;
        g.units[cand][0] = (cell as u16, 1 << digit);
        g.units[cand][1 + house / 9] = (unit(house, digit) as u16, 1 << i);
        g.house_cells[house] |= 1 << cell;
        g.cell_houses[cell] |= 1 << house;
        g.touches[cand] |= 1 << house | 1 << (27 + digit);
        if i != digit {
            g.peers[cell] |= 1 << house_cell(house, digit);
        }
        g.sheets[house][i] = cell as u16;
        g.sheets[27 + house][digit] = unit(house, digit) as u16;
        if house >= 9 {
            g.sheets[54 + (house / 9 - 1) * 9 + digit][house % 9] = unit(house, digit) as u16;
        }
        n += 1;
    }
    g
};

/// The indices of a word's set bits.
fn bits(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let i = word.trailing_zeros();
            word &= word - 1;
            i as usize
        })
    })
}

fn cells(set: u128) -> impl Iterator<Item = usize> {
    bits(set as u64).chain(bits((set >> 64) as u64).map(|i| i + 64))
}

fn members(unit: usize, mask: u16) -> impl Iterator<Item = usize> {
    bits(mask).map(move |i| G.members[unit][i] as usize)
}

/// Which of 81 masks pass a test. The multiplication gathers eight bytes into eight bits.
#[inline(always)]
fn flags(masks: &[u16], test: impl Fn(u16) -> bool) -> u128 {
    let mut bytes = [0u8; 88];
    bytes.iter_mut().zip(&masks[..81]).for_each(|(byte, &m)| *byte = test(m) as u8);
    let gather = |eight: &[u8]| u64::from_le_bytes(eight.try_into().unwrap()).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.chunks(8).rev().fold(0, |set, eight| set << 8 | gather(eight) as u128)
}

fn first(mask: u16) -> usize {
    mask.trailing_zeros() as usize
}

fn count(mask: u16) -> usize {
    mask.count_ones() as usize
}

// ------------------------------------------------------------------------------------------------------- board

type Masks = [u16; 324];

#[derive(Clone)]
struct Board {
    /// A settled unit's mask is zero.
    mask: Masks,
    /// For cells, boxes, rows and columns: the units that have shrunk to one member and wait to be placed.
    lone: [u128; 4],
    open: u128,
    /// The houses (bits 0-26) and digits (bits 27-35) that have lost a candidate since this was last cleared.
    touched: u64,
}

impl Board {
    fn new(line: &[u8]) -> Option<Board> {
        let mut board = Board { mask: [0; 324], lone: [0; 4], open: 0, touched: !0 };
        let mut used = [0u16; 27];
        for (cell, &ch) in line.iter().enumerate() {
            if !(1..=9).contains(&ch) {
                board.open |= 1 << cell;
                continue;
            }
            for house in bits(G.cell_houses[cell]) {
                if used[house] >> (ch - 1) & 1 != 0 {
                    return None;
                }
                used[house] |= 1 << (ch - 1);
            }
        }
        for cell in cells(board.open) {
            let free = bits(G.cell_houses[cell]).fold(511, |free, house| free & !used[house]);
            board.mask[cell] = free;
            for &(u, bit) in &G.units[cell * 9][1..] {
                for (digit, mask) in board.mask[u as usize..][..9].iter_mut().enumerate() {
                    *mask |= (free >> digit & 1) * bit;
                }
            }
        }
        for (kind, masks) in board.mask.chunks(81).enumerate() {
            board.lone[kind] = flags(masks, u16::is_power_of_two);
        }
        (board.open.count_ones() <= 64).then_some(board)
    }

    fn has(&self, cand: usize) -> bool {
        let (cell, bit) = G.units[cand][0];
        self.mask[cell as usize] & bit != 0
    }

    fn remove(&mut self, cand: usize) {
        self.touched |= G.touches[cand];
        for (kind, &(u, bit)) in G.units[cand].iter().enumerate() {
            let mask = &mut self.mask[u as usize];
            *mask &= !bit;
            self.lone[kind] |= (mask.is_power_of_two() as u128) << (u as usize - 81 * kind);
        }
    }

    fn place(&mut self, cand: usize) {
        if !self.has(cand) {
            return;
        }
        self.open &= !(1 << (cand / 9));
        let mut rivals = [0; 4];
        for (kind, &(u, bit)) in G.units[cand].iter().enumerate() {
            rivals[kind] = std::mem::take(&mut self.mask[u as usize]) & !bit;
        }
        for (kind, &(u, _)) in G.units[cand].iter().enumerate() {
            members(u as usize, rivals[kind]).for_each(|rival| self.remove(rival));
        }
    }

    /// Places singles of the given kinds until none is left.
    fn singles(&mut self, kinds: Range<usize>) {
        while let Some(kind) = kinds.clone().find(|&kind| self.lone[kind] != 0) {
            for u in cells(std::mem::take(&mut self.lone[kind])).map(|i| i + 81 * kind) {
                if self.mask[u] != 0 {
                    self.place(G.members[u][first(self.mask[u])] as usize);
                }
            }
        }
    }

    fn candidates(&self) -> impl Iterator<Item = usize> + '_ {
        cells(self.open).flat_map(|cell| members(cell, self.mask[cell]))
    }

    /// The open cells with `size` candidates.
    fn sized(&self, size: usize) -> u128 {
        flags(&self.mask[..81], |m| count(m) == size)
    }

    /// The cells where `digit` is possible.
    fn places(&self, digit: usize) -> u128 {
        (0..9).fold(0, |set, row| set | (self.mask[unit(9 + row, digit)] as u128) << (9 * row))
    }

    /// Counts solutions by plain backtracking, as far as two. `truth` gets the last, as a digit mask for each cell.
    fn solve(mut self, mut path: [u16; 81], truth: &mut [u16; 81], found: &mut u32) {
        while let Some(kind) = (0..4).find(|&kind| self.lone[kind] != 0) {
            for u in cells(std::mem::take(&mut self.lone[kind])).map(|i| i + 81 * kind) {
                if self.mask[u] != 0 {
                    let cand = G.members[u][first(self.mask[u])] as usize;
                    path[cand / 9] = 1 << (cand % 9);
                    self.place(cand);
                }
            }
        }
        let Some(cell) = cells(self.open).min_by_key(|&cell| count(self.mask[cell])) else {
            (*truth, *found) = (path, *found + 1);
            return;
        };
        for digit in bits(self.mask[cell]) {
            if *found < 2 {
                let mut next = self.clone();
                next.place(cell * 9 + digit);
                path[cell] = 1 << digit;
                next.solve(path, truth, found);
            }
        }
    }
}

/// What one family of techniques found. Everything priced at `bound()` or less is then applied at once.
struct Finds {
    ceiling: u32,
    cheapest: u32,
    cycles: Vec<u32>,
    /// Value, candidate, and whether to place it or to remove it.
    list: Vec<(u32, usize, bool)>,
}

/// A value above every technique's.
const NONE: u32 = 200;

impl Finds {
    fn bound(&self) -> u32 {
        self.ceiling.max(self.cheapest)
    }

    fn add(&mut self, value: u32, cand: usize, place: bool) {
        if value <= self.bound() {
            self.cheapest = self.cheapest.min(value);
            self.list.push((value, cand, place));
        }
    }

    fn remove(&mut self, value: u32, unit: usize, mask: u16) {
        members(unit, mask).for_each(|cand| self.add(value, cand, false));
    }

    fn remove_digit(&mut self, value: u32, digit: usize, set: u128) {
        cells(set).for_each(|cell| self.add(value, cell * 9 + digit, false));
    }
}

// ---------------------------------------------------------------------------------------------------- patterns

/// Where a box meets a line: the two houses, and the shared cells as a mask of each.
fn crossing(line: usize, third: usize) -> [(usize, u16); 2] {
    let i = line % 9;
    let in_box = if line < 18 { (i / 3 * 3 + third, 7 << (i % 3 * 3)) } else { (third * 3 + i / 3, 0o111 << (i % 3)) };
    [in_box, (line, 7 << (3 * third))]
}

/// Calls `found(line, third, digit)` wherever a digit of the box (`side` 0) or of the line (`side` 1) is confined
/// to their crossing, and the other house has the digit elsewhere too.
fn locked(mask: &Masks, side: usize, mut found: impl FnMut(usize, usize, usize)) {
    for line in 9..27 {
        for third in 0..3 {
            let pair = crossing(line, third);
            let ((base, inside), (cover, shared)) = (pair[side], pair[1 - side]);
            let (base, cover) = (&mask[unit(base, 0)..][..9], &mask[unit(cover, 0)..][..9]);
            let hit = |d: usize| (base[d] != 0) & (base[d] & !inside == 0) & (cover[d] & !shared != 0);
            if (0..9).fold(false, |any, d| any | hit(d)) {
                (0..9).filter(|&d| hit(d)).for_each(|d| found(line, third, d));
            }
        }
    }
}

fn pointing_or_claiming(b: &Board, side: usize, value: u32, finds: &mut Finds) {
    locked(&b.mask, side, |line, third, digit| {
        let (cover, shared) = crossing(line, third)[1 - side];
        finds.remove(value, unit(cover, digit), b.mask[unit(cover, digit)] & !shared);
    });
}

/// Locked candidates that would leave a hidden single in a house of the same kind. Only the single is placed.
fn direct_locked(b: &Board, side: usize, value: u32, finds: &mut Finds) {
    locked(&b.mask, side, |line, third, digit| {
        for step in 1..3 {
            let (house, inside) = match side {
                0 => crossing(line, (third + step) % 3)[0],
                _ => crossing(line / 3 * 3 + (line + step) % 3, third)[1],
            };
            let u = unit(house, digit);
            if count(b.mask[u] & !inside) == 1 {
                finds.add(value, G.members[u][first(b.mask[u] & !inside)] as usize, true);
            }
        }
    });
}

/// Calls `found(chosen, union)` for each way to add `more` of the `free` rows while the union has at most `size` bits.
fn choose(rows: &[u16; 9], free: u16, more: usize, size: usize, so_far: (u16, u16), found: &mut impl FnMut(u16, u16)) {
    if more == 0 {
        return found(so_far.0, so_far.1);
    }
    for i in bits(free) {
        let (union, rest) = (so_far.1 | rows[i], free & !1 << i);
        if count(union) <= size && count(rest) + 1 >= more {
            choose(rows, rest, more - 1, size, (so_far.0 | 1 << i, union), found);
        }
    }
}

fn rows_where(rows: &[u16; 9], test: impl Fn(u16) -> bool) -> u16 {
    rows.iter().rev().fold(0, |set, &m| set << 1 | test(m) as u16)
}

/// Naked sets, hidden sets and fish are one pattern: `size` units of a sheet whose masks cover `size` bits.
/// Calls `found(sheet, chosen, union, other unit)` for each other unit of the sheet that has some of those bits.
/// Sheets with fewer than `least` open units are passed over.
fn sets(mask: &Masks, sheets: u128, size: usize, least: usize, mut found: impl FnMut(usize, u16, u16, usize)) {
    for s in cells(sheets) {
        let (mut rows, mut open, mut free) = ([0; 9], 0, 0);
        for (i, &u) in G.sheets[s].iter().enumerate() {
            rows[i] = mask[u as usize];
            open += (count(rows[i]) >= 2) as usize;
            free |= ((2..=size).contains(&count(rows[i])) as u16) << i;
        }
        if open >= least && count(free) >= size {
            choose(&rows, free, size, size, (0, 0), &mut |chosen, union| {
                for i in bits(rows_where(&rows, |m| m & union != 0) & !chosen) {
                    found(s, chosen, union, G.sheets[s][i] as usize);
                }
            });
        }
    }
}

fn subset(b: &Board, sheets: u128, size: usize, value: u32, finds: &mut Finds) {
    // In a smaller sheet, the units left out make a cheaper pattern that removes the same.
    let least = 2 * size + (sheets & HIDDEN != 0) as usize;
    sets(&b.mask, sheets, size, least, |_, _, union, u| finds.remove(value, u, b.mask[u] & union));
}

/// A hidden set that would leave a hidden single in the same house. Only the single is placed.
fn direct_hidden(b: &Board, sheets: u128, size: usize, value: u32, finds: &mut Finds) {
    sets(&b.mask, sheets, size, size + 1, |_, _, union, u| {
        if count(b.mask[u] & !union) == 1 {
            finds.add(value, G.members[u][first(b.mask[u] & !union)] as usize, true);
        }
    });
}

/// XY-Wings have a pivot of two candidates, XYZ-Wings of three.
fn wing(b: &Board, pivot_size: usize, value: u32, finds: &mut Finds) {
    let places: [u128; 9] = std::array::from_fn(|digit| b.places(digit));
    let pairs = b.sized(2);
    for pivot in cells(b.sized(pivot_size)) {
        let p = b.mask[pivot];
        // A pincer lacks exactly one of the pivot's digits.
        let (once, twice) = bits(p).fold((0, 0), |(once, twice), d| (once | !places[d], twice | once & !places[d]));
        let near = pairs & G.peers[pivot] & once & !twice;
        for x in cells(near) {
            for y in cells(near & !1 << x) {
                let (mx, my) = (b.mask[x], b.mask[y]);
                if count(mx & my) == 1 && p == if pivot_size == 2 { mx ^ my } else { mx | my } {
                    let seen = G.peers[x] & G.peers[y] & if pivot_size == 2 { !0 } else { G.peers[pivot] };
                    finds.remove_digit(value, first(mx & my), seen & places[first(mx & my)]);
                }
            }
        }
    }
}

fn seen_by_all(set: u128) -> u128 {
    cells(set).fold(!0, |seen, cell| seen & G.peers[cell])
}

fn shared_houses(set: u128) -> impl Iterator<Item = usize> {
    bits(cells(set).fold(!0, |shared, cell| shared & G.cell_houses[cell]))
}

/// Orders unique loops by value, then by type.
fn ranked(value: u32, kind: u32) -> u32 {
    10 * value + kind
}

/// The search for unique rectangles and loops on one pair of digits.
struct Loops<'a> {
    b: &'a Board,
    pair: u16,
    start: usize,
    /// The cells that may join the loop.
    pool: u128,
}

impl Loops<'_> {
    /// `houses` are those of the path's cells of each colour, the colour of `last` first. `roof` is the cells
    /// with more candidates than the pair, and `extra` those candidates.
    fn extend(&self, last: usize, path: u128, houses: [u32; 2], roof: u128, extra: u16, finds: &mut Finds) {
        if houses[0] == houses[1] {
            if G.peers[last] >> self.start & 1 != 0 {
                self.conclude(path.count_ones(), roof, extra, finds);
            }
            return;
        }
        for next in cells(self.pool & G.peers[last] & !path).filter(|&c| G.cell_houses[c] & houses[1] == 0) {
            let more = self.b.mask[next] & !self.pair;
            let (roof, extra) = (roof | ((more != 0) as u128) << next, extra | more);
            if roof.count_ones() <= 2 || count(extra) == 1 {
                self.extend(next, path | 1 << next, [houses[1] | G.cell_houses[next], houses[0]], roof, extra, finds);
            }
        }
    }

    fn conclude(&self, length: u32, roof: u128, extra: u16, finds: &mut Finds) {
        let (b, pair) = (self.b, self.pair);
        let value = if length >= 10 { 50 } else { 43 + length / 2 };
        if roof.count_ones() == 1 {
            return finds.remove(ranked(value, 1), roof.trailing_zeros() as usize, pair);
        }
        if count(extra) == 1 {
            finds.remove_digit(ranked(value, 2), first(extra), seen_by_all(roof) & b.places(first(extra)));
        }
        if roof.count_ones() != 2 {
            return;
        }
        for house in shared_houses(roof) {
            for digit in bits(pair).filter(|&digit| count(b.mask[unit(house, digit)]) == 2) {
                finds.remove_digit(ranked(value, 4), first(pair & !(1 << digit)), roof);
            }
            if count(extra) >= 2 {
                self.type_3(house, roof, extra, value, finds);
            }
        }
    }

    fn type_3(&self, house: usize, roof: u128, extra: u16, value: u32, finds: &mut Finds) {
        let b = self.b;
        let open = (b.open & G.house_cells[house]).count_ones() as usize;
        let in_roof = rows_where(&G.sheets[house], |cell| roof >> cell & 1 != 0);
        let in_both = cells(roof).fold(extra, |both, cell| both & b.mask[cell]);
        let by_cell = G.sheets[house].map(|u| b.mask[u as usize]);
        let by_digit = G.sheets[27 + house].map(|u| b.mask[u as usize] & !in_roof);
        for size in count(extra)..=open / 2 {
            let others = rows_where(&by_cell, |m| m != 0) & !in_roof;
            choose(&by_cell, others, size - 1, size, (0, 0), &mut |chosen, union| {
                if count(union | extra) == size && count(union | in_both) == size {
                    for i in bits(others & !chosen) {
                        finds.remove(
                            ranked(value + size as u32 - 1, 3),
                            house_cell(house, i),
                            by_cell[i] & (union | extra),
                        );
                    }
                }
            });
            let spots = bits(self.pair).fold(0, |spots, digit| spots | by_digit[digit]);
            if 2 * size < open && count(spots) < size {
                let digits = rows_where(&by_digit, |m| m != 0) & !extra & !self.pair;
                choose(&by_digit, digits, size - 2, size - 1, (self.pair, spots), &mut |chosen, union| {
                    for i in bits(union).filter(|_| count(union) == size - 1) {
                        finds.remove(ranked(value + size as u32 - 2, 3), house_cell(house, i), by_cell[i] & !chosen);
                    }
                });
            }
        }
    }
}

/// One loop can destroy another, so only those of the lowest value and type are applied together.
fn unique_loops(b: &Board, finds: &mut Finds) {
    let mut all = Finds { ceiling: 0, cheapest: u32::MAX, list: vec![], cycles: vec![] };
    let places: [u128; 9] = std::array::from_fn(|digit| b.places(digit));
    let pairs = b.sized(2);
    for start in cells(pairs) {
        let pair = b.mask[start];
        let pool = bits(pair).fold(!(pairs & ((1 << start) - 1)), |pool, digit| pool & places[digit]);
        if bits(G.cell_houses[start]).all(|house| (pool & G.house_cells[house]).count_ones() >= 2) {
            Loops { b, pair, start, pool }.extend(start, 1 << start, [G.cell_houses[start], 0], 0, 0, &mut all);
        }
    }
    for &(rank, cand, _) in all.list.iter().filter(|(rank, ..)| *rank == all.cheapest) {
        finds.add(rank / 10, cand, false);
    }
}

/// Bivalue universal grave: but for some extra candidates, every open unit would have exactly two members.
fn grave(b: &Board, finds: &mut Finds) {
    let mut rest = b.mask;
    let (mut roof, mut extra) = (0u128, 0);
    for u in (81..324).filter(|&u| count(b.mask[u]) > 2) {
        let mut large = members(u, b.mask[u]).filter(|cand| count(b.mask[cand / 9]) > 2);
        match (large.next(), large.next()) {
            (None, _) => return,
            (Some(cand), None) => {
                G.units[cand].iter().for_each(|&(u, bit)| rest[u as usize] &= !bit);
                roof |= 1 << (cand / 9);
                extra |= 1 << (cand % 9);
            }
            _ => {}
        }
    }
    if roof == 0 || (0..324).any(|u| b.mask[u] != 0 && count(rest[u]) != 2) {
        return;
    }
    if roof.count_ones() == 1 {
        let cell = roof.trailing_zeros() as usize;
        return finds.remove(56, cell, rest[cell]); // type 1
    }
    if count(extra) == 1 {
        finds.remove_digit(57, first(extra), seen_by_all(roof) & b.places(first(extra)));
        // type 2
    }
    for house in shared_houses(roof) {
        let common = cells(roof).fold(!extra, |common, cell| common & b.mask[cell]);
        if roof.count_ones() == 2 && count(common) == 1 {
            cells(roof).for_each(|cell| finds.remove(57, cell, rest[cell] & !common));
            // type 4
        }
        let by_cell = G.sheets[house].map(|cell| if roof >> cell & 1 == 0 { b.mask[cell as usize] } else { 0 });
        let others = rows_where(&by_cell, |m| m != 0);
        for size in (2..=6).filter(|_| count(extra) >= 2) {
            choose(&by_cell, others, size - 1, size, (0, 0), &mut |chosen, union| {
                for i in bits(others & !chosen).filter(|_| count(union) == size && extra & !union == 0) {
                    finds.remove(56 + size as u32, house_cell(house, i), by_cell[i] & union);
                    // type 3
                }
            });
        }
    }
}

/// Aligned pair exclusion: a candidate goes if, with it, some other cell has no digit that spares their common
/// two-candidate peers.
fn aligned_pair(b: &Board, finds: &mut Finds) {
    let places: [u128; 9] = std::array::from_fn(|digit| b.places(digit));
    let pairs = b.sized(2);
    for cand in b.candidates() {
        let (cell, digit) = (cand / 9, cand % 9);
        let near = pairs & G.peers[cell] & places[digit];
        if near.count_ones() >= 2 {
            let mut left = places;
            left[digit] &= !G.peers[cell];
            cells(near).for_each(|x| left[first(b.mask[x] & !(1 << digit))] &= !G.peers[x]);
            if left.iter().fold(b.open, |dead, left| dead & !left) != 0 {
                finds.add(62, cand, false);
            }
        }
    }
}

/// Aligned triplet exclusion: the same with two other cells, and common peers of up to three candidates.
fn aligned_triplet(b: &Board, truth: &[u16; 81], finds: &mut Finds) {
    let small = b.sized(2) | b.sized(3);
    let sees = |x: usize, y: usize| G.peers[x] >> y & 1 != 0;
    for y in cells(b.open) {
        for z in cells(b.open & !1 << y) {
            let guards = small & G.peers[y] & G.peers[z];
            if guards.count_ones() < 2 {
                continue;
            }
            let (mut once, mut twice, mut covered) = (0, 0, if sees(y, z) { b.mask[y] & b.mask[z] } else { 0 });
            for guard in cells(guards) {
                covered |= b.mask[guard];
                twice |= once & G.peers[guard];
                once |= G.peers[guard];
            }
            // With a digit that neither the guards nor the victim have, this would be an aligned pair.
            let stray = (b.mask[y] | b.mask[z]) & !covered;
            if count(stray) > 1 {
                continue;
            }
            // For each digit, the cells where it is ruled out by every filling of y and z.
            let mut out: [u128; 9] = [twice & b.open & !(1 << y | 1 << z); 9];
            let mut alive = if stray == 0 { 511 } else { stray };
            'fillings: for (dy, dz) in bits(b.mask[y]).flat_map(|dy| bits(b.mask[z]).map(move |dz| (dy, dz))) {
                if dy == dz && sees(y, z) {
                    continue;
                }
                let mut now = [0; 9];
                now[dy] |= G.peers[y];
                now[dz] |= G.peers[z];
                let (mut any, mut touched) = (0, 1 << dy | 1 << dz);
                for guard in cells(guards) {
                    let left = b.mask[guard] & !(1 << dy | 1 << dz);
                    if left == 0 {
                        any |= G.peers[guard];
                    } else if count(left) == 1 {
                        now[first(left)] |= G.peers[guard];
                        touched |= left;
                    }
                }
                if any == 0 {
                    alive &= touched;
                }
                for digit in bits(alive) {
                    out[digit] &= now[digit] | any;
                    alive &= !(((out[digit] == 0) as u16) << digit);
                }
                if alive == 0 {
                    break 'fillings;
                }
            }
            for digit in bits(alive) {
                for x in cells(out[digit] & b.places(digit)).filter(|&x| truth[x] != 1 << digit) {
                    let trio = 1 << x | 1 << y | 1 << z;
                    if cells(trio & small).any(|cell| G.peers[cell] & trio != 0) {
                        finds.add(75, x * 9 + digit, false);
                    }
                }
            }
        }
    }
}

// ----------------------------------------------------------------------------------------------- static chains

/// The most nodes that a proof may have for a bonus of so many tenths: 6, 8, 10, 14, 18, 26, 34, 50, ...
fn most_nodes(bonus: u32) -> u32 {
    2 + if bonus % 2 == 0 { 4 << (bonus / 2) } else { 6 << (bonus / 2) }
}

fn priced(base: u32, nodes: u32) -> u32 {
    base + (0..).find(|&bonus| nodes <= most_nodes(bonus)).unwrap()
}

/// The most nodes that a proof from this base may have and still be applied.
fn budget(base: u32, finds: &Finds) -> u32 {
    finds.bound().checked_sub(base).map_or(0, |bonus| most_nodes(bonus.min(24)))
}

fn is_true(truth: &[u16; 81], cand: usize) -> bool {
    let (cell, bit) = G.units[cand][0];
    truth[cell as usize] == bit
}

/// Breadth-first implications of 64 assumptions at once, one in each bit of the words.
pub(super) struct Lanes {
    cands: Vec<usize>,
    /// The two members of each unit that has two: cells, then houses.
    links: [Vec<[usize; 2]>; 2],
    /// What the latest step reached for the first time, and what has been reached so far.
    on: [u64; 729],
    off: [u64; 729],
    ever_on: [u64; 729],
    ever_off: [u64; 729],
    /// The first `lit_count` are the candidates whose `on` is not zero.
    lit: [u16; 730],
    lit_count: usize,
    /// For each unit, the lanes where at least one, and at least two, members are newly on. Zero between steps.
    tally: [[u64; 2]; 324],
}

impl Lanes {
    pub(super) fn new() -> Lanes {
        let [on, off, ever_on, ever_off] = [[0; 729]; 4];
        let (cands, links) = Default::default();
        Lanes { cands, links, on, off, ever_on, ever_off, lit: [0; 730], lit_count: 0, tally: [[0; 2]; 324] }
    }

    fn load(&mut self, b: &Board) {
        self.cands.clear();
        b.candidates().for_each(|c| self.cands.push(c));
        self.links.iter_mut().for_each(Vec::clear);
        for kind in 0..4 {
            for u in cells(flags(&b.mask[81 * kind..], |m| count(m) == 2)).map(|i| 81 * kind + i) {
                let (m, all) = (b.mask[u], &G.members[u]);
                self.links[kind.min(1)].push([all[first(m)] as usize, all[first(m & (m - 1))] as usize]);
            }
        }
    }

    /// Lane `i` assumes the opposite of the truth about `starts[i]`.
    fn start(&mut self, starts: &[usize], truth: &[u16; 81]) {
        for &c in &self.cands {
            (self.on[c], self.off[c], self.ever_on[c], self.ever_off[c]) = (0, 0, 0, 0);
        }
        self.lit_count = 0;
        for (lane, &c) in starts.iter().enumerate() {
            if is_true(truth, c) {
                (self.off[c], self.ever_off[c]) = (1 << lane, 1 << lane);
            } else {
                (self.on[c], self.ever_on[c]) = (1 << lane, 1 << lane);
                self.lit[self.lit_count] = c as u16;
                self.lit_count += 1;
            }
        }
    }

    /// From off to on, over the links of cells (0) or houses (1) or both. False if nothing is new.
    fn strong_step(&mut self, links: Range<usize>) -> bool {
        self.lit[..self.lit_count].iter().for_each(|&c| self.on[c as usize] = 0);
        let mut lit = 0;
        for list in &self.links[links] {
            for &[x, y] in list {
                for (from, to) in [(x, y), (y, x)] {
                    let new = self.off[from] & !self.ever_on[to];
                    self.lit[lit] = to as u16;
                    lit += ((new != 0) & (self.on[to] == 0)) as usize;
                    self.on[to] |= new;
                    self.ever_on[to] |= new;
                }
            }
        }
        self.lit_count = lit;
        lit != 0
    }

    /// From on to off, within houses (`FROM` = 1), or within cells too (0). `only_pairs` keeps to two-candidate cells.
    fn weak_step<const FROM: usize>(&mut self, only_pairs: bool) {
        for &c in &self.lit[..self.lit_count] {
            let on = self.on[c as usize];
            for &(u, _) in &G.units[c as usize][FROM..] {
                let [once, twice] = self.tally[u as usize];
                self.tally[u as usize] = [once | on, twice | once & on];
            }
        }
        for &c in if only_pairs { self.links[0].as_flattened() } else { &self.cands } {
            let tallies = G.units[c][FROM..].iter().map(|&(u, _)| self.tally[u as usize]);
            let [once, twice] = tallies.fold([0; 2], |a, b| [a[0] | b[0], a[1] | b[1]]);
            self.off[c] = (twice | once & !self.on[c]) & !self.ever_off[c];
            self.ever_off[c] |= self.off[c];
        }
        for &c in &self.lit[..self.lit_count] {
            G.units[c as usize][FROM..].iter().for_each(|&(u, _)| self.tally[u as usize] = [0; 2]);
        }
    }
}

/// A cycle of `length` two-candidate cells that runs from `p` off to `q` on also removes what sees two of its
/// candidates that are not neighbours, one on and one off.
fn across_cycle(b: &Board, [p, q]: [usize; 2], length: usize, value: u32, finds: &mut Finds) {
    let places: [u128; 9] = std::array::from_fn(|digit| b.places(digit));
    let pairs = b.sized(2);
    let other = |cell: usize, digit: usize| first(b.mask[cell] & !(1 << digit));
    // Working back from `q`: for each step and digit, the cells where that digit is on.
    let mut steps = vec![[0u128; 9]; length];
    steps[0][q % 9] = 1 << (q / 9);
    for (i, digit) in (1..length).flat_map(|i| (0..9).map(move |digit| (i, digit))) {
        for cell in cells(steps[i - 1][digit]) {
            steps[i][other(cell, digit)] |= G.peers[cell] & pairs & places[other(cell, digit)];
        }
    }
    // Forward from `p` along each such cycle: the cell, its off digit, the cells so far, and who sees an off or an on.
    let mut paths = vec![(p / 9, p % 9, 0u128, [0u128; 9], [0u128; 9])];
    while let Some((cell, off, path, mut sees_off, mut sees_on)) = paths.pop() {
        let (on, path) = (other(cell, off), path | 1 << cell);
        let left = length - path.count_ones() as usize;
        if steps[left][on] >> cell & 1 == 0 {
            continue;
        }
        sees_off[off] |= G.peers[cell];
        sees_on[on] |= G.peers[cell];
        if left == 0 {
            (0..9).for_each(|d| finds.remove_digit(value, d, sees_off[d] & sees_on[d] & places[d] & !path));
        } else {
            let next = cells(G.peers[cell] & pairs & places[on] & !path);
            paths.extend(next.map(|next| (next, on, path, sees_off, sees_on)));
        }
    }
}

/// Cycles and forcing chains. One end of every such chain is true, so a lane for each open cell is enough: it
/// assumes the cell's true digit off.
fn chains(b: &Board, truth: &[u16; 81], lanes: &mut Lanes, finds: &mut Finds) {
    lanes.load(b);
    let mut starts = Vec::with_capacity(64);
    starts.extend(cells(b.open).map(|cell| cell * 9 + first(truth[cell])));
    let mut lane_of = [0u64; 324];
    for (lane, &c) in starts.iter().enumerate() {
        G.units[c].iter().for_each(|&(u, _)| lane_of[u as usize] = 1 << lane);
    }
    // Each wrong candidate, with the lanes whose start shares its cell, and those whose start shares a house.
    let mut wrong = Vec::with_capacity(lanes.cands.len());
    for &c in lanes.cands.iter().filter(|&&c| !is_true(truth, c)) {
        let lane = |kind: usize| lane_of[G.units[c][kind].0 as usize];
        wrong.push((c, lane(0), lane(1) | lane(2) | lane(3)));
    }
    // One digit; two-candidate cells only, which count as cycles alone; and everything. The first kind that finds
    // anything within the ceiling is enough, so under a high ceiling the widest goes first.
    let mut kinds = [(1..2, false, 65, 66), (0..1, true, 65, NONE), (0..2, true, 70, 70)];
    if finds.ceiling >= 71 {
        kinds.rotate_right(1);
    }
    for (links, in_cells, cycle_base, chain_base) in kinds {
        if finds.cheapest <= finds.ceiling {
            return;
        }
        lanes.start(&starts, truth);
        let mut nodes = 2;
        while nodes <= budget(cycle_base, finds) && lanes.strong_step(links.clone()) {
            let value = priced(cycle_base, nodes);
            for &(c, _, by_house) in wrong.iter().filter(|_| nodes >= 4) {
                for lane in bits(lanes.on[c] & by_house) {
                    let seen = G.peers[c / 9] & G.peers[starts[lane] / 9];
                    finds.cycles.push(value);
                    finds.remove_digit(value, c % 9, seen & b.places(c % 9));
                    if chain_base == NONE && nodes >= 10 {
                        across_cycle(b, [starts[lane], c], nodes as usize / 2, value, finds);
                    }
                }
            }
            nodes += 2;
            if nodes > budget(cycle_base, finds) {
                break;
            } else if in_cells {
                lanes.weak_step::<0>(chain_base == NONE);
            } else {
                lanes.weak_step::<1>(false);
            }
            if chain_base != NONE && nodes <= budget(chain_base, finds) {
                let value = priced(chain_base, nodes);
                for &(c, by_cell, by_house) in &wrong {
                    if lanes.off[c] & (by_house | if in_cells { by_cell } else { 0 }) != 0 {
                        finds.add(value, c, false);
                    }
                }
            }
        }
    }
}

/// Cell and region forcing chains, run backwards: a false assumption switches off every member of a unit.
fn multiple_chains(b: &Board, truth: &[u16; 81], lanes: &mut Lanes, finds: &mut Finds) {
    lanes.load(b);
    // Explainer overlooks a region whose first cell has two candidates.
    let usable = |u: usize| count(b.mask[G.members[u][first(b.mask[u])] as usize / 9]) > 2;
    let units: Vec<usize> = (0..324).filter(|&u| count(b.mask[u]) > 2 && usable(u)).collect();
    // What each step switched off, from which the length of each branch is read.
    let mut history: Vec<Vec<u64>> = vec![];
    let mut index = [0u16; 729];
    lanes.cands.iter().enumerate().for_each(|(i, &c)| index[c] = i as u16);
    let (right, wrong): (Vec<usize>, Vec<usize>) = lanes.cands.iter().partition(|&&c| is_true(truth, c));
    for starts in wrong.chunks(64).chain([&right[..]]) {
        let place = is_true(truth, starts[0]);
        let nearest = if place { 1 } else { 2 };
        lanes.start(starts, truth);
        if !place {
            lanes.weak_step::<0>(false);
        }
        history.clear();
        loop {
            history.push(lanes.cands.iter().map(|&c| lanes.off[c]).collect());
            if nearest + 2 * history.len() as u32 + 4 > budget(80, finds) || !lanes.strong_step(0..2) {
                break;
            }
            lanes.weak_step::<0>(false);
            for &u in &units {
                let (all, new) =
                    members(u, b.mask[u]).fold((!0, 0), |(a, n), c| (a & lanes.ever_off[c], n | lanes.off[c]));
                for lane in bits(all & new) {
                    let steps =
                        |c: usize| history.iter().take_while(|off| off[index[c] as usize] >> lane & 1 == 0).count();
                    let nodes = members(u, b.mask[u]).map(|c| nearest + 2 * steps(c) as u32).sum();
                    finds.add(priced(80, nodes), starts[lane], place);
                }
            }
        }
    }
}

// ---------------------------------------------------------------------------------------------- dynamic chains

/// A set of facts, one bit for each candidate of the stalled board. Past 384 candidates, bits are shared.
#[derive(Clone, Copy, Default)]
struct Proof([u64; 6]);

impl Proof {
    fn with(mut self, bit: u16) -> Proof {
        self.0[bit as usize / 64 % 6] |= 1 << (bit % 64);
        self
    }

    fn join(self, other: Proof) -> Proof {
        Proof(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    fn facts(self) -> impl Iterator<Item = usize> {
        (0..6).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }

    fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

const FAR: u16 = u16::MAX;

/// What a trial may deduce.
#[derive(Clone, Copy, PartialEq)]
enum Rules {
    /// Singles in houses, so the trial stays on one digit.
    Nishio,
    /// Singles only in units that had two members to begin with. With `true`, any unit may run empty.
    Static(bool),
    /// All singles. Level 1 adds simple patterns, 2 inner chains, 3 inner multiple chains, 4 inner dynamic chains.
    Dynamic(u32),
}

/// Follows one assumption breadth first, and keeps the proof of each fact that follows from it.
struct Trial {
    rules: Rules,
    root: Masks,
    mask: Masks,
    cands: Vec<usize>,
    index: [u16; 729],
    /// The facts, in order of discovery. For each: its sense, the size of its proof, the place in `proofs` of that
    /// proof less the fact itself, and the unit that forced it on.
    facts: Vec<usize>,
    is_on: [bool; 729],
    size: [u16; 729],
    because: [u16; 729],
    via: [u16; 729],
    proofs: Vec<Proof>,
    /// The facts that rest on an inner chain, by index, with that chain's size.
    inner: Vec<(u16, u32)>,
}

/// A contradiction: its size, the facts that it uses, and the unit that ran empty, if one did.
type Clash = (u32, Proof, Option<usize>);

impl Trial {
    fn new(mask: &Masks, rules: Rules) -> Trial {
        let mut cands = Vec::with_capacity(256);
        (0..81).for_each(|cell| cands.extend(members(cell, mask[cell])));
        let mut index = [0; 729];
        cands.iter().enumerate().for_each(|(i, &c)| index[c] = i as u16);
        let (is_on, size, because, via) = ([false; 729], [FAR; 729], [0; 729], [0; 729]);
        let (facts, proofs, inner) = (vec![], vec![], vec![]);
        Trial { rules, root: *mask, mask: *mask, cands, index, facts, is_on, size, because, via, proofs, inner }
    }

    fn proof(&self, c: usize) -> Proof {
        self.proofs[self.because[c] as usize].with(self.index[c])
    }

    /// The joint proof that these members of a unit are off.
    fn premises(&self, u: usize, gone: u16) -> Proof {
        members(u, gone).fold(Proof::default(), |all, c| all.join(self.proof(c)))
    }

    fn inner_size(&self, proof: Proof) -> u32 {
        self.inner.iter().filter(|&&(i, _)| proof.with(i).0 == proof.0).map(|(_, size)| size).sum()
    }

    /// Facts that both sides use count twice, inner chains once.
    fn clash(&self, a: Proof, b: Proof, emptied: Option<usize>) -> Clash {
        (a.len() + b.len() + 1 + self.inner_size(a.join(b)), a.join(b), emptied)
    }

    fn keep(&mut self, proof: Proof) -> u16 {
        self.proofs.push(proof);
        self.proofs.len() as u16 - 1
    }

    fn note(&mut self, c: usize, on: bool, because: u16, size: u32) {
        (self.is_on[c], self.because[c], self.size[c]) = (on, because, size as u16);
        self.facts.push(c);
    }

    fn units(&self, c: usize) -> impl Iterator<Item = (usize, u16)> + use<> {
        G.units[c][(self.rules == Rules::Nishio) as usize..].iter().map(|&(u, bit)| (u as usize, bit))
    }

    /// Notes that the rivals of an on are off.
    fn spread(&mut self, c: usize) -> Result<(), Clash> {
        let (proof, size) = (self.proof(c), self.size[c] as u32 + 1);
        let because = self.keep(proof);
        for (u, bit) in self.units(c) {
            for rival in members(u, self.mask[u] & !bit) {
                if self.size[rival] == FAR {
                    self.note(rival, false, because, size);
                } else if self.is_on[rival] {
                    return Err(self.clash(proof, self.proof(rival), None));
                }
            }
        }
        Ok(())
    }

    /// Takes an off out of its units, and notes the singles that this leaves.
    fn strike(&mut self, c: usize) -> Result<(), Clash> {
        for (u, bit) in self.units(c) {
            self.mask[u] &= !bit;
            let left = self.mask[u];
            if count(left) > 1 {
                continue;
            }
            if let (Rules::Static(multiple), true) = (self.rules, count(self.root[u]) > 2) {
                if multiple && left == 0 {
                    let size = members(u, self.root[u]).map(|c| self.size[c] as u32).sum();
                    return Err((size, self.premises(u, self.root[u]), Some(u)));
                }
                continue;
            }
            for last in members(u, left) {
                if self.is_on[last] {
                    continue;
                }
                let proof = self.premises(u, self.root[u] & !left);
                if self.size[last] != FAR {
                    return Err(self.clash(proof, self.proof(last), Some(u)));
                }
                let because = self.keep(proof);
                self.note(last, true, because, proof.len() + self.inner_size(proof) + 1);
                self.via[last] = u as u16;
            }
        }
        Ok(())
    }

    /// Runs to the first contradiction, or until no fact that is still to come could fit the budget.
    fn run(&mut self, start: usize, on: bool, budget: u32) -> Result<(), Clash> {
        self.facts.drain(..).for_each(|c| (self.is_on[c], self.size[c]) = (false, FAR));
        self.mask = self.root;
        self.inner.clear();
        self.proofs.clear();
        self.proofs.push(Proof::default());
        self.note(start, on, 0, 1);
        if on {
            self.spread(start)?;
        }
        let (mut next, mut small) = (0, 0);
        while next < self.facts.len() || self.unstick() {
            small = small.max(next);
            match self.facts[small..].iter().position(|&c| self.size[c] as u32 <= budget) {
                Some(ahead) => small += ahead,
                None => break,
            }
            let (c, known) = (self.facts[next], self.facts.len());
            next += 1;
            if !self.is_on[c] {
                self.strike(c)?;
                for i in known..self.facts.len() {
                    self.spread(self.facts[i])?;
                }
            }
        }
        Ok(())
    }

    /// When singles run out: all that the first of locked candidates, hidden pairs, naked pairs, X-Wings and inner
    /// chains to remove anything removes.
    fn unstick(&mut self) -> bool {
        let Rules::Dynamic(level @ 1..) = self.rules else { return false };
        // The size of the inner chain, the premises, and what to remove from which unit.
        let mut found: Vec<(u32, Proof, usize, u16)> = vec![];
        for side in 0..2 {
            locked(&self.mask, side, |line, third, digit| {
                let pair = crossing(line, third).map(|(house, inside)| (unit(house, digit), inside));
                let ((base, inside), (cover, shared)) = (pair[side], pair[1 - side]);
                found.push((0, self.premises(base, self.root[base] & !inside), cover, !shared));
            });
        }
        for sheets in [HIDDEN, NAKED, FISH] {
            if found.is_empty() {
                sets(&self.mask, sheets, 2, 4, |s, chosen, union, other| {
                    let bases = bits(chosen).map(|i| G.sheets[s][i] as usize);
                    let proof =
                        bases.fold(Proof::default(), |all, u| all.join(self.premises(u, self.root[u] & !union)));
                    found.push((0, proof, other, union));
                });
            }
        }
        let nested: &[Rules] = match level {
            1 => &[],
            2 => &[Rules::Static(false)],
            3 => &[Rules::Static(false), Rules::Static(true)],
            _ => &[Rules::Dynamic(0)],
        };
        for &rules in nested {
            if !found.is_empty() {
                break;
            }
            let mut trial = Trial::new(&self.mask, rules);
            for c in trial.cands.clone().into_iter().filter(|&c| !self.is_on[c]) {
                if let Err((size, used, emptied)) = trial.run(c, true, u32::MAX) {
                    let forced = used.facts().map(|i| trial.cands[i]).filter(|&f| f != c && trial.is_on[f]);
                    let units = forced.map(|f| trial.via[f] as usize).chain(emptied);
                    let proof =
                        units.fold(Proof::default(), |all, u| all.join(self.premises(u, self.root[u] & !self.mask[u])));
                    found.push((size - (rules == Rules::Static(false)) as u32, proof, c / 9, 1 << (c % 9)));
                }
            }
        }
        found.sort_by_key(|&(size, ..)| size);
        for &(size, proof, u, mask) in &found {
            let because = self.keep(proof);
            for c in members(u, self.mask[u] & mask) {
                if self.size[c] != FAR {
                    continue;
                }
                self.note(c, false, because, size + proof.len() + self.inner_size(proof) + 1);
                if size > 0 {
                    self.inner.push((self.index[c], size));
                }
            }
        }
        !found.is_empty()
    }
}

/// Contradictions on one digit. `barren` remembers the positions of each digit that last gave none.
fn nishio(b: &Board, truth: &[u16; 81], barren: &mut [u128; 9], finds: &mut Finds) {
    let mut trial = Trial::new(&b.mask, Rules::Nishio);
    for digit in 0..9 {
        let places = b.places(digit);
        if std::mem::replace(&mut barren[digit], places) == places {
            continue;
        }
        for c in cells(places).map(|cell| cell * 9 + digit) {
            if let Err((nodes, ..)) = trial.run(c, !is_true(truth, c), u32::MAX) {
                finds.add(priced(75, nodes), c, is_true(truth, c));
                barren[digit] = 0;
            }
        }
    }
}

/// Dynamic chains: a contradiction, or a fact that follows from every one of a set of alternatives.
fn dynamic(b: &Board, truth: &[u16; 81], level: u32, finds: &mut Finds) {
    let base = 85 + 5 * level;
    let mut trial = Trial::new(&b.mask, Rules::Dynamic(level));
    let (cands, index) = (trial.cands.clone(), trial.index);
    let n = cands.len();
    // Row 2i + on: for that assumption about candidate i, the size of the proof of the truth about each candidate.
    let mut table = vec![FAR; 2 * n * n];
    for (i, &c) in cands.iter().enumerate() {
        for on in [true, false] {
            // Nested levels look only for contradictions, which no true assumption has.
            if on == is_true(truth, c) && (level >= 2 || !on && count(b.mask[c / 9]) == 2) {
                continue;
            }
            if let Err((nodes, ..)) = trial.run(c, on, budget(base, finds)) {
                finds.add(priced(base, nodes), c, !on);
            }
            let row = &mut table[(2 * i + on as usize) * n..][..n];
            for &fact in trial.facts.iter().filter(|&&fact| trial.is_on[fact] == is_true(truth, fact)) {
                row[index[fact] as usize] = trial.size[fact];
            }
        }
    }
    let mut total = vec![0u16; n];
    let mut alternatives = |rows: &mut dyn Iterator<Item = usize>| {
        total.fill(0);
        for row in rows {
            total.iter_mut().zip(&table[row * n..]).for_each(|(sum, size)| *sum = sum.saturating_add(*size));
        }
        let most = budget(base, finds);
        if *total.iter().min().unwrap() as u32 <= most {
            for (&nodes, &c) in total.iter().zip(&cands).filter(|&(&nodes, _)| nodes as u32 <= most) {
                finds.add(priced(base, nodes as u32), c, is_true(truth, c));
            }
        }
    };
    for u in (0..324).filter(|&u| b.mask[u] != 0) {
        alternatives(&mut members(u, b.mask[u]).map(|c| 2 * index[c] as usize + 1));
    }
    for i in (0..n).filter(|&i| count(b.mask[cands[i] / 9]) > 2) {
        alternatives(&mut (2 * i..2 * i + 2));
    }
}

// ------------------------------------------------------------------------------------------------------ rating

/// The rating of a puzzle with one solution, or any rating above `limit` once it has passed that.
pub(super) fn rate(
    puzzle: &crate::Board,
    limit: u8,
    lanes: &mut Lanes,
    cancel: &Cancel,
) -> Result<SeRating, Cancelled> {
    let Some(b) = Board::new(puzzle.cells()).filter(|b| b.open != 0) else { return Ok(SeRating::FULL) };
    let mut technique = Technique::HiddenSingle;
    let mut tenths = rounds(b, u32::from(limit), &mut technique, lanes, cancel);
    if tenths == MINLEX
        && let Some(b) = puzzle.canonical().and_then(|form| Board::new(form.cells()))
    {
        tenths = rounds(b, u32::from(limit) | MINLEX, &mut technique, lanes, cancel);
    }
    cancel.check()?;
    Ok(match tenths {
        10 => SeRating::new(10, Technique::LastCell),
        NONE => SeRating::UNFINISHED,
        _ => SeRating::new(tenths as u8, technique),
    })
}

/// Asks for the minlex form and, in a limit, says that this is it.
const MINLEX: u32 = 256;

fn rounds(mut b: Board, limit: u32, technique: &mut Technique, lanes: &mut Lanes, cancel: &Cancel) -> u32 {
    // 1.0 fills only the last cell of a house; 1.2 adds hidden singles in boxes.
    let last_cell = |open: u128| G.house_cells.iter().map(|house| house & open).find(|left| left.count_ones() == 1);
    for (value, kinds) in [(10, 0..0), (12, 1..2)] {
        b.singles(kinds.clone());
        while let Some(cell) = last_cell(b.open).map(|set| set.trailing_zeros() as usize) {
            if b.mask[cell] == 0 {
                return 0;
            }
            b.place(cell * 9 + first(b.mask[cell]));
            b.singles(kinds.clone());
        }
        if b.open == 0 {
            return value;
        }
    }
    let mut finds = Finds { ceiling: 15, cheapest: NONE, list: vec![], cycles: vec![] };
    let (mut truth, mut solutions, mut barren, mut unseen) = ([0; 81], 0, [0; 9], [0u64; 30]);
    loop {
        b.singles((finds.ceiling < 23) as usize..4);
        if b.open == 0 {
            return finds.ceiling;
        }
        let (ceiling, f) = (finds.ceiling, &mut finds);
        f.cheapest = NONE;
        f.cycles.clear();
        let touched = std::mem::take(&mut b.touched);
        unseen.iter_mut().for_each(|changes| *changes |= touched);
        // The first family to find anything is the one used, even if a later one would be cheaper.
        for family in 0..=unseen.len() as u32 {
            // The sheets that have changed since this family last looked.
            let changes = unseen.get_mut(family as usize).map_or(0, std::mem::take) as u128;
            let (houses, digits) = (changes & NAKED, changes >> 27 & 511);
            let stale = houses | houses << 27 | digits << 54 | digits << 63;
            let number = match family {
                0..=15 => family + 2,
                16..=21 => family + 3,
                22..=25 => family + 4,
                26 => 29,
                _ => 30,
            };
            let tried = Technique::ALL[number as usize];
            if ceiling.max(tried.base().into()) > limit % MINLEX || cancel.is_cancelled() {
                return NONE;
            } else if family == 23 && limit < MINLEX {
                return MINLEX;
            }
            match family {
                // A direct variant adds nothing once the ceiling has reached the plain one.
                0 if ceiling < 26 => direct_locked(&b, 0, 17, f),
                1 if ceiling < 28 => direct_locked(&b, 1, 19, f),
                2 if ceiling < 34 => direct_hidden(&b, HIDDEN & stale, 2, 20, f),
                3 if ceiling < 23 => {
                    cells(b.sized(1)).for_each(|cell| f.add(23, cell * 9 + first(b.mask[cell]), true));
                }
                4 if ceiling < 40 => direct_hidden(&b, HIDDEN & stale, 3, 25, f),
                0..=4 => {}
                5 => pointing_or_claiming(&b, 0, 26, f),
                6 => pointing_or_claiming(&b, 1, 28, f),
                7 => subset(&b, NAKED & stale, 2, 30, f),
                8 => subset(&b, FISH & stale, 2, 32, f),
                9 => subset(&b, HIDDEN & stale, 2, 34, f),
                10 => subset(&b, NAKED & stale, 3, 36, f),
                11 => subset(&b, FISH & stale, 3, 38, f),
                12 => subset(&b, HIDDEN & stale, 3, 40, f),
                13 => wing(&b, 2, 42, f),
                14 => wing(&b, 3, 44, f),
                15 => {
                    // From here on, the techniques need the puzzle to have one solution, or need to know it.
                    if solutions == 0 {
                        b.clone().solve([0; 81], &mut truth, &mut solutions);
                    }
                    if solutions != 1 {
                        return 0;
                    }
                    unique_loops(&b, f);
                }
                16 => subset(&b, NAKED & stale, 4, 50, f),
                17 => subset(&b, FISH & stale, 4, 52, f),
                18 => subset(&b, HIDDEN & stale, 4, 54, f),
                19 => grave(&b, f),
                20 => aligned_pair(&b, f),
                21 => chains(&b, &truth, lanes, f),
                22 => aligned_triplet(&b, &truth, f),
                23 => nishio(&b, &truth, &mut barren, f),
                24 => multiple_chains(&b, &truth, lanes, f),
                25..=29 => dynamic(&b, &truth, family - 25, f),
                _ => return NONE,
            }
            if f.cheapest != NONE {
                if f.cheapest > ceiling {
                    *technique =
                        if family == 21 && !f.cycles.contains(&f.cheapest) { Technique::ForcingChain } else { tried };
                }
                break;
            }
        }
        f.ceiling = f.bound();
        for (_, cand, place) in f.list.drain(..).filter(|&(value, ..)| value <= f.ceiling) {
            if place {
                b.place(cand);
            } else {
                b.remove(cand);
            }
        }
    }
}
