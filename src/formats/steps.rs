//! Writing an explanation: as numbered sentences, or as a JSON array of steps.

use crate::{Candidate, Explanation};
use std::io::Write;

/// Without the end of the last line.
pub(super) fn sentences(explanation: &Explanation, end_line: impl Fn(&mut Vec<u8>), out: &mut Vec<u8>) {
    for (index, line) in explanation.to_string().lines().enumerate() {
        if index > 0 {
            end_line(out);
        }
        out.extend_from_slice(line.as_bytes());
    }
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
        out.push(b'}');
    }
    out.push(b']');
}

fn candidates(candidates: &[Candidate], out: &mut Vec<u8>) {
    out.push(b'[');
    for (index, Candidate { row, column, digit }) in candidates.iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        out.extend_from_slice(&[b'[', b'0' + row, b',', b'0' + column, b',', b'0' + digit, b']']);
    }
    out.push(b']');
}
