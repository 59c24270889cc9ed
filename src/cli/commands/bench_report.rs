//! The results of `sudoku bench`, as a table or as JSON.

use crate::Backend;
use crate::bench::{Measurement, REPEATS, cpu_name};
use crate::cli::number::grouped;
use serde_json::json;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The columns of a terminal.
const WIDTH: usize = 80;

pub(super) struct Row {
    pub(super) workload: String,
    pub(super) backend: Backend,
    pub(super) threads: usize,
    /// In one thread's pass.
    pub(super) records: usize,
    pub(super) measurement: Measurement,
}

impl Row {
    fn nanoseconds(&self) -> f64 {
        1e9 / self.measurement.records_per_second
    }

    /// Sweeps a puzzle, guesses a puzzle, and the share of lanes that held a puzzle.
    fn search(&self) -> Option<[f64; 3]> {
        let (effort, records) = (self.measurement.effort?, self.records as f64);
        Some([effort.signature.sweeps as f64 / records, effort.signature.guesses as f64 / records, effort.lanes_full])
    }

    fn cells(&self) -> [String; 9] {
        let search = |show: fn([f64; 3]) -> String| self.search().map_or("-".into(), show);
        [
            self.workload.clone(),
            self.backend.to_string(),
            self.threads.to_string(),
            grouped(self.measurement.records_per_second.round() as u64),
            format!("{:.1}", self.nanoseconds()),
            format!("{:.0}%", 100.0 * self.measurement.spread),
            search(|[sweeps, ..]| format!("{sweeps:.1}")),
            search(|[_, guesses, _]| format!("{guesses:.2}")),
            search(|[.., full]| format!("{:.0}%", 100.0 * full)),
        ]
    }
}

/// Every measurement, and then the best of each workload.
pub(super) fn table(rows: &[Row]) -> String {
    let header = ["workload", "back end", "-j", "records/s", "ns each", "spread", "sweeps", "guesses", "lanes"];
    let all = std::iter::once(header.map(String::from)).chain(rows.iter().map(Row::cells));
    let title: String = format!("sudoku {VERSION} on {}", cpu_name()).chars().take(WIDTH).collect();
    let (all, best) = (aligned(&all.map(Vec::from).collect::<Vec<_>>()), aligned(&best_rates(rows)));
    format!("{title}\n\n{all}\nThis machine's best rates, in memory; each is the median of {REPEATS} repeats:\n{best}")
}

/// For each workload: the back end that is fastest on one thread, and its rate on each number of threads.
fn best_rates(rows: &[Row]) -> Vec<Vec<String>> {
    let rate = |row: &Row| row.measurement.records_per_second;
    let line = |rows: &[Row]| {
        let best = rows.iter().filter(|row| row.threads == 1).max_by(|a, b| rate(a).total_cmp(&rate(b)))?;
        let rates = rows.iter().filter(|row| row.backend == best.backend);
        let rates = rates.map(|row| format!(" {}/s at -j {}", grouped(rate(row).round() as u64), row.threads));
        Some([best.workload.clone(), best.backend.to_string()].into_iter().chain(rates).collect())
    };
    rows.chunk_by(|a, b| a.workload == b.workload).filter_map(line).collect()
}

/// Two columns of words, then columns of figures. The first loses its start if the lines would be too wide.
fn aligned(lines: &[Vec<String>]) -> String {
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let others: usize = (1..lines.first().map_or(0, Vec::len)).map(|column| width(column) + 1).sum();
    let room = width(0).min(WIDTH.saturating_sub(others)).max(1);
    let cell = |(column, cell): (usize, &String)| match (column, cell.chars().count()) {
        (0, len) if len > room => format!("…{}", cell.chars().skip(len + 1 - room).collect::<String>()),
        (0, _) => format!("{cell:<room$}"),
        (1, _) => format!("{cell:<0$}", width(column)),
        _ => format!("{cell:>0$}", width(column)),
    };
    lines.iter().map(|line| line.iter().enumerate().map(cell).collect::<Vec<_>>().join(" ") + "\n").collect()
}

pub(super) fn json(rows: &[Row]) -> String {
    let result = |row: &Row| {
        let search = |index: usize| row.search().map(|figures| figures[index]);
        json!({
            "workload": row.workload,
            "backend": row.backend.name(),
            "threads": row.threads,
            "records": row.records,
            "records_per_second": row.measurement.records_per_second,
            "nanoseconds_per_record": row.nanoseconds(),
            "spread": row.measurement.spread,
            "sweeps_per_puzzle": search(0),
            "guesses_per_puzzle": search(1),
            "lanes_full": search(2),
        })
    };
    let results: Vec<_> = rows.iter().map(result).collect();
    format!("{:#}\n", json!({ "version": VERSION, "cpu": cpu_name(), "repeats": REPEATS, "results": results }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_ends_with_the_rates_of_the_fastest_back_end() {
        let (slow, fast) = (Backend::default(), Backend::PORTABLE);
        let row = |backend, threads, records_per_second| Row {
            workload: "solve".into(),
            backend,
            threads,
            records: 10,
            measurement: Measurement { records_per_second, spread: 0.25, effort: None },
        };
        let text = table(&[row(slow, 1, 1000.0), row(fast, 1, 4000.0), row(fast, 2, 7000.0)]);
        let words = |line: usize| text.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(words(4), "solve portable 1 4,000 250000.0 25% - - -");
        assert!(words(8).starts_with("solve portable ") && words(8).ends_with(" 4,000/s at -j 1 7,000/s at -j 2"));
    }
}
