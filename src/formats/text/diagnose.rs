//! Naming what an input is, where none of its records can be read.

use super::cells::{self, groups, unknown_blank};
use super::grids::{common_flaw, is_row};
use super::lines::{lines, trim};
use super::refusal::Refusal;
use super::words::is_comment;
use crate::formats::damage::Damage;

/// Looks in text that has no complete record for a cause that is common to all of it.
pub(super) fn diagnose(text: &[u8]) -> Option<Refusal> {
    // The evidence is in the first lines if it is anywhere.
    let sample =
        || (1..).zip(lines(text, 0)).filter(|(_, it)| !is_comment(it.text) && !trim(it.text).is_empty()).take(200);
    let numbered = || sample().map(|(number, line)| (number, line.text));
    if let Some((line, cause)) = common_flaw(numbered()) {
        return Some(Refusal::Damaged { line, cause });
    }
    let mut stripped = Vec::new();
    for (line, text) in numbered() {
        if let Some(cause) = text.split(|byte| b",;\t\"".contains(byte)).find_map(unknown_blank) {
            return Some(Refusal::Damaged { line, cause });
        }
        for field in text.split(|byte| b",;\t|: \"".contains(byte)) {
            match cells::packed(field) {
                Err(cause @ (Damage::Scientific | Damage::Length(729))) => {
                    return Some(Refusal::Damaged { line, cause });
                }
                Err(Damage::Length(16)) if field.iter().all(|&byte| byte <= b'4') => {
                    return Some(Refusal::OtherSize(4));
                }
                Err(Damage::Length(36)) if field.iter().all(|&byte| byte <= b'6') => {
                    return Some(Refusal::OtherSize(6));
                }
                Err(cause @ Damage::LeadingZeros(_)) => stripped.push(Refusal::Damaged { line, cause }),
                Err(Damage::Length(cells @ (256 | 625))) => return Some(Refusal::OtherSize(cells.isqrt() as usize)),
                _ => {}
            }
        }
    }
    // One short line may be a slip of the hand; several are a spreadsheet's work.
    if stripped.len() > 1 {
        return stripped.into_iter().next();
    }
    let is_row_of = |side: usize, line: &[u8]| {
        let tokens = || line.split(|byte| b",;\t|[] ".contains(byte)).filter(|token| !token.is_empty());
        let is_symbol = |byte: &u8| byte.is_ascii_hexdigit() || b"gG._".contains(byte);
        (tokens().count() == side && tokens().all(|token| token.len() <= 2 && token.iter().all(is_symbol)))
            || (tokens().map(<[u8]>::len).sum::<usize>() == side
                && tokens().flatten().all(is_symbol)
                && groups(line).count() > 0)
    };
    let is_grid_of = |&side: &usize| sample().filter(|(_, line)| is_row_of(side, line.text)).count() >= side;
    // A spreadsheet's row with five empty cells has four others, too.
    let is_nine_wide = sample().any(|(_, line)| is_row(line.text));
    [4, 6, 16].into_iter().filter(|_| !is_nine_wide).find(is_grid_of).map(Refusal::OtherSize)
}
