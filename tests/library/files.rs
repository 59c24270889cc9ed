//! `RecordReader` and `RecordWriter`.

use std::io::{self, Cursor, Read};
use std::path::Path;
use sudoku_batch::{
    Board, Cancel, Error, ErrorKind, Format, Generated, PuzzleGenerator, PuzzleOptions, ReadOptions, RecordBatch,
    RecordReader, RecordWriter, WriteOptions,
};

/// Each record's puzzle and solution, where they can be read.
type Records = Vec<(Option<Board>, Option<Board>)>;

fn read_all(reader: Result<RecordReader, Error>) -> Result<Records, Error> {
    let (mut reader, mut batch, mut records) = (reader?, RecordBatch::new(), Vec::new());
    while reader.read(&mut batch)? {
        let puzzle = |record| batch.is_readable(record).then(|| batch.puzzles()[record]);
        records.extend((0..batch.len()).map(|record| (puzzle(record), batch.solution(record).copied())));
    }
    Ok(records)
}

/// More records than a batch holds.
fn made() -> Vec<Generated> {
    PuzzleGenerator::new(1, &PuzzleOptions::new()).unwrap().generate(0..50).unwrap().repeat(300)
}

fn write(path: &Path, options: &WriteOptions, made: &[Generated], with_solutions: bool) {
    let mut writer = RecordWriter::create(path, &options.clone().with_solutions(with_solutions)).unwrap();
    for some in [&made[..1], &[], &made[1..]] {
        let (puzzles, solutions): (Vec<_>, Vec<_>) = some.iter().map(|it| (it.puzzle, Some(it.solution))).unzip();
        writer.write(&puzzles, with_solutions.then_some(&solutions)).unwrap();
    }
    writer.finish().unwrap();
}

#[test]
fn what_is_written_reads_back_in_every_format() {
    let (folder, made) = (tempfile::tempdir().unwrap(), made());
    let path = folder.path().join("records");
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Pdf) {
        // In grids, a solution is a board of its own.
        for with_solutions in [false, !matches!(format, Format::Grid | Format::Pretty)] {
            write(&path, &WriteOptions::new().format(format), &made, with_solutions);
            let expected: Records =
                made.iter().map(|it| (Some(it.puzzle), with_solutions.then_some(it.solution))).collect();
            let read = read_all(RecordReader::open(&path, &ReadOptions::new().map(with_solutions))).unwrap();
            assert!(read == expected, "{format}");
        }
    }
}

#[test]
fn an_unreadable_record_keeps_its_place_and_its_line() {
    let lines = made()
        .into_iter()
        .enumerate()
        .map(|(id, it)| if id == 14_000 { "x,N/A\n".into() } else { format!("{id},{}\n", it.puzzle) });
    let text = "id,puzzle\n".to_owned() + &lines.collect::<String>();
    let (mut reader, mut batch) =
        (RecordReader::new(Cursor::new(text), &ReadOptions::new()).unwrap(), RecordBatch::new());
    let (mut bytes, mut damaged) = (Vec::new(), Vec::new());
    let mut writer = RecordWriter::new(&mut bytes, &WriteOptions::new()).unwrap();
    while reader.read(&mut batch).unwrap() {
        damaged.extend((0..batch.len()).filter(|&record| !batch.is_readable(record)).map(|record| batch.line(record)));
        writer.write_batch(&batch, None).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!(damaged, [14_002]);
    assert_eq!(String::from_utf8(bytes).unwrap().lines().position(|line| line == "invalid"), Some(14_000));
}

#[test]
fn an_error_has_its_kind_and_names_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.csv.gz");
    let kind = |options: ReadOptions| {
        let error = read_all(RecordReader::open(&path, &options)).unwrap_err();
        assert!(error.to_string().contains("p.csv.gz"), "{error}");
        error.kind()
    };
    assert_eq!(kind(ReadOptions::new()), ErrorKind::NotFound);
    write(&path, &WriteOptions::new(), &made(), false);
    assert_eq!(kind(ReadOptions::new().column("quiz")), ErrorKind::Request);
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 20]).unwrap();
    assert_eq!(kind(ReadOptions::new()), ErrorKind::Damaged);
    std::fs::write(&path, b"%PDF-1.7\n\0\0\0").unwrap();
    assert_eq!(kind(ReadOptions::new()), ErrorKind::Unsupported);
}

#[test]
fn another_thread_can_end_an_endless_reading() {
    let first = Cursor::new(format!("{}\n", Board::EMPTY).repeat(100));
    let cancel = Cancel::new();
    let reader = RecordReader::new(first.chain(io::repeat(b'\n')), &ReadOptions::new().cancel(&cancel));
    let reading = std::thread::spawn(move || read_all(reader));
    cancel.cancel();
    assert_eq!(reading.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_writer_that_is_not_finished_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    std::fs::write(&path, "old").unwrap();
    let mut writer = RecordWriter::create(&path, &WriteOptions::new()).unwrap();
    writer.write(&[Board::EMPTY], None).unwrap();
    assert_eq!(writer.write(&[Board::EMPTY], Some(&[None])).unwrap_err().kind(), ErrorKind::Request);
    drop(writer);
    assert_eq!((std::fs::read_to_string(&path).unwrap(), folder.path().read_dir().unwrap().count()), ("old".into(), 1));
}

#[test]
fn other_rules_are_written_and_read_back_but_never_taken_for_classic() {
    use sudoku_batch::{GridGenerator, Grids, PuzzleOptions, Rules};
    for (side, words) in [(6, "classic"), (9, "diagonal")] {
        let rules = Rules::parse(words, side).unwrap();
        let made = GridGenerator::new(&rules, 1, &PuzzleOptions::new()).unwrap().generate(0..3).unwrap();
        let (puzzles, mut bytes) = (Grids::new(&rules, &made.puzzles).unwrap(), Vec::new());
        let mut classic = RecordWriter::new(Vec::new(), &WriteOptions::new()).unwrap();
        assert_eq!(classic.write_grids(puzzles, None).unwrap_err().kind(), ErrorKind::Request);
        let mut writer =
            RecordWriter::new(&mut bytes, &WriteOptions::new().rules(&rules).with_solutions(true)).unwrap();
        writer.write_grids(puzzles, Some(&made.solutions)).unwrap();
        writer.finish().unwrap();

        let open = |options| RecordReader::new(std::io::Cursor::new(bytes.clone()), &options);
        assert!(open(ReadOptions::new()).unwrap_err().to_string().contains("any_rules"));
        let mut batch = RecordBatch::new();
        assert!(open(ReadOptions::new().any_rules(true)).unwrap().read(&mut batch).unwrap());
        assert_eq!((batch.grids().cells(), batch.grids().rules(2)), (puzzles.cells(), &rules));
        assert_eq!(batch.solution_cells(2), Some(&made.solutions[2 * side * side..]));
    }
}
