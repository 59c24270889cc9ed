//! `rate`, `canon`, `filter`, `dedup` and `augment`. The library's tests hold their results to naive oracles.

use crate::oracle::{self, Dice};
use crate::support::{PUZZLE, SOLUTION, Scratch, as_grid, lines};
use std::collections::HashSet;
use std::sync::LazyLock;
use sudoku_batch::{Backend, Board, Filter, Level, Technique};

/// Unique puzzles of every level, no two alike in any disguise.
static PUZZLES: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut dice = Dice(11);
    (0..40).map(|_| oracle::minimal(&mut dice)).chain([puzzle()]).collect()
});

fn puzzle() -> Board {
    PUZZLE.parse().unwrap()
}

fn clashing() -> String {
    format!("99{}", ".".repeat(79))
}

/// Several chunks of [`PUZZLES`] in disguise, with some boards that are not unique among them.
fn many() -> Vec<Board> {
    let mut dice = Dice(12);
    let mut boards: Vec<Board> = PUZZLES.iter().flat_map(|puzzle| puzzle.disguises(1).take(70)).collect();
    for index in 0..20 {
        boards.extend([oracle::with_random_given(&mut dice, &PUZZLES[index]), oracle::thinned(&mut dice, 20)]);
    }
    dice.order(boards.len()).into_iter().map(|index| boards[index]).collect()
}

/// A unique puzzle, one with many solutions, a clash and a damaged line.
fn one_of_each() -> String {
    lines([PUZZLE, &".".repeat(81), &clashing(), &PUZZLE[1..]])
}

/// The outputs of `command` on `in.txt` with several thread counts, from a pipe, and in three parts if it can be split.
fn every_way(scratch: &Scratch, command: &str, splits: bool) -> Vec<String> {
    let text = |outcome: crate::support::Outcome| {
        assert!(matches!(outcome.status, Some(0 | 1)), "{command}: {}", outcome.stderr);
        String::from_utf8(outcome.stdout).unwrap()
    };
    let mut outputs = vec![
        text(scratch.run(&format!("{command} in.txt -j 1"))),
        text(scratch.run(&format!("{command} in.txt -j 7 --backend {}", Backend::PORTABLE))),
        text(scratch.pipe(&format!("{command} -j 2"), scratch.read("in.txt"))),
    ];
    if splits {
        outputs.push((1..=3).map(|part| text(scratch.run(&format!("{command} in.txt --part {part}/3")))).collect());
    }
    outputs
}

#[test]
fn every_command_agrees_with_the_library_however_it_is_run() {
    let (scratch, boards) = (Scratch::new(), many());
    scratch.write("in.txt", lines(&boards));
    let rating = |board: &Board| match oracle::solutions(board, 2).len() {
        0 => "unsolvable".to_owned(),
        _ => "multiple".to_owned(),
    };
    let ratings = boards.iter().map(|board| board.rate().map_or_else(|_| rating(board), |it| it.to_string()));
    let filtered = |filter: Filter| {
        let kept: Vec<_> = boards.iter().zip(filter.accepts_each(&boards)).filter(|pair| pair.1).collect();
        assert!(!kept.is_empty() && kept.len() < boards.len(), "{filter:?}");
        lines(kept.iter().map(|pair| pair.0))
    };
    let mut seen = HashSet::new();
    let cases = [
        ("rate", lines(ratings)),
        ("canon", lines(boards.iter().map(|board| board.canonical().unwrap()))),
        ("dedup", lines(boards.iter().filter(|board| seen.insert(board.canonical())))),
        ("augment -n 2 --seed 5", lines(boards.iter().flat_map(|board| board.disguises(5).take(2)))),
        ("filter --unique --invert", filtered(Filter::new().unique().invert())),
        ("filter --solvable --clues -24", filtered(Filter::new().solvable().clues(0..=24))),
        ("filter --level simple,expert", filtered(Filter::new().levels([Level::Simple, Level::Expert]))),
        ("filter --minimal --se 1.5-3", filtered(Filter::new().minimal().se(1.5..=3.0))),
        ("filter --technique naked-single,pointing", {
            filtered(Filter::new().techniques([Technique::NakedSingle, Technique::Pointing]))
        }),
        ("filter --score 2.6-5.5 --sample 0.5 --seed 3", filtered(Filter::new().score(2.6..=5.5).sample(0.5, 3))),
    ];
    for (command, expected) in cases {
        for (way, output) in every_way(&scratch, command, command != "dedup").iter().enumerate() {
            assert!(*output == expected, "{command}, way {way}");
        }
    }
}

#[test]
fn rate_writes_a_word_where_there_is_no_rating() {
    let (scratch, empty, clash) = (Scratch::new(), ".".repeat(81), clashing());
    scratch.write("p.txt", one_of_each());
    let outcome = scratch.run("rate p.txt");
    assert_eq!(outcome.expect(1), "simple 1.60\nmultiple\nunsolvable\ninvalid\n");
    for note in ["p.txt:2: more than one solution", "p.txt:3: two 9s in row 1", "p.txt:4: "] {
        assert!(outcome.stderr.contains(note), "{}", outcome.stderr);
    }
    let rows = format!("{PUZZLE},32,simple,1.60,ok\n{empty},0,,,multiple\n{clash},2,,,unsolvable\n,,,,invalid\n");
    assert_eq!(scratch.run("rate p.txt -f csv").expect(1), format!("puzzle,clues,level,score,status\n{rows}"));
    assert_eq!(
        scratch.pipe("rate -f jsonl", PUZZLE).ok(),
        lines([format!(r#"{{"puzzle":"{PUZZLE}","clues":32,"level":"simple","score":1.60,"status":"ok"}}"#)])
    );
    assert_eq!(
        scratch.pipe("rate --append", format!("id;puzzle;level\na;{PUZZLE};3\nb;{empty};4\n")).expect(1),
        format!("id;puzzle;level;clues;level_2;score\na;{PUZZLE};3;32;simple;1.60\nb;{empty};4;multiple;;\n")
    );
}

#[test]
fn canon_notices_only_a_clash() {
    let (scratch, form) = (Scratch::new(), puzzle().canonical().unwrap());
    let expected = format!("{form}\n{}\nunsolvable\ninvalid\n", Board::EMPTY);
    assert_eq!(scratch.pipe("canon", one_of_each()).expect(1), expected);
    assert_eq!(scratch.pipe("canon -f csv", PUZZLE).ok(), format!("puzzle,canonical,status\n{PUZZLE},{form},ok\n"));
    assert_eq!(scratch.pipe("canon --append", PUZZLE).ok(), format!("{PUZZLE},{form}\n"));
    assert_eq!(scratch.pipe("canon -f grid", PUZZLE).ok(), as_grid(form));
}

#[test]
fn unreadable_records_are_dropped_and_reported_even_under_invert() {
    let scratch = Scratch::new();
    scratch.write("p.txt", one_of_each());
    for (command, kept) in [("filter", 3), ("filter --unique --invert", 2), ("dedup", 3), ("augment -n 2 --seed 1", 6)]
    {
        let outcome = scratch.run(&format!("{command} p.txt"));
        assert_eq!(outcome.expect(1).lines().count(), kept, "{command}");
        assert!(outcome.stderr.contains("p.txt:4: ") && !outcome.stderr.contains("p.txt:3"), "{}", outcome.stderr);
    }
    assert_eq!(scratch.pipe("filter --unique", clashing()).ok(), "");
}

#[test]
fn lines_are_kept_unless_a_format_is_named() {
    let (scratch, zeros) = (Scratch::new(), |board: Board| board.to_string().replace('.', "0"));
    let (header, row) = ("name;quizzes;solutions\n", |(puzzle, solution): (Board, Board)| {
        format!("\"a;b\";{};{solution}\n", zeros(puzzle))
    });
    let original = (puzzle(), SOLUTION.parse().unwrap());
    let disguise = puzzle().disguises(1).with_solution(original.1).next().unwrap();
    scratch.write("one.csv", format!("{header}{}", row(original)));

    scratch.run("augment one.csv -n 1 --seed 1 --keep -o two.txt").ok();
    assert_eq!(scratch.read("two.txt"), format!("{header}{}{}", row(original), row(disguise)));
    assert_eq!(scratch.run("dedup two.txt one.csv").ok(), scratch.read("one.csv"));
    assert_eq!(scratch.run("filter two.txt --clues 17").ok(), header);
    assert_eq!(scratch.run("filter one.csv -f line").ok(), lines([PUZZLE]));
    assert_eq!(scratch.run("dedup two.txt -f csv").ok(), format!("puzzle,solution,status\n{PUZZLE},{SOLUTION},ok\n"));
    assert_eq!(scratch.run("filter two.txt -f grid").ok(), format!("{}\n{}", as_grid(PUZZLE), as_grid(disguise.0)));
    assert_eq!(scratch.pipe("filter", as_grid(PUZZLE)).ok(), lines([PUZZLE]));
    assert_eq!(scratch.pipe("dedup -f csv", PUZZLE).ok(), format!("puzzle,status\n{PUZZLE},ok\n"));

    let object =
        |(puzzle, solution): (Board, Board)| format!(r#"{{"id":7,"puzzle":"{puzzle}","solution":"{solution}"}}"#);
    assert_eq!(scratch.pipe("augment -n 1 --seed 1", lines([object(original)])).ok(), lines([object(disguise)]));
}

#[test]
fn a_damaged_solution_is_never_left_beside_a_changed_puzzle() {
    let (scratch, other) = (Scratch::new(), PUZZLES[0]);
    let rows = format!("{other},{}\n{PUZZLE},{}\n{PUZZLE},\n", other.solve().unwrap(), &SOLUTION[1..]);
    scratch.write("p.csv", format!("puzzle,solution\n{rows}"));
    let outcome = scratch.run("augment p.csv -n 1 --seed 1");
    let without_solution = format!("{},", puzzle().disguises(1).next().unwrap());
    assert_eq!(outcome.expect(1).lines().skip(2).collect::<Vec<_>>(), [without_solution]);
    assert!(outcome.stderr.contains("p.csv:3: in the solution"), "{}", outcome.stderr);
    assert_eq!(scratch.run("filter p.csv").ok(), scratch.read("p.csv"));
    assert!(scratch.run("dedup p.csv -f csv").expect(1).ends_with(&format!("{PUZZLE},,ok\n")));
}

#[test]
fn dedup_undoes_augment() {
    let scratch = Scratch::new();
    let originals = lines(PUZZLES.iter().map(Board::to_string).chain([SOLUTION.into(), clashing()]));
    scratch.write("p.txt", &originals);
    scratch.run("augment p.txt -n 30 --seed 1 --keep -o more.txt").ok();
    let outcome = scratch.run("dedup more.txt");
    assert_eq!(outcome.ok(), originals);
    assert!(outcome.stderr.ends_with("sudoku: dropped 1,290 of 1,333 records\n"), "{}", outcome.stderr);
    assert_eq!(scratch.run("dedup more.txt -q").stderr, "");

    let (more, mut seen) = (scratch.read("more.txt"), HashSet::new());
    assert_eq!(scratch.run("dedup --exact more.txt more.txt").ok(), lines(more.lines().filter(|it| seen.insert(*it))));
}

#[test]
fn against_drops_what_another_file_has() {
    let scratch = Scratch::new();
    let disguised = |board: &Board| board.disguises(1).next().unwrap();
    scratch.write("test.txt", lines(PUZZLES[..10].iter().chain(&PUZZLES[8..10])));
    scratch.write("a.txt", PUZZLES[..3].iter().map(|board| as_grid(disguised(board)) + "\n").collect::<String>());
    scratch.write("b.csv", format!("id,puzzle\n1,{}\n", PUZZLES[3]));

    let outcome = scratch.run("dedup test.txt --against a.txt --against b.csv");
    assert_eq!(outcome.ok(), lines(&PUZZLES[4..10]));
    assert_eq!(outcome.stderr, "sudoku: dropped 6 of 12 records: 4 found in --against, 2 repeated\n");
    let exact = scratch.run("dedup test.txt --exact --against a.txt --against b.csv");
    assert_eq!(exact.ok(), lines(PUZZLES[..3].iter().chain(&PUZZLES[4..10])));

    let damaged = scratch.pipe("dedup test.txt --against -", one_of_each());
    assert_eq!(damaged.expect(1), lines(&PUZZLES[..10]));
    scratch.run("dedup test.txt --against b.csv -o b.csv").refused("b.csv");
    scratch.run("dedup test.txt --against missing.txt").refused("missing.txt");
    scratch.pipe("dedup --against -", PUZZLE).refused("standard input");
}

#[test]
fn against_takes_several_files_with_their_own_column_and_none_that_is_empty() {
    let scratch = Scratch::new();
    let (test, unseen) = (lines(&PUZZLES[..5]), lines(&PUZZLES[2..5]));
    scratch.write("test.txt", &test);
    scratch.write("a.txt", lines([PUZZLES[0].solve().unwrap().disguises(1).next().unwrap()]));
    scratch.write("b.txt", lines([PUZZLES[1]]));
    assert_eq!(scratch.run("dedup test.txt --against a.txt b.txt").ok(), unseen);
    for arguments in ["- --against a.txt b.txt", "--against a.txt b.txt -", "--against a.txt --against b.txt"] {
        assert_eq!(scratch.pipe(&format!("dedup {arguments}"), &test).ok(), unseen, "{arguments}");
    }
    scratch.pipe("dedup --against a.txt test.txt", &test).refused("no input is left");
    assert_eq!(scratch.run("dedup test.txt --against a.txt --by puzzle").ok(), test);
    assert_eq!(scratch.run("dedup test.txt --against a.txt --exact").ok(), test);

    scratch.write("two.csv", format!("one,other\n{},{}\n", PUZZLES[9], PUZZLES[0]));
    assert_eq!(scratch.run("dedup test.txt --against two.csv --against-column other").ok(), lines(&PUZZLES[1..5]));
    assert_eq!(scratch.run("dedup two.csv --column other --against a.txt").ok(), "one,other\n");
    for content in ["", "puzzle,solution\n"] {
        scratch.write("none.csv", content);
        scratch.run("dedup test.txt --against a.txt none.csv b.txt").refused("none.csv");
    }
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines(PUZZLES.iter()));
    for command in ["augment p.txt -n 1", "filter p.txt --sample 0.5"] {
        let first = scratch.run(command);
        let seed = first.stderr.split_whitespace().last().unwrap();
        assert_eq!(scratch.run(&format!("{command} --seed {seed}")).ok(), first.ok());
    }
}

#[test]
fn what_cannot_work_is_refused_with_the_way_out() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines([PUZZLE]));
    for (arguments, words) in [
        ("dedup --part 1/2", "see every record"),
        ("filter --part 1/2 -f grid", "sudoku convert"),
        ("augment -n 1 --seed 1 --part 1/2 -f pretty", "sudoku convert"),
        ("augment -n 1 --part 1/2", "--seed"),
        ("filter --sample 0.5 --part 1/2", "--seed"),
        ("filter --seed 1", "--sample"),
        ("filter --sample 10", "from 0 to 1"),
        ("filter --clues 30-20", "lower end"),
        ("filter --score hard", "like 4-6.5"),
        ("filter --level hard", "simple, easy, intermediate, expert"),
        ("filter --se hard", "like 2.5-4.9"),
        ("filter --se 3.21-3.29", "in tenths"),
        ("filter --se 4- --technique x-wing", "sets a rating in that range"),
        ("filter --technique direct-claiming", "never sets a rating"),
        ("filter --technique guess", "x-wing"),
        ("filter --sample 0.1 --invert", "sudoku split"),
        ("filter --take 1 --seed 1 --invert", "sudoku split"),
        ("filter --take 0", "1 or more"),
        ("filter --take 1 --seed 1 --part 1/2", "sudoku convert"),
        ("dedup --by grid", "puzzle, solution"),
        ("augment -n 0", "1 or more"),
        ("augment", "-n"),
    ] {
        scratch.run(&format!("{arguments} p.txt")).refused(words);
    }
}

#[test]
fn take_keeps_those_that_the_smallest_sample_would() {
    let scratch = Scratch::new();
    let puzzles: Vec<String> = scratch.run("generate puzzles -n 4k --seed 1").ok().lines().map(String::from).collect();
    scratch.write("in.txt", lines(&puzzles));
    for (conditions, larger_sample) in [("", ""), ("--se -2", "--sample 0.5")] {
        let sample = scratch.run(&format!("filter in.txt --seed 3 --sample 0.1 {conditions}"));
        let kept: HashSet<&str> = sample.ok().lines().collect();
        let take = format!("filter --seed 3 --take {} {conditions} {larger_sample}", kept.len());
        assert!(kept.len() > 100 && every_way(&scratch, &take, false).iter().all(|it| it == sample.ok()), "{take}");
    }
}

#[test]
fn take_counts_records_and_says_when_too_few_pass() {
    let scratch = Scratch::new();
    let rows: Vec<String> = (0..).zip(puzzle().disguises(1)).take(4).map(|(id, it)| format!("{id},{it}")).collect();
    scratch.write("a.csv", format!("id,puzzle\n{}\n9,{}\n", rows[0], &PUZZLE[1..]));
    scratch.write("b.csv", format!("id,puzzle\n{}", lines(&rows[1..])));
    let three = scratch.run("filter a.csv b.csv --take 3 --seed 1");
    assert_eq!(three.expect(1), format!("id,puzzle\n{}", lines(&rows[..3])));
    assert_eq!(three.stderr.matches("a.csv:3: ").count(), 1, "{}", three.stderr);

    let all = scratch.run("filter b.csv --take 1k --seed 1");
    assert_eq!(all.expect(1), scratch.read("b.csv"));
    assert_eq!(all.stderr, "sudoku: --take asks for 1,000, but only 3 records passed\n");
}

#[test]
fn by_solution_sees_one_grid_behind_different_puzzles() {
    let scratch = Scratch::new();
    scratch.run("generate puzzles -n 3k --seed 1 -o sparse.txt").ok();
    scratch.run("generate puzzles -n 200 --start 2900 --seed 1 --board-seed 1 --clues 40 -o dense.txt").ok();
    let dense = scratch.run("augment dense.txt -n 1 --seed 1").ok().to_owned();
    let unseen = lines(dense.lines().skip(100));
    scratch.write("in.txt", scratch.read("sparse.txt") + &dense);
    assert!(scratch.run("dedup in.txt").ok() == scratch.read("in.txt"));
    let expected = scratch.read("sparse.txt") + &unseen;
    assert!(every_way(&scratch, "dedup --by solution", false).iter().all(|output| *output == expected));

    assert_eq!(scratch.pipe("dedup --by solution --against sparse.txt", &dense).ok(), unseen);
    assert_eq!(scratch.pipe("dedup --by solution --exact --against sparse.txt", &dense).ok(), dense);
    assert_eq!(scratch.run("dedup dense.txt --by solution --exact --against sparse.txt").ok().lines().count(), 100);

    let outcome = scratch.pipe("dedup --by solution", one_of_each() + SOLUTION);
    assert_eq!(outcome.expect(1), lines([PUZZLE]));
    for note in [":2: more than one solution", ":3: two 9s in row 1", ":4: 80 cells"] {
        assert!(outcome.stderr.contains(note), "{}", outcome.stderr);
    }
}

#[test]
fn augment_refuses_a_field_that_a_disguise_would_contradict() {
    let scratch = Scratch::new();
    let rows =
        |board: &str| lines((1..).zip(as_grid(board).lines()).map(|(number, row)| format!("Row {number}: {row}")));
    let mask: String = PUZZLE.chars().map(|cell| if cell == '.' { '0' } else { '1' }).collect();
    let hint = scratch.run(&format!("explain {PUZZLE} --next")).ok().to_owned();
    let fewer = PUZZLE.replacen('3', ".", 1);
    for text in [
        format!("Solve {PUZZLE} now"),
        rows(PUZZLE),
        format!("The answer is {SOLUTION}."),
        rows(SOLUTION),
        mask,
        hint,
        fewer,
    ] {
        scratch.write("a.csv", format!("puzzle,note\n{PUZZLE},none\n{PUZZLE},\"{text}\"\n"));
        for ending in ["jsonl", "parquet"] {
            scratch.run(&format!("filter a.csv -o a.{ending}")).ok();
        }
        for file in ["a.csv", "a.jsonl", "a.parquet"] {
            scratch.run(&format!("augment {file} -n 2 --seed 1")).refused(&format!("{file}: the field `note` "));
        }
        assert_eq!(scratch.run("augment a.csv -n 2 --seed 1 --format csv").ok().lines().count(), 5);
    }
    scratch.run(&format!("explain {PUZZLE} -o steps.jsonl")).ok();
    scratch.run("augment steps.jsonl -n 1 --seed 1").refused("`steps`");
    scratch.write(
        "late.csv",
        format!("puzzle,note\n{}{PUZZLE},Solve {PUZZLE}\n", format!("{PUZZLE},none\n").repeat(2000)),
    );
    scratch.run("augment late.csv -n 1 --seed 1 -o out.csv").refused("`note`");
    assert!(!scratch.path("out.csv").exists());

    let (other, (new, solved)) =
        (PUZZLES[0], puzzle().disguises(1).with_solution(SOLUTION.parse().unwrap()).next().unwrap());
    let table = |puzzle: &str, solution: &str| {
        format!("puzzle,solution,again,parent,example\n{puzzle},{solution},{solution},{PUZZLE},Like {other}\n")
    };
    assert_eq!(
        scratch.pipe("augment -n 1 --seed 1", table(PUZZLE, SOLUTION)).ok(),
        table(&new.to_string(), &solved.to_string())
    );
}

#[test]
fn other_sides_and_rules_are_filtered_disguised_and_compared_by_their_cells() {
    for (options, named) in
        [("--size 6", "6×6"), ("--rules diagonal --clues 40", "diagonal"), ("--size 12 --clues 100", "12×12")]
    {
        let scratch = Scratch::new();
        scratch.run(&format!("generate puzzles -n 10 --seed 1 {options} --with-solution -o a.csv")).ok();
        scratch.run("augment a.csv -n 2 --seed 1 --keep -o more.csv").ok();
        let solutions = scratch.pipe("convert --column solution", scratch.read("more.csv")).ok().to_owned();
        let solutions = lines(solutions.lines().map(|line| line.split(',').next().unwrap()));
        assert_eq!(scratch.run("solve more.csv").ok(), solutions);
        assert_eq!(scratch.run("filter more.csv --unique --clues 4-").ok(), scratch.read("more.csv"));
        assert_eq!(scratch.run("filter more.csv --clues -3").ok().lines().count(), 1);
        assert_eq!(scratch.run("dedup more.csv a.csv --exact").ok(), scratch.read("more.csv"));
        assert_eq!(scratch.run("dedup more.csv --exact --against a.csv").ok().lines().count(), 21);
        scratch.run("split a.csv a.csv --exact --test-size 4 --seed 1 --train b.csv --test c.jsonl").ok();
        assert_eq!(scratch.run("dedup c.jsonl --exact --by solution --against b.csv").ok().lines().count(), 2);
        for command in ["dedup", "split --test-size 2 --seed 1 --train b --test c"] {
            scratch.run(&format!("{command} a.csv")).refused("--exact");
        }
        for condition in ["--level easy", "--se 2-", "--sample 0.5 --seed 1", "--take 1 --seed 1"] {
            scratch.run(&format!("filter a.csv {condition}")).refused(named);
        }
    }
}

/// Runs the shell commands under this heading of a page of the manual, and returns what they print.
#[cfg(unix)]
fn follow_recipe(scratch: &Scratch, page: &str, heading: &str) -> String {
    let (_, section) = page.split_once(&format!("\n## {heading}\n")).unwrap();
    let recipe = section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    let script = format!("sudoku() {{ \"$SUDOKU\" \"$@\"; }}\n{recipe}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-e", "-c", &script]).env("SUDOKU", env!("CARGO_BIN_EXE_sudoku")).current_dir(scratch.path(""));
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg(unix)]
fn the_recipes_in_the_manual_make_sets_that_share_no_grid_and_score_a_model() {
    let scratch = Scratch::new();
    follow_recipe(&scratch, include_str!("../../docs/datasets.md"), "A training set and a test set");
    let grids = |set: &str, shards: usize| -> Vec<Board> {
        let names: Vec<String> = scratch.names().into_iter().filter(|name| name.starts_with(set)).collect();
        assert_eq!(names.len(), shards);
        let outcome = scratch.run(&format!("filter {}", names.join(" ")));
        assert_eq!(outcome.ok().lines().next(), Some("puzzle,solution,clues,se,technique,status"));
        let grid = |(index, row): (usize, &str)| {
            let fields: Vec<&str> = row.split(',').collect();
            let [puzzle, solution] = [0, 1].map(|field| fields[field].parse::<Board>().unwrap());
            if index % 97 == 0 {
                assert_eq!(oracle::solutions(&puzzle, 2), [solution]);
                assert_eq!(fields[2..5].join(" "), format!("{} {}", puzzle.clues(), puzzle.rate_se().unwrap()));
            }
            solution.canonical().unwrap()
        };
        outcome.ok().lines().skip(1).enumerate().map(grid).collect()
    };
    let (test, train) = (grids("test-", 2), grids("train-", 4));
    assert_eq!([test.len(), train.len()], [500, 4 * 3500]);
    assert_eq!(test.iter().chain(&train).collect::<HashSet<_>>().len(), 4000);

    let page = include_str!("../../docs/answers.md");
    let printed = follow_recipe(&scratch, page, "Scoring predictions");
    assert!(printed.starts_with("498 of 500 solved") && page.contains(printed.trim()));
}
