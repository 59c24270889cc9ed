//! Kept columns in whatever table an output's ending chooses.

use crate::support::{PUZZLE, SOLUTION, Scratch, as_grid, lines};

/// What `command` writes to a file of this name, from `input`.
fn written(command: &str, input: &str, name: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("in", input);
    scratch.run(&format!("{command} in -o {name}")).ok();
    scratch.read(name)
}

#[test]
fn a_csv_is_kept_in_every_table() {
    let csv = format!("id,puzzle,note\n007,{PUZZLE},\" a, \"\"b\"\"\"\n");
    let object = format!(r#"{{"id":"007","puzzle":"{PUZZLE}","note":" a, \"b\""}}"#);
    assert_eq!(written("dedup", &csv, "out.csv"), csv);
    assert_eq!(written("dedup", &csv, "out.tsv"), format!("id\tpuzzle\tnote\n007\t{PUZZLE}\t\" a, \"\"b\"\"\"\n"));
    assert_eq!(written("filter", &csv, "out.ndjson"), format!("{object}\n"));
    assert_eq!(written("filter", &csv, "out.json"), format!("[\n{object}\n]\n"));
    assert_eq!(written("count --append", &csv, "out.jsonl"), object.replace('}', ",\"solutions\":1}\n"));
    assert_eq!(written("filter -f csv", &csv, "out.csv"), format!("puzzle,status\n{PUZZLE},ok\n"));
}

#[test]
fn json_lines_are_kept_as_they_are_written() {
    let objects =
        [format!(r#"{{"puzzle": "{PUZZLE}", "t": 1.50}}"#), format!(r#"{{"tags": [1, "a"], "puzzle": "{PUZZLE}"}}"#)];
    let text = lines(&objects);
    assert_eq!(written("filter", &text, "out.json"), format!("[\n{}\n]\n", objects.join(",\n")));
    let csv = format!("puzzle,t,tags\n{PUZZLE},1.50,\n{PUZZLE},,\"[1, \"\"a\"\"]\"\n");
    assert_eq!(written("filter", &text, "out.csv"), csv);
}

#[test]
fn records_that_are_only_boards_get_a_header() {
    for input in [lines([PUZZLE]), as_grid(PUZZLE)] {
        assert_eq!(written("solve --append", &input, "out.csv"), format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n"));
    }
}

#[test]
fn json_is_one_array_however_many_blocks_and_parts_it_has() {
    let scratch = Scratch::new();
    scratch.write("in", lines([PUZZLE; 9000]));
    let objects = scratch.run("convert in -f jsonl").ok().lines().collect::<Vec<_>>().join(",\n");
    assert!(scratch.run("convert in -f json -j 3").ok() == format!("[\n{objects}\n]\n"));
    let part: serde_json::Value = serde_json::from_str(scratch.run("convert in -f json --part 2/3").ok()).unwrap();
    assert_eq!(part.as_array().unwrap().len(), 3000);
    assert_eq!(scratch.run("filter in --clues 80 -f json").ok(), "[\n]\n");
}

#[test]
fn parts_of_a_table_in_another_form_have_one_header() {
    let scratch = Scratch::new();
    scratch.write("in", format!("id;puzzle\n{}", lines((0..9).map(|id| format!("{id};{PUZZLE}")))));
    scratch.run("filter in -o whole.tsv").ok();
    let part = |part| {
        scratch.run(&format!("filter in --part {part}/3 -o part.tsv")).ok();
        scratch.read("part.tsv")
    };
    assert_eq!((1..=3).map(part).collect::<String>(), scratch.read("whole.tsv"));
}

#[test]
fn convert_puts_the_other_columns_of_all_inputs_after_its_own() {
    let scratch = Scratch::new();
    scratch.write("a", format!("id,quizzes,solutions\n7,{PUZZLE},{SOLUTION}\n"));
    scratch.write("b", format!("{{\"level\": 2, \"puzzle\": \"{PUZZLE}\", \"id\": 8}}\n"));
    scratch.write("c", as_grid(PUZZLE));
    let rows = [format!("{PUZZLE},{SOLUTION},ok,7,"), format!("{PUZZLE},,ok,8,2"), format!("{PUZZLE},,ok,,")];
    let expected = format!("puzzle,solution,status,id,level\n{}", lines(rows));
    for command in ["convert a b c -o out.csv", "convert a b c -o all.parquet", "convert all.parquet -o out.csv"] {
        scratch.run(command).ok();
        assert_eq!(scratch.read("out.csv"), expected, "{command}");
    }
}

#[test]
fn convert_keeps_a_status_of_ours_in_its_place_and_any_other_beside_it() {
    let ours = format!("puzzle,count,status\n{PUZZLE},5,limit\n");
    assert_eq!(written("convert", &ours, "out.csv"), format!("puzzle,status,count\n{PUZZLE},limit,5\n"));
    let other = format!("puzzle,status\n{PUZZLE},draft\n");
    assert_eq!(written("convert", &other, "out.csv"), format!("puzzle,status,status_2\n{PUZZLE},ok,draft\n"));
}

#[test]
fn convert_never_drops_a_field_that_comes_late() {
    let scratch = Scratch::new();
    let object = |more: &str| format!("{{\"puzzle\":\"{PUZZLE}\"{more}}}\n");
    scratch.write("in", object("").repeat(5000) + &object(",\"id\":1"));
    scratch.run("convert in -o out.csv").refused("a field \"id\"");
    scratch.run("convert in -o out.jsonl").ok();
    assert!(scratch.read("out.jsonl").ends_with(&object(",\"status\":\"ok\",\"id\":1")));
}
