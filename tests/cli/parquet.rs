//! Parquet that we write and read ourselves. Files of other programs are in `tests/interop`.

use crate::oracle::Dice;
use crate::support::{PUZZLE, SOLUTION, Scratch, as_grid, lines, pairs, puzzles_and_solutions};
use parquet::file::metadata::{FileMetaData, ParquetMetaData, ParquetMetaDataReader, ParquetMetaDataWriter};
use std::fs::{self, File};

/// A CSV with an id before each puzzle and its solution.
fn table(seed: u64, count: usize) -> String {
    let rows = pairs(seed, count).into_iter().enumerate().map(|(id, pair)| format!("{id},{},{}", pair.0, pair.1));
    format!("id,puzzle,solution\n{}", lines(rows))
}

#[test]
fn records_keep_their_places_on_every_number_of_threads() {
    let (scratch, (puzzles, solutions)) = (Scratch::new(), puzzles_and_solutions(1, 9000));
    scratch.write("in.txt", format!("{puzzles}{}\n{puzzles}", &PUZZLE[1..]));
    for threads in [1, 3] {
        scratch.run(&format!("convert in.txt -j {threads} -o in.parquet")).expect(1);
        let solved = scratch.run(&format!("solve in.parquet -j {threads}"));
        assert!(solved.expect(1) == format!("{solutions}invalid\n{solutions}"));
        assert!(solved.stderr.contains("in.parquet: row 9001: the board is null"), "{}", solved.stderr);
    }
}

#[test]
fn kept_columns_come_out_as_those_of_a_csv_do() {
    let scratch = Scratch::new();
    scratch.write("in.csv", table(2, 2000));
    scratch.run("filter in.csv -o in.parquet").ok();
    for command in ["filter --sample 0.5 --seed 1", "filter --blank 0", "dedup", "augment -n 2 --seed 1"] {
        let expected = scratch.run(&format!("{command} in.csv"));
        assert!(scratch.run(&format!("{command} in.parquet")).ok() == expected.ok(), "{command}");
        for input in ["in.csv", "in.parquet"] {
            scratch.run(&format!("{command} {input} -o out.parquet")).ok();
            assert!(scratch.run("filter out.parquet").ok() == expected.ok(), "{command} {input}");
        }
    }
    assert!(scratch.run("solve --append in.parquet").ok() == scratch.run("solve --append in.csv").ok());
}

#[test]
fn records_without_a_header_get_named_columns() {
    let scratch = Scratch::new();
    let cases = [
        (format!("{PUZZLE}\n"), format!("puzzle\n{PUZZLE}\n")),
        (as_grid(PUZZLE), format!("puzzle\n{PUZZLE}\n")),
        (
            format!("a,,{SOLUTION},{PUZZLE}\n"),
            format!("column_1,column_2,solution,puzzle\na,\"\",{SOLUTION},{PUZZLE}\n"),
        ),
    ];
    for (text, expected) in cases {
        scratch.pipe("filter -o out.parquet", text).ok();
        assert_eq!(scratch.run("filter out.parquet").ok(), expected);
    }
}

#[test]
fn a_field_that_does_not_fit_is_never_dropped_in_silence() {
    let scratch = Scratch::new();
    let object = |members: &str| format!("{{\"puzzle\":\"{PUZZLE}\",{members}}}\n");
    for (last, words) in
        [("\"id\":1,\"more\":2", "a field \"more\""), ("\"id\":1.5", "another kind of value in \"id\"")]
    {
        scratch.write("in", object("\"id\":1").repeat(5000) + &object(last));
        scratch.run("filter in -o out.parquet").refused(words);
        assert_eq!(scratch.names(), ["in"]);
    }
    scratch.pipe("filter -o out.parquet", [PUZZLE.as_bytes(), b",Andr\xe9"].concat()).refused("not UTF-8");
    scratch.run("convert in -f parquet -o out.parquet").ok();
    assert!(scratch.run("convert out.parquet").ok() == lines([PUZZLE; 5001]));
}

#[test]
fn every_part_is_a_whole_file_with_the_columns_of_the_first() {
    let scratch = Scratch::new();
    let objects = [format!("{{\"puzzle\":\"{PUZZLE}\",\"id\":1}}"), format!("{{\"puzzle\":\"{PUZZLE}\"}}")];
    scratch.write("in", lines(objects));
    (1..=5).for_each(|part| _ = scratch.run(&format!("filter in --part {part}/5 -o {part}.parquet")).ok());
    let joined = scratch.run("filter 1.parquet 2.parquet 3.parquet 4.parquet 5.parquet");
    assert_eq!(joined.ok(), format!("puzzle,id\n{PUZZLE},1\n{PUZZLE},\n"));
}

#[test]
fn a_pipe_can_take_parquet_but_not_give_it() {
    let scratch = Scratch::new();
    let piped = scratch.pipe("solve -f parquet", PUZZLE).stdout;
    scratch.pipe("verify", &piped).refused("seek");
    scratch.write("saved", piped);
    assert_eq!(scratch.run("convert saved --column solution").ok(), lines([SOLUTION]));
}

/// The file, with a footer that agrees with itself on this many rows.
fn claiming(scratch: &Scratch, name: &str, rows: i64) -> Vec<u8> {
    let old = ParquetMetaDataReader::new().parse_and_finish(&File::open(scratch.path(name)).unwrap()).unwrap();
    let group = old.row_group(0).clone();
    let columns = group.columns().iter().map(|it| it.clone().into_builder().set_num_values(rows).build().unwrap());
    let columns = columns.collect();
    let group = group.into_builder().set_num_rows(rows).set_column_metadata(columns).build().unwrap();
    let summary = FileMetaData::new(1, rows, None, None, old.file_metadata().schema_descr_ptr(), None);
    let mut bytes = fs::read(scratch.path(name)).unwrap();
    ParquetMetaDataWriter::new(&mut bytes, &ParquetMetaData::new(summary, vec![group])).finish().unwrap();
    bytes
}

#[test]
fn a_damaged_file_is_refused_and_the_old_output_stays() {
    let scratch = Scratch::new();
    scratch.pipe("convert -o whole.parquet", puzzles_and_solutions(3, 5000).0).ok();
    let whole = fs::read(scratch.path("whole.parquet")).unwrap();
    let with_footer = |footer: &[u8], len: u32| [b"PAR1", footer, &len.to_le_bytes(), b"PAR1"].concat();
    let mut flipped = whole.clone();
    flipped[whole.len() * 3 / 4] ^= 1;
    let cases = [
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (whole[..4].to_vec(), "cut short"),
        ([&whole[..100], &whole[5000..]].concat(), "damaged"),
        (flipped, "damaged"),
        (claiming(&scratch, "whole.parquet", 1_000_000_000_000), "claims 1000000000000 rows"),
        (claiming(&scratch, "whole.parquet", 4999), "claims too many values"),
        (with_footer(b"", u32::MAX), "longer than the file"),
        // A schema that claims two billion columns.
        (with_footer(b"\x15\x02\x19\xfc\xff\xff\xff\xff\x07", 9), "malformed"),
        (whole.repeat(2), "can't be joined"),
    ];
    scratch.write("out.parquet", "old");
    for (bytes, words) in cases {
        scratch.write("in", bytes);
        scratch.run("solve in -o out.parquet").refused(words);
    }
    assert_eq!(scratch.read("out.parquet"), "old");
    assert_eq!(scratch.names(), ["in", "out.parquet", "whole.parquet"]);
}

#[test]
fn a_changed_bit_in_a_page_never_changes_a_board() {
    let (scratch, mut dice, puzzles) = (Scratch::new(), Dice(7), puzzles_and_solutions(4, 5).0);
    scratch.pipe("convert -o whole.parquet", &puzzles).ok();
    let whole = fs::read(scratch.path("whole.parquet")).unwrap();
    // The format has no checksum for the footer.
    let footer = 8 + u32::from_le_bytes(whole[whole.len() - 8..][..4].try_into().unwrap()) as usize;
    for _ in 0..200 {
        let (mut bytes, place) = (whole.clone(), 4 + dice.below(whole.len() - 4 - footer));
        bytes[place] ^= 1 << dice.below(8);
        scratch.write("in", bytes);
        let read = scratch.run("convert in");
        let is_refused = read.status == Some(2) && !read.stderr.contains("panicked");
        assert!(is_refused || (read.status, &read.stdout[..]) == (Some(0), puzzles.as_bytes()), "{place}: {read:?}");
    }
}

#[test]
fn shards_of_one_row_group_are_the_whole() {
    let (scratch, puzzles) = (Scratch::new(), puzzles_and_solutions(5, 9000).0);
    scratch.pipe("convert -o in.parquet", &puzzles).ok();
    scratch.run("convert in.parquet -j 4 --shards 23 -o {}.txt").ok();
    assert!((0..23).map(|shard| scratch.read(&format!("{shard:05}.txt"))).collect::<String>() == puzzles);
}
