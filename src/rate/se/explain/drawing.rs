//! The grid of candidates before a step, with its pattern and its effect marked.
//!
//! ```text
//!        c1    c2  c3
//!      +----------------+
//!   r1 | 9     5   (2)8 |
//!   r2 | [28]  4   6    |
//! ```

use super::step::{Candidate, Step};
use std::fmt::{self, Write};

pub(super) const LEGEND: &str = "[ ] marks the pattern, ( ) what a step removes, and < > what it places.";

/// For each cell a bit for each candidate, the lowest for 1. A filled cell has that of its digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid(pub(super) [u16; 81]);

impl Grid {
    fn candidates(&self, cell: u8) -> impl Iterator<Item = Candidate> + use<> {
        let digits = self.0[usize::from(cell)];
        let all = (1..=9).map(move |digit| Candidate { row: cell / 9 + 1, column: cell % 9 + 1, digit });
        all.filter(move |candidate| digits >> (candidate.digit - 1) & 1 == 1)
    }

    pub(super) fn after(&self, step: &Step) -> Self {
        Self(std::array::from_fn(|cell| {
            let left = self.candidates(cell as u8).filter(|&candidate| !step.rules_out(candidate));
            left.map(|candidate| 1 << (candidate.digit - 1)).sum()
        }))
    }

    /// Each line ends with a line break.
    pub(super) fn draw(&self, step: &Step, out: &mut impl Write) -> fmt::Result {
        let cells: Vec<String> = (0..81).map(|cell| marked(self.candidates(cell), step)).collect();
        let widths: [usize; 9] =
            std::array::from_fn(|column| cells[column..].iter().step_by(9).map(String::len).fold(2, usize::max));
        let line = |cells: &[String], bar: &str| {
            let padded: Vec<String> = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
            padded.chunks(3).fold(bar.to_owned(), |line, stack| format!("{line} {} {bar}", stack.join(" ")))
        };
        let labels: Vec<String> = (1..=9).map(|column| format!("c{column}")).collect();
        let rule = line(&vec![String::new(); 9], "+").replace(' ', "-");
        writeln!(out, "   {}\n   {rule}", line(&labels, " ").trim_end())?;
        for (row, cells) in (1..).zip(cells.chunks(9)) {
            writeln!(out, "r{row} {}", line(cells, "|"))?;
            if row % 3 == 0 {
                writeln!(out, "   {rule}")?;
            }
        }
        Ok(())
    }
}

/// One cell's candidates. Neighbours that are marked alike share their brackets.
fn marked(candidates: impl Iterator<Item = Candidate>, step: &Step) -> String {
    let brackets = |candidate: &Candidate| match () {
        () if step.place == Some(*candidate) => ("<", ">"),
        () if step.remove.contains(candidate) => ("(", ")"),
        () if step.pattern.contains(candidate) => ("[", "]"),
        () => ("", ""),
    };
    let (candidates, mut text) = (candidates.collect::<Vec<_>>(), String::new());
    for alike in candidates.chunk_by(|one, other| brackets(one) == brackets(other)) {
        let (open, close) = brackets(&alike[0]);
        text += open;
        text.extend(alike.iter().map(|candidate| char::from(b'0' + candidate.digit)));
        text += close;
    }
    text
}
