//! Solves a file of any size and form in bounded memory, and writes each puzzle with its solution.
//!
//!     cargo run --release --example solve_file -- puzzles.csv.zip solved.csv.zst

use std::process::ExitCode;
use sudoku_batch::{
    Cancel, Error, ErrorKind, ReadOptions, RecordBatch, RecordReader, RecordWriter, Solver, WriteOptions,
};

/// Returns the number of records.
fn solve_file(input: &str, output: &str) -> Result<usize, Error> {
    // Another thread could end all of this with a clone's `cancel()`.
    let cancel = Cancel::new();
    let mut reader = RecordReader::open(input, &ReadOptions::new().cancel(&cancel))?;
    let mut writer = RecordWriter::create(output, &WriteOptions::new().with_solutions(true))?;

    // The same buffers serve every batch.
    let (solver, mut batch, mut solutions, mut records) = (Solver::new(), RecordBatch::new(), Vec::new(), 0);
    while reader.read(&mut batch)? {
        for record in 0..batch.len() {
            if let Some(damage) = batch.damage(record) {
                eprintln!("{input}:{}: {damage}", batch.line(record));
            }
        }
        solutions.resize(batch.len(), None);
        solver.solve_into(batch.puzzles(), &mut solutions, &cancel)?;
        writer.write_batch(&batch, Some(&solutions))?;
        records += batch.len();
    }
    reader.warnings().iter().for_each(|warning| eprintln!("{input}: warning: {warning}"));
    writer.finish()?;
    Ok(records)
}

fn main() -> ExitCode {
    let [_, input, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        eprintln!("usage: solve_file INPUT OUTPUT");
        return ExitCode::FAILURE;
    };
    match solve_file(input, output) {
        Ok(records) => {
            eprintln!("wrote {records} records to {output}");
            return ExitCode::SUCCESS;
        }
        Err(error) if error.kind() == ErrorKind::Damaged => eprintln!("{error}\nTry to download it again."),
        Err(error) => eprintln!("{error}"),
    }
    ExitCode::FAILURE
}
