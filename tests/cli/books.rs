//! `-o book.pdf`, read back from what its pages draw.

use crate::support::{PUZZLE, SOLUTION, Scratch, lines, pairs, puzzles_and_solutions};
use std::io::Read;

/// The drawing commands of each page.
fn pages(scratch: &Scratch, name: &str) -> Vec<String> {
    let file = std::fs::read(scratch.path(name)).unwrap();
    assert!(file.starts_with(b"%PDF-") && file.ends_with(b"%%EOF"));
    let starts = (0..file.len()).filter(|&at| file[at..].starts_with(b"\nstream\n"));
    let unpacked = |at: usize| {
        let mut page = String::new();
        flate2::read::ZlibDecoder::new(&file[at + 8..]).read_to_string(&mut page).unwrap();
        page
    };
    starts.map(unpacked).collect()
}

/// What a page says outside its boards.
fn words(page: &str) -> String {
    let outside = page.split("\nq\n").map(|part| part.split_once("\nQ\n").map_or(part, |(_, after)| after));
    let shown = outside.flat_map(str::lines).filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj"));
    shown.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Each 9×9 board of the pages, from where its digits stand: all of them, and those that are bold.
fn boards(pages: &[String]) -> Vec<[String; 2]> {
    let board = |drawing: &str| {
        let (mut cells, mut is_bold, mut cell) = ([[b'.'; 81]; 2], false, 0);
        for line in drawing.lines().take_while(|&line| line != "Q") {
            match line.split(' ').collect::<Vec<_>>()[..] {
                [font, _, "Tf"] => is_bold = font.ends_with("Bold"),
                [.., x, y, "Tm"] => {
                    cell = (8 - y.parse::<f32>().unwrap() as usize) * 9 + x.parse::<f32>().unwrap() as usize
                }
                [text, "Tj"] => {
                    cells[..1 + usize::from(is_bold)].iter_mut().for_each(|it| it[cell] = text.as_bytes()[1])
                }
                _ => {}
            }
        }
        cells.map(|cells| String::from_utf8(cells.into()).unwrap())
    };
    pages.iter().flat_map(|page| page.split("\nq\n").skip(1)).map(board).collect()
}

#[test]
fn puzzles_come_in_order_and_their_answers_at_the_back_with_bold_givens() {
    let (scratch, pairs) = (Scratch::new(), pairs(1, 13));
    scratch.write("p.txt", lines(pairs.iter().map(|pair| pair.0)));
    let puzzles = pairs.iter().map(|(puzzle, _)| [puzzle.to_string(), ".".repeat(81)]);
    let answers = pairs.iter().map(|(puzzle, solution)| [solution.to_string(), puzzle.to_string()]);
    let expected: Vec<_> = puzzles.chain(answers).collect();
    for (options, puzzle_pages) in
        [("", 4), ("--per-page 1", 13), ("--per-page 2", 7), ("--per-page 6 --paper letter", 3)]
    {
        scratch.run(&format!("convert p.txt -o a.pdf {options}")).ok();
        let pages = pages(&scratch, "a.pdf");
        assert_eq!((pages.len(), boards(&pages)), (puzzle_pages + 2, expected.clone()), "{options}");
        assert_eq!(words(pages.last().unwrap()), format!("Answers 13 {}", pages.len()));
    }
    let is_letter = |bytes: &[u8]| bytes.windows(13).any(|it| it == b"[0 0 612 792]");
    assert!(is_letter(&std::fs::read(scratch.path("a.pdf")).unwrap()));
}

#[test]
fn the_same_puzzles_give_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.write("p.txt", puzzles_and_solutions(1, 40).0);
    let expected = scratch.run("convert p.txt -f pdf -j 1").stdout;
    for command in ["convert p.txt -j 3", "filter p.txt --clues 17- --backend portable"] {
        scratch.run(&format!("{command} -o a.pdf")).ok();
        assert!(std::fs::read(scratch.path("a.pdf")).unwrap() == expected, "{command}");
    }
}

#[test]
fn ratings_are_printed_where_they_hold() {
    let scratch = Scratch::new();
    let first_page = |command: &str| {
        scratch.run(&format!("{command} -o a.pdf")).ok();
        words(&pages(&scratch, "a.pdf")[0])
    };
    let generate = "generate puzzles -n 1 --seed 1 --with-rating";
    let se = scratch.run(generate).ok().split(',').nth(1).unwrap().to_owned();
    assert_eq!(first_page(generate), format!("1 SE {se} 1"));
    for file in ["r.txt", "r.csv", "r.jsonl", "r.parquet"] {
        scratch.run(&format!("{generate} -o {file}")).ok();
        assert_eq!(first_page(&format!("convert {file}")), format!("1 SE {se} 1"), "{file}");
    }
    scratch.write("d.csv", format!("id,puzzle,Difficulty\n7,{PUZZLE},) Tj hard\n"));
    assert_eq!(first_page("augment d.csv -n 1 --seed 1"), r"1 Difficulty \) Tj hard 1");
    assert_eq!(first_page("minimize d.csv"), "1 1");
}

#[test]
fn a_record_without_one_answer_keeps_its_number_and_is_reported() {
    let (scratch, several, clash) = (Scratch::new(), format!("1{}", ".".repeat(80)), format!("33{}", &PUZZLE[2..]));
    scratch.write("p.txt", lines([PUZZLE, &several, &clash, &PUZZLE[1..]]));
    let outcome = scratch.run("convert p.txt -o a.pdf");
    outcome.expect(1);
    assert!((2..=4).all(|line| outcome.stderr.contains(&format!("p.txt:{line}: "))), "{outcome:?}");
    let (pages, remarks) =
        (pages(&scratch, "a.pdf"), "1 2 More than one solution 3 No solution 4 This record can't be read");
    assert_eq!([words(&pages[0]), words(&pages[1])], [format!("{remarks} 1"), format!("Answers {remarks} 2")]);
    let boards: Vec<_> = boards(&pages).into_iter().map(|[all, _]| all).collect();
    assert_eq!(boards, [PUZZLE, &several, &clash, SOLUTION]);
}

#[test]
fn other_rules_are_shaded_and_told() {
    let scratch = Scratch::new();
    for (options, shaded, told) in [
        ("--size 6 --rules diagonal", 12, "Each row, column, box and shaded diagonal holds 1 to 6 once."),
        ("--rules windoku --clues 70", 36, "shaded window"),
        ("--size 4 --rules jigsaw=AAABCABBCCDBCDDD", 0, "column and region"),
        ("--size 6 --rules anti-knight", 0, "knight's move"),
        ("--size 6 --rules anti-king", 0, "touch at a corner"),
    ] {
        scratch.run(&format!("generate puzzles -n 1 --seed 1 {options} -o a.pdf")).ok();
        let pages = pages(&scratch, "a.pdf");
        assert!(words(&pages[0]).contains(told), "{}", words(&pages[0]));
        assert!(pages.iter().all(|page| page.matches(" re\nf\n").count() == shaded), "{options}");
    }
}

#[test]
fn each_shard_is_a_book_and_no_puzzle_is_still_a_page() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE]));
    scratch.run("convert p.txt --shards 2 -o {}.pdf").ok();
    let mut first_pages = ["00000.pdf", "00001.pdf"].map(|name| words(&pages(&scratch, name)[0]));
    first_pages.sort();
    assert_eq!(first_pages, ["1 1", "No puzzles 1"]);
}

#[test]
fn what_is_no_book_is_refused() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE]));
    scratch.write("many.txt", lines([SOLUTION]).repeat(10_001));
    for command in
        ["solve p.txt", "count p.txt", "rate p.txt", "minimize p.txt --append", "generate boards -n 1 --seed 1"]
    {
        scratch.run(&format!("{command} -o a.pdf")).refused("a book holds puzzles");
    }
    for command in
        ["convert many.txt", "generate puzzles -n 10001 --seed 1 --clues 17", "evolve -n 1M --se 11- --seed 1"]
    {
        scratch.run(&format!("{command} -o a.pdf")).refused("at most 10,000");
    }
    scratch.run("convert p.txt -o a.pdf.gz").refused("compressed");
    scratch.run("convert p.txt --per-page 2 -o a.txt").refused("book.pdf");
    assert_eq!(scratch.names(), ["many.txt", "p.txt"]);
    let offers_books = |command: &str| scratch.run(&format!("{command} --help")).ok().contains("pdf");
    assert_eq!(
        ["generate puzzles", "convert", "count", "generate boards"].map(offers_books),
        [true, true, false, false]
    );
}
