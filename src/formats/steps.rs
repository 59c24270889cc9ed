//! Writing an explanation: as numbered sentences, or as a JSON array of steps.

use crate::{Candidate, Explanation};
use std::io::Write;

/// With `has_grids`, the candidates are drawn before each step that is no single. `line` writes one line.
pub(super) fn sentences(explanation: &Explanation, has_grids: bool, line: impl FnMut(&str)) {
    let text = if has_grids { format!("{explanation:#}") } else { explanation.to_string() };
    text.lines().for_each(line);
}

/// The JSON as one field of CSV.
pub(super) fn quoted_json(explanation: &Explanation, out: &mut Vec<u8>) {
    let mut text = Vec::new();
    json(explanation, &mut text);
    out.push(b'"');
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(piece);
        out.extend(piece.ends_with(b"\"").then_some(b'"'));
    }
    out.push(b'"');
}

pub(super) fn json(explanation: &Explanation, out: &mut Vec<u8>) {
    out.push(b'[');
    for (index, step) in explanation.steps().iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        let (technique, units, tenths) = (step.technique(), step.tenths() / 10, step.tenths() % 10);
        write!(out, r#"{{"technique":"{technique}","se":{units}.{tenths},"place":"#).expect("a Vec takes every write");
        candidates(step.place(), out);
        out.extend_from_slice(br#","remove":"#);
        candidates(step.remove(), out);
        out.extend_from_slice(br#","text":"#);
        serde_json::to_writer(&mut *out, step.text()).expect("a Vec takes every write");
        out.extend_from_slice(br#","cells":"#);
        lists(step.cells().into_iter().map(<[u8; 2]>::from), out);
        out.push(b'}');
    }
    out.push(b']');
}

fn candidates(candidates: &[Candidate], out: &mut Vec<u8>) {
    lists(candidates.iter().map(|candidate| [candidate.row, candidate.column, candidate.digit]), out);
}

/// A list of lists of numbers below ten.
fn lists<const N: usize>(lists: impl Iterator<Item = [u8; N]>, out: &mut Vec<u8>) {
    out.push(b'[');
    for (index, numbers) in lists.enumerate() {
        out.extend((index > 0).then_some(b','));
        for (place, number) in numbers.into_iter().enumerate() {
            out.extend_from_slice(&[if place == 0 { b'[' } else { b',' }, b'0' + number]);
        }
        out.push(b']');
    }
    out.push(b']');
}
