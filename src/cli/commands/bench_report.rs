//! The results of `sudoku bench`, as a table or as JSON.

use crate::Backend;
use crate::bench::{Measurement, REPEATS, cpu_name};
use crate::cli::number::grouped;
use serde_json::json;

const VERSION: &str = env!("CARGO_PKG_VERSION");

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
        let sweeps = effort.sweeps as f64;
        Some([sweeps / records, effort.guesses as f64 / records, sweeps / effort.capacity as f64])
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

pub(super) fn table(rows: &[Row]) -> String {
    let header =
        ["workload", "back end", "threads", "records/s", "ns/record", "spread", "sweeps", "guesses", "lanes full"];
    let lines: Vec<[String; 9]> =
        std::iter::once(header.map(String::from)).chain(rows.iter().map(Row::cells)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let mut text = format!("sudoku {VERSION} on {}: the median of {REPEATS} repeats, in memory\n\n", cpu_name());
    for line in &lines {
        let cells = line.iter().enumerate().map(|(column, cell)| match width(column) {
            width if column < 2 => format!("{cell:<width$}"),
            width => format!("{cell:>width$}"),
        });
        text += &(cells.collect::<Vec<_>>().join("  ") + "\n");
    }
    text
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
