//! Boards that differ only in their labels have texts that do too. So one text is made, and then relabelled.

use super::batch::{Batch, Lineage, Present, Status, Values};
use super::block::Block;
use super::encoder::Encoder;
use super::error::Error;
use super::layout::Layout;
use super::style::Style;
use crate::Board;
use std::ops::Range;

/// The text of some finished boards. No text format has digits of its own, and in each all boards take equal room.
pub(crate) struct RelabelledText {
    style: Style,
    text: Vec<u8>,
    /// The bytes of one board and a separator.
    stride: usize,
}

impl RelabelledText {
    /// `None` unless the layout, whose one field must be a board, is text with nothing around its rows.
    pub(crate) fn new(layout: &Layout, boards: &[Board]) -> Result<Option<Self>, Error> {
        if !layout.format().can_be_joined() {
            return Ok(None);
        }
        let (columns, statuses) = (&[(Values::boards(boards), Present::Always)], &vec![Status::Ok; boards.len()]);
        let (batch, mut block) = (Batch { side: 9, fields: &layout.fields, columns, statuses }, Block::default());
        Encoder::new(layout)?.start(None)?.encode(&batch, Lineage::From(0), &mut block)?;
        let stride = (block.bytes.len() + layout.style.separator().len()) / boards.len();
        Ok(Some(Self { style: layout.style, text: block.bytes, stride }))
    }

    /// The bytes that a board takes.
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// Adds these of the boards to `block`, with each digit `d` turned into `labels[d - 1]`.
    pub(crate) fn encode(&self, boards: Range<usize>, labels: &[u8; 9], block: &mut Block) {
        let separator = self.style.separator();
        block.separate(separator);
        let text = &self.text[boards.start * self.stride..boards.end * self.stride - separator.len()];
        self.style.backend.relabel(text, labels, &mut block.bytes);
        block.rows += boards.len() as u64;
    }
}
