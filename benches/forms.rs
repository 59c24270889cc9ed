//! What each form of input costs: `sudoku solve` on a million easy puzzles, file to file, against plain lines; and
//! compressed input against its decoder alone. Set `TMPDIR=/dev/shm` to keep the disk out of it.

mod texts;

use sirocco::Format::Gzip;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const PUZZLES: usize = 1_000_000;
const RUNS: usize = 5;

/// Each form, and the most that it should take as a multiple of plain lines.
const FORMS: [(&str, f64); 4] = [("lines", 1.0), ("crlf", 1.1), ("pairs", 1.5), ("grids", 2.0)];

/// The least share of its decoder's speed that compressed input should reach.
const DECODER_SHARE: f64 = 0.8;

fn main() -> io::Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised and without this argument.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("input"), folder.path().join("output"));
    let pairs = texts::pairs(PUZZLES);
    let mut plain = None;
    for (form, most) in FORMS {
        fs::write(&input, texts::text(form, &pairs))?;
        let time = solve(&input, &output, 1)?;
        let answers = fs::read(&output)?;
        let (plain_time, plain_answers) = plain.get_or_insert_with(|| (time, answers.clone()));
        assert!(answers == *plain_answers, "{form} gives other answers than lines");
        println!("{form:6}{time:6.0} ns a puzzle, {:.2} times plain lines (aim: at most {most})", time / *plain_time);
    }

    let lines = texts::text("lines", &pairs);
    let gzip = sirocco::compress(Gzip, sirocco::deflate::Level::DEFAULT, &lines);
    for (name, bytes) in [("gzip", gzip), ("zstd", zstd::encode_all(&lines[..], 3)?)] {
        fs::write(&input, bytes)?;
        let alone = best(|| match name {
            "gzip" => drain(sirocco::inflate::Reader::new(Gzip, io::BufReader::new(File::open(&input)?))),
            _ => drain(zstd::Decoder::new(File::open(&input)?)?),
        })?;
        let time = solve(&input, &output, 2)?;
        assert!(plain.as_ref().is_some_and(|(_, answers)| fs::read(&output).is_ok_and(|read| read == *answers)));
        println!("{name:6}{time:6.0} ns a puzzle, {:.2} of its decoder's speed (aim: {DECODER_SHARE})", alone / time);
    }
    Ok(())
}

fn solve(input: &Path, output: &Path, threads: usize) -> io::Result<f64> {
    // Freeing an old output would be timed too, so each run writes a new one.
    let folder = tempfile::tempdir()?;
    let mut runs = 0;
    let time = best(|| {
        runs += 1;
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
        command.arg("solve").arg(input).arg("-o").arg(folder.path().join(runs.to_string()));
        assert!(command.args(["-q", "-j", &threads.to_string()]).status()?.success());
        Ok(())
    })?;
    fs::rename(folder.path().join(runs.to_string()), output)?;
    Ok(time)
}

fn drain(mut decoder: impl Read) -> io::Result<()> {
    let mut buffer = vec![0; 256 << 10];
    while decoder.read(&mut buffer)? > 0 {}
    Ok(())
}

/// The least time that `run` takes, in nanoseconds a puzzle.
fn best(mut run: impl FnMut() -> io::Result<()>) -> io::Result<f64> {
    (0..RUNS).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        run()?;
        Ok(best.min(start.elapsed().as_secs_f64() * 1e9 / PUZZLES as f64))
    })
}
