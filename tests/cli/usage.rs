//! Arguments, help, completions and the man page.

use crate::support::{PUZZLE, SOLUTION, Scratch, lines};

#[test]
fn bad_usage_is_status_2_and_leaves_sudoku_txt_alone() {
    let scratch = Scratch::new();
    scratch.write("sudoku.txt", "old");
    for (arguments, words) in [
        ("", "Usage"),
        ("-abc 1", "-a"),
        ("-s", "-s"),
        ("-q", "-s"),
        ("-s missing.txt", "missing.txt"),
        ("solve --append -f csv", "--append"),
        ("solve --limit 5", "--all"),
        ("solve -j 0", "1 or more"),
        ("solve -j 1M", "at most"),
        ("solve --backend vax", "portable"),
        ("solve --blank x", "--blank"),
        ("solve --column 0", "from 1"),
        ("count --limit -1", "negative"),
        ("count --limit 1e30", "too large"),
        ("solve .", "directory"),
    ] {
        scratch.run(arguments).refused(words);
    }
    assert_eq!((scratch.read("sudoku.txt"), scratch.names().len()), ("old".into(), 1));
}

#[test]
fn a_puzzle_may_stand_in_place_of_a_file() {
    let scratch = Scratch::new();
    for command in
        ["solve", "count", "rate", "canon", "convert -f csv", "dedup", "minimize", "filter --take 1 --seed 1"]
    {
        let piped = scratch.pipe(command, lines([PUZZLE, PUZZLE]));
        assert_eq!(
            scratch.run(&format!("{command} {PUZZLE} {}", PUZZLE.replace('.', "0"))).ok().replace('0', "."),
            piped.ok().replace('0', ".")
        );
    }
    assert_eq!(scratch.run(&format!("verify {SOLUTION} --puzzles {PUZZLE}")).ok(), "1 checked, 0 wrong\n");
    scratch.run(&format!("solve {}", &PUZZLE[1..])).refused("80");

    scratch.write(PUZZLE, lines([SOLUTION, SOLUTION]));
    assert_eq!(scratch.run(&format!("count {PUZZLE}")).ok(), "1\n1\n", "a file of that name comes first");
}

#[test]
fn every_command_has_examples_completions_and_a_place_in_the_man_page() {
    let scratch = Scratch::new();
    let (help, man, bash) = (scratch.run("--help"), scratch.run("man"), scratch.run("completions bash"));
    let listed = help.ok().lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let commands: Vec<&str> = names.filter(|name| *name != "help").collect();
    assert!(commands.contains(&"solve") && help.ok().contains("Examples:"));
    for command in commands {
        assert!(scratch.run(&format!("{command} --help")).ok().contains("Examples:"), "{command}");
        assert!(man.ok().contains(&format!(".SH \"SUDOKU {}", command.to_uppercase())), "{command}");
        assert!(bash.ok().contains(command), "{command}");
    }
}

#[test]
fn a_help_lists_only_what_its_command_takes() {
    let scratch = Scratch::new();
    let words = ["- pdf:", "--per-page", "- npy:", "- grid:", "--rules"];
    for (command, expected) in [
        ("generate puzzles", [true; 5]),
        ("evolve", [true, true, true, true, false]),
        ("solve", [false, false, true, true, true]),
        ("count", [false, false, true, false, true]),
        ("rate", [false; 5]),
    ] {
        let help = scratch.run(&format!("{command} --help"));
        assert_eq!(words.map(|word| help.ok().contains(word)), expected, "{command}");
    }
}
