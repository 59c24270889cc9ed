//! From a grid back to its number, by plain searches, and the tests that this shows the numbering to be a bijection.

use super::classes::Class;
use super::completions::{FIRST_CHOICES, UNIT};
use super::numbering::{CORES, FRAMES, Number, Numbering};
use super::partitions::{Map, Partition, compose};
use crate::Board;
use crate::generate::ORDERS;
use crate::random::Random;
use std::array::from_fn;

type Band = [Map; 3];

/// A band, as a filling of its class's model.
struct Recognised {
    class: usize,
    shape: usize,
    filling: usize,
    row_order: usize,
    /// From the band's digits to the model's.
    digits: Map,
    /// From the band's columns to the model's.
    columns: Map,
}

/// The column of each digit in one box of `band`.
fn column_of(band: &Band, stack: usize) -> Map {
    let holds = |column: usize, digit: usize| band.iter().any(|row| usize::from(row[3 * stack + column]) == digit);
    from_fn(|digit| (0..3).find(|&column| holds(column, digit)).unwrap() as u8)
}

fn moved(band: &Band, digits: &Map, columns: &Map) -> Band {
    band.map(|row| compose(&compose(&super::partitions::invert(columns), &row), digits))
}

fn order_number(order: [u8; 3]) -> usize {
    ORDERS.iter().position(|&other| other == order).unwrap()
}

impl Numbering {
    fn partitions_of(&self, band: &Band) -> [Partition; 3] {
        from_fn(|stack| self.partitions.number(&column_of(band, stack)))
    }

    fn recognise(&self, band: &Band) -> Recognised {
        let [first, others @ ..] = self.partitions_of(band).map(usize::from);
        let shape = others.map(|other| self.partitions.relative[first][other]);
        let member = self.classes.member(shape);
        let class = &self.classes.all[usize::from(member.class)];
        let digits = compose(&self.partitions.to_standard[first], &member.to_model);
        let columns = from_fn(|column| {
            compose(&compose(&band[0], &digits), &class.column_of[member.boxes[column / 3] as usize])[column]
        });
        let rows = moved(band, &digits, &columns);
        let filling = class.fillings.iter().position(|filling| filling.iter().all(|row| rows.contains(row))).unwrap();
        let place = |row| class.fillings[filling].iter().position(|&other| other == row).unwrap() as u8;
        Recognised {
            class: member.class.into(),
            shape: class.shapes.iter().position(|&other| other == shape).unwrap(),
            filling,
            row_order: order_number(rows.map(place)),
            digits,
            columns,
        }
    }

    /// The choices that put `middle` right under the model of `class`.
    fn choices(&self, class: &Class, middle: &Band) -> [usize; 3] {
        from_fn(|stack| {
            let column_of = column_of(middle, stack);
            let found = self.partitions.below[usize::from(class.model[stack])].iter().position(|[choice, _]| {
                choice.partition == self.partitions.number(&column_of)
                    && compose(&choice.witnesses, &column_of).starts_with(&[0, 1, 2])
            });
            found.unwrap()
        })
    }

    /// The number of the first completion with these choices.
    fn completion_number(&self, class: usize, [first, second, third]: [usize; 3]) -> u32 {
        let all = &self.completions[class];
        UNIT * (all.first.0[first] + all.second[first].0[second] + u32::from(all.third[first][second].0[third]))
    }

    fn number(&self, grid: &Board) -> Number {
        let [top, lower @ ..]: [Band; 3] =
            from_fn(|band| from_fn(|row| from_fn(|column| grid.0[27 * band + 9 * row + column] - 1)));
        let partition = usize::from(self.partitions_of(&top)[0]);
        let top = self.recognise(&top);
        let class = &self.classes.all[top.class];

        let mut lower = lower.map(|band| moved(&band, &top.digits, &top.columns));
        let traded = self.choices(class, &lower[0])[0] >= FIRST_CHOICES;
        lower.rotate_left(traded.into());
        let choices = self.choices(class, &lower[0]);
        let [middle, bottom] = lower.map(|band| self.recognise(&band));

        let band = (top.shape * class.fillings.len() + top.filling) as u64;
        let pair = bottom.filling * self.classes.all[middle.class].fillings.len() + middle.filling;
        let completion = self.completion_number(top.class, choices) + pair as u32;
        let core =
            self.class_starts[top.class] + band * u64::from(self.completions[top.class].total) + u64::from(completion);

        let column_order = |stack: usize| order_number(from_fn(|place| top.columns[3 * stack + place] % 3));
        let digits = [
            (column_order(2), 6),
            (column_order(1), 6),
            (column_order(0) % 2, 2),
            (bottom.row_order, 6),
            (middle.row_order, 6),
            (top.row_order % 2, 2),
            (traded.into(), 2),
        ];
        let frame = digits.iter().fold(partition, |frame, (digit, options)| frame * options + digit);
        (u64::from(grid.0[0] - 1) * CORES + core, frame as u64)
    }

    fn grid(&self, number: Number) -> Board {
        let mut board = [Board::EMPTY];
        self.grids::<[u8; 9]>(&[number], &mut Vec::new(), &mut board);
        board[0]
    }
}

fn assert_round_trip(number: Number) {
    let grid = Numbering::get().grid(number);
    assert_eq!(grid.verify(), Ok(()), "{number:?}");
    assert_eq!(Numbering::get().number(&grid), number, "{grid}");
}

#[test]
fn the_tables_add_up_to_the_known_number_of_grids() {
    let Numbering { classes, completions, .. } = Numbering::get();
    assert_eq!(classes.all.len(), 44);
    assert_eq!(classes.all.iter().map(|class| class.shapes.len()).sum::<usize>(), 280 * 280);
    assert!(classes.all.iter().all(|class| class.fillings.len() % 2 == 0));

    let bands = classes.all.iter().map(|class| (class.shapes.len() * class.fillings.len()) as u128);
    // Felgenhauer and Jarvis's number of top bands.
    assert_eq!(bands.clone().sum::<u128>() * 280 * 6 * 216, 948_109_639_680);
    let cores: u128 = bands.zip(completions).map(|(bands, completions)| bands * u128::from(completions.total)).sum();
    assert_eq!(9 * cores * u128::from(FRAMES), 6_670_903_752_021_072_936_960);
}

#[test]
fn random_numbers_come_back() {
    let mut random = Random::keyed(&[1]);
    for _ in 0..10_000 {
        assert_round_trip((random.next_u64() % (9 * CORES), random.next_u64() % FRAMES));
    }
}

#[test]
fn numbers_on_both_sides_of_every_class_boundary_come_back() {
    for first_digit in 0..9 {
        for start in Numbering::get().class_starts {
            let high = first_digit * CORES + start;
            assert_round_trip((high, 0));
            assert_round_trip(((high + 9 * CORES - 1) % (9 * CORES), FRAMES - 1));
        }
    }
}

#[test]
fn numbers_on_both_sides_of_boundaries_between_choices_come_back() {
    let (numbering, mut random) = (Numbering::get(), Random::keyed(&[2]));
    for (class, start) in numbering.class_starts.into_iter().enumerate() {
        for choice in 1..56 {
            for choices in [[choice / 2, 0, choice % 2], [27, choice, 0], [random.below(28), random.below(56), choice]]
            {
                let high = start + u64::from(numbering.completion_number(class, choices));
                assert_round_trip((high, random.next_u64() % FRAMES));
                assert_round_trip((high - 1, random.next_u64() % FRAMES));
            }
        }
    }
}

#[test]
fn grids_that_the_solver_found_come_back() {
    let mut random = Random::keyed(&[3]);
    for _ in 0..1000 {
        // The boxes on the diagonal share no line, so any way to fill them can be completed.
        let mut puzzle = Board::EMPTY;
        for corner in [0, 30, 60] {
            let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
            random.shuffle(&mut digits);
            for (place, digit) in digits.into_iter().enumerate() {
                puzzle.0[corner + 9 * (place / 3) + place % 3] = digit;
            }
        }
        let grid = puzzle.solve().unwrap();
        let (high, frame) = Numbering::get().number(&grid);
        assert!(high < 9 * CORES && frame < FRAMES, "{grid}");
        assert_eq!(Numbering::get().grid((high, frame)), grid);
    }
}
