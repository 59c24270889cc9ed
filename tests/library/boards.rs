//! The two families of finished boards.

use crate::oracle;
use sudoku_batch::{Backend, Board, BoardFamily};

fn families() -> [BoardFamily; 4] {
    let (uniform, shift) = (BoardFamily::uniform(1), BoardFamily::shift());
    [uniform, uniform.with_first(7).unwrap(), shift, shift.with_first(9).unwrap()]
}

fn hash(boards: impl Iterator<Item = Board>) -> u64 {
    crate::pins::hash(&boards.flat_map(|board| *board.cells()).collect::<Vec<u8>>())
}

/// A failure here means that a published seed would give other boards. Mend the code, never the hashes.
#[test]
fn the_first_and_last_boards_are_pinned_on_every_back_end() {
    let pinned = [0xe8e2_9dde_20f1_3eb9, 0xbdb4_0838_6a1d_5455, 0xa14a_7d80_ea2d_1531, 0xd6f9_e109_7177_9101];
    for backend in Backend::available() {
        let hashes = families().map(|family| {
            let family = family.with_backend(backend);
            hash(family.iter().take(20_000).chain(family.iter_from(family.total() - 1000)))
        });
        assert_eq!(hashes, pinned, "{backend}");
    }
}

#[test]
fn the_oracle_accepts_the_boards() {
    for family in families() {
        for board in family.iter_from(family.total() / 3).take(2000) {
            assert!(oracle::is_solution(&Board::EMPTY, &board), "{board}");
        }
    }
}

#[test]
fn all_shift_boards_are_valid_and_distinct() {
    let mut keys = Vec::new();
    for board in BoardFamily::shift() {
        assert!(board.verify().is_ok() && board.cells()[0] == 4, "{board}");
        // Boards that differ in their first row or column differ.
        let edge = (0..9).flat_map(|at| [board.cells()[at], board.cells()[9 * at]]);
        keys.push(edge.fold(0, |key: u64, digit| 10 * key + u64::from(digit)));
    }
    keys.sort_unstable();
    keys.dedup();
    assert_eq!(keys.len(), 2_903_040);
}

#[test]
fn the_shift_index_counts_row_orders_from_the_bottom_and_then_first_rows() {
    let rows = |index| {
        let text = BoardFamily::shift().get(index).unwrap().to_string();
        (0..9).map(|row| text[9 * row..][..9].to_owned()).collect::<Vec<_>>()
    };
    let zero = rows(0);
    assert_eq!(
        zero.join(" "),
        "456789123 123456789 789123456 345678912 912345678 678912345 234567891 891234567 567891234"
    );
    for (index, order) in [
        (1, [0, 1, 2, 3, 4, 5, 6, 8, 7]),
        (3, [0, 1, 2, 3, 4, 5, 7, 8, 6]),
        (6, [0, 1, 2, 3, 5, 4, 6, 7, 8]),
        (36, [0, 2, 1, 3, 4, 5, 6, 7, 8]),
        (71, [0, 2, 1, 5, 4, 3, 8, 7, 6]),
    ] {
        assert_eq!(rows(index), order.map(|row| zero[row].clone()), "board {index}");
    }
    for (index, first_row) in
        [(72, "456789132"), (144, "456789213"), (72 * 5040, "465789123"), (2_903_039, "432198765")]
    {
        assert_eq!(rows(index)[0], first_row, "board {index}");
    }
}

#[test]
fn uniform_boards_do_not_repeat() {
    let mut boards: Vec<_> = BoardFamily::uniform(0).iter().take(200_000).collect();
    boards.sort_unstable();
    boards.dedup();
    assert_eq!(boards.len(), 200_000);
}

#[test]
fn every_way_to_reach_an_index_gives_the_same_board() {
    for family in families() {
        let total = family.total();
        // The second run crosses a carry in the uniform index, and the last ends the family.
        for start in [0, (2_903_040 - 300) % (total - 600), total / 2 + 1, total - 600] {
            let run: Vec<_> = family.iter_from(start).take(600).collect();
            assert_eq!(run, (start..start + 600).map(|index| family.get(index).unwrap()).collect::<Vec<_>>());
            for step in [2, 255, 256, 257] {
                let stepped = family.iter_from(start).step_by(step).take(600usize.div_ceil(step));
                assert!(stepped.eq(run.iter().copied().step_by(step)), "from {start} by {step}");
            }
        }
        assert_eq!(family.iter_from(total - 3).size_hint(), (3, Some(3)));
        assert_eq!(family.iter_from(total - 3).count(), 3);
        assert_eq!(
            [family.get(total), family.iter_from(u128::MAX).next(), family.iter_from(total - 3).nth(3)],
            [None; 3]
        );
    }
}

#[test]
fn a_first_digit_is_a_ninth_of_all_grids() {
    let (uniform, shift) = (BoardFamily::uniform(5), BoardFamily::shift());
    for digit in 1..=9 {
        assert_eq!(9 * uniform.with_first(digit).unwrap().total(), uniform.total());
        for family in [uniform, shift] {
            let mut boards = family.with_first(digit).unwrap().iter().take(500);
            assert!(boards.all(|board| board.cells()[0] == digit && board.verify().is_ok()));
        }
    }
    assert!(uniform.with_first(0).is_none() && shift.with_first(10).is_none());
}
