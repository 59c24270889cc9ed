//! What can't be read is named for what it is.

use super::helpers::{filled, framed, rows, zip};
use crate::support::{PUZZLE as P, SOLUTION as S, Scratch, as_grid, lines};

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let stripped = P.replace('.', "0").trim_start_matches('0').to_owned() + "\n";
    let reversed = (0..81).rev().map(|cell| format!("c{cell}")).collect::<Vec<_>>().join(",");
    let cases: [(Vec<u8>, &str); 19] = [
        (
            (0..9000_u32).map(|index| (index.wrapping_mul(index).wrapping_mul(0x9E37_79B9) >> 24) as u8).collect(),
            "binary data",
        ),
        ("quizzes,solutions\n4.3E+78,8.64371E+80\n".into(), "scientific notation"),
        (stripped.repeat(3).into(), "leading zeros"),
        (lines((0..900).map(|line| format!("{} 0", 111 + line))).into(), "no record"),
        (lines((0..90).map(|line| format!("{:09b}", line * 37 % 512))).into(), "other numbers"),
        (
            format!("{:?}", P.chars().map(|it| it.to_digit(10).map_or(-1, |it| it as i32 - 1)).collect::<Vec<_>>())
                .into(),
            "from 0 to 8",
        ),
        (P.encode_utf16().flat_map(u16::to_le_bytes).collect(), "iconv"),
        (zip(&[("[Content_Types].xml", ""), ("xl/workbook.xml", "")]), "save it as CSV"),
        (zip(&[("a.csv", P), ("b.csv", P)]), "holds 2 files"),
        (b"PAR1\x15\x04".into(), "Parquet"),
        (b"\x93NUMPY\x01\x00".into(), "NumPy"),
        ("Dear reader,\nthere is no puzzle here.\n".into(), "no puzzle found"),
        (("# filler\n".repeat(130_000) + P).into(), "first MiB"),
        (format!("{P}\n{}\n{P}\n", "7".repeat((1 << 20) + 1)).into(), "over 1 MiB"),
        (("[".repeat(100_000) + &"]".repeat(100_000)).into(), "nested"),
        (filled("[\n\"<P>\",\n\"<P>\",\n\"<P>\",\n").into(), "not valid JSON"),
        (filled(r#"[{"puzzle": "<P>"}, {"puzzle": "<P>"},]"#).into(), "not valid JSON"),
        (filled("<opensudoku><game data=\"<P>\"/>").into(), "not valid XML"),
        (format!("{reversed}\n{}\n", as_grid(P).trim_end().replace([' ', '\n'], ",")).into(), "out of order"),
    ];
    for (bytes, words) in cases {
        scratch.write("in", bytes);
        scratch.run("solve in -o out").refused(words);
        scratch.run("solve in -o out --no-mmap").refused(words);
    }
    scratch.run("solve .").refused("directory");
    assert_eq!(scratch.names(), ["in"]);
}

#[test]
fn what_cannot_be_read_is_named_in_any_form() {
    let spaces = framed(" ").concat();
    let marks = lines(rows("1279", "  ").iter().map(|row| format!("| {row} |")));
    for (input, words) in [
        (spaces.clone(), "spaces"),
        (format!("board 1\n\n{spaces}\n{}", as_grid(S)), "spaces"),
        (lines(rows(" ", "")), "spaces"),
        (P.replace('.', " "), "spaces"),
        (format!("{},{S}\n", P.replace('.', " ")), "spaces"),
        (format!("{},{S}\n", P.replace('.', "o")), "'o'"),
        (format!("{0}\n{0}\n{0}\n{marks}", as_grid(P)), "pencil marks"),
        (format!("{}\n1 0 3 0\n0 4 0 2\n2 0 0 1\n0 1 0 3\n", as_grid(P)), "4×4"),
        (format!("<?xml version=\"1.0\"?><all><p>{P}</p></all>"), "<p>"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:12ab\nsize 20480\n".into(), "Git LFS"),
    ] {
        let outcome = Scratch::new().pipe("convert", &input);
        assert!(matches!(outcome.status, Some(1 | 2)) && outcome.stderr.contains(words), "{input}\n{outcome:?}");
    }
}
