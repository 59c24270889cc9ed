//! Where a chunk ends.

use crate::formats::error::Error;
use crate::formats::text::form::Form;
use crate::formats::text::lines::MAX_LINE;
use crate::formats::text::refusal::Refusal;

/// The most text that is looked at for the end of one record: the longest line, and its line end.
pub(super) const MAX_REACH: usize = MAX_LINE + 1;

/// Where a chunk of about `target` bytes ends in `text`, which starts `offset` bytes into the input and, if `at_end`,
/// runs to its end. `None` if that takes more text.
pub(super) fn chunk_len(
    form: &Form,
    text: &[u8],
    offset: u64,
    target: usize,
    at_end: bool,
) -> Result<Option<usize>, Error> {
    let mut reach = target;
    loop {
        if at_end && text.len() <= reach.min(MAX_LINE) {
            return Ok(Some(text.len()));
        }
        match form.cut(&text[..reach.min(text.len())], offset) {
            0 if reach > text.len() => return Ok(None),
            0 if reach == MAX_REACH => return Err(Refusal::LongLine(offset).into()),
            0 => reach = (reach + reach.div_ceil(2)).min(MAX_REACH),
            len => return Ok(Some(len)),
        }
        if at_end && text.len() < reach {
            return Ok(Some(text.len()));
        }
    }
}
