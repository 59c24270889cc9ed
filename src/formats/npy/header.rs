//! The header, as `numpy.lib.format` describes it.
//!
//! ```text
//! \x93NUMPY  version  length  {'descr': '|u1', 'fortran_order': False, 'shape': (1000, 81), }  spaces  \n
//! ```

use std::io::{self, Read};

use npyz::{DType, NpyHeader, Order, TypeChar};

use super::element::Element;
use crate::Rules;
use crate::formats::error::{Error, ErrorKind};

/// The first bytes of every `.npy` file.
pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// The size of the headers that we write. It fits any number of rows, so that a header can be replaced in place.
const WRITTEN_LEN: usize = 128;

/// An array of plain numbers has a header of about a hundred bytes. A far longer one is not worth reading.
const MAX_TEXT: u32 = 1 << 16;

const SHAPES: &str = "(N, 81) or (N, 9, 9), or (N, 2, 81) or (N, 2, 9, 9) with solutions, or the same for another side";

/// What a header says of an array of boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ArrayHeader {
    pub(super) element: Element,
    /// Whether the first index runs fastest, so that the same cell of all rows lies together.
    pub(super) is_fortran: bool,
    pub(super) rows: u64,
    pub(super) side: usize,
    /// How many boards a row has: 1 or 2.
    pub(super) boards: usize,
    /// Whether a board has two indices, not one.
    pub(super) is_square: bool,
    could_be_4x4: bool,
    /// The header's own size in bytes.
    pub(super) len: u64,
}

impl ArrayHeader {
    /// Reads the header, and no byte more. `side` is the one that the user gave, if any.
    pub(super) fn read(input: &mut dyn Read, side: Option<usize>) -> Result<Self, Error> {
        let bytes = read_bytes(input)?;
        let header = NpyHeader::from_reader(&bytes[..]).map_err(|_| damaged("it gives no type, order and shape"))?;
        let element = element(&header.dtype())?;
        let side_of = |cells: u64| Rules::SIDES.into_iter().find(|side| (side * side) as u64 == cells);
        let square = |rows: u64, columns: u64| side_of(rows.saturating_mul(columns)).filter(|_| rows == columns);
        let (rows, boards, side, is_square) = match *header.shape() {
            [0] => (0, 1, side.or(Some(9)), false),
            [cells] => (1, 1, side_of(cells), false),
            [16, 16] if side == Some(4) => (16, 1, side, false),
            [rows, columns] if square(rows, columns).is_some() => (1, 1, square(rows, columns), true),
            [rows, cells] => (rows, 1, side_of(cells), false),
            [rows, 2, cells] => (rows, 2, side_of(cells), false),
            [rows, high, wide] => (rows, 1, square(high, wide), true),
            [rows, 2, high, wide] => (rows, 2, square(high, wide), true),
            _ => (0, 0, None, false),
        };
        let side = side.ok_or_else(|| other_shape(header.shape()))?;
        let (is_fortran, len) = (header.order() == Order::Fortran, bytes.len() as u64);
        let could_be_4x4 = header.shape() == [16, 16];
        Ok(Self { element, is_fortran, rows, side, boards, is_square, could_be_4x4, len })
    }

    /// An array of shape (16, 16) is sixteen 4×4 boards if none of its `numbers` is above 4, unless the user gave a side.
    pub(super) fn given_numbers(self, numbers: &[f64], side: Option<usize>) -> Self {
        let is_4x4 = self.could_be_4x4 && side.is_none() && numbers.iter().all(|&number| number <= 4.0);
        if is_4x4 { Self { rows: 16, side: 4, is_square: false, ..self } } else { self }
    }

    /// How many bytes a row takes.
    pub(super) fn row_len(&self) -> usize {
        self.side * self.side * self.boards * self.element.size
    }
}

/// The whole header, once it is safe to hand to `npyz`, which trusts every size that a header claims.
fn read_bytes(input: &mut dyn Read) -> Result<Vec<u8>, Error> {
    let mut fill = |bytes: &mut [u8]| {
        input.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => damaged("it is cut short"),
            _ => error.into(),
        })
    };
    let (mut start, mut len) = ([0; 8], [0; 4]);
    fill(&mut start)?;
    let width = match start[MAGIC.len()..] {
        [1, 0] => 2,
        [2 | 3, 0] => 4,
        _ => {
            let cause = format!("version {}.{} of .npy is not read: save it with numpy.save", start[6], start[7]);
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };
    fill(&mut len[..width])?;
    if u32::from_le_bytes(len) > MAX_TEXT {
        return Err(damaged("it claims over 64 KiB"));
    }
    let mut text = vec![0; u32::from_le_bytes(len) as usize];
    fill(&mut text)?;
    if text.windows(2).any(|pair| pair == b"[(") {
        let cause = "the array has named fields: save the puzzles' field alone";
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    // The parser's time doubles with each bracket in another, and it multiplies the lengths of the axes unchecked.
    let mut lengths = text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let size = lengths
        .try_fold(1_u64, |size, digits| size.checked_mul(str::from_utf8(digits).ok()?.parse::<u64>().ok()?.max(1)));
    if size.is_none() || text.iter().filter(|byte| b"([{".contains(byte)).count() > 3 {
        return Err(damaged("no array has such a shape"));
    }
    Ok([&start, &len[..width], &text].concat())
}

fn element(description: &DType) -> Result<Element, Error> {
    const NUMBERS: &str = "save integers, as with numpy.save(path, array.astype('uint8'))";
    let DType::Plain(name) = description else { return Err(damaged("it gives no type")) };
    let cause = match (Element::of(name), name.type_char()) {
        (Some(element), _) => return Ok(element),
        (_, TypeChar::Object) => format!("the array holds pickled objects, which are never loaded: {NUMBERS}"),
        (_, TypeChar::UnicodeStr | TypeChar::ByteStr) => {
            "the array holds strings: write them as lines, with numpy.savetxt(path, array.astype(str), fmt='%s')".into()
        }
        _ => format!("the array's type is {name}, which is not read: {NUMBERS}"),
    };
    Err(Error::new(ErrorKind::Unsupported, cause))
}

fn other_shape(shape: &[u64]) -> Error {
    let way_out = match *shape {
        [_, 9, 9, 9 | 10] | [_, 81, 9 | 10] | [_, 729] => {
            format!("if its cells are one-hot, make a digit of each; boards are {SHAPES}")
        }
        _ => format!("reshape it to {SHAPES}"),
    };
    Error::new(ErrorKind::Unsupported, format!("an array of shape {} holds no boards: {way_out}", tuple(shape)))
}

fn damaged(cause: &str) -> Error {
    Error::new(
        ErrorKind::Damaged,
        format!("the header of this NumPy array is damaged ({cause}): fetch or save it again"),
    )
}

/// A shape as Python writes it.
fn tuple(shape: &[u64]) -> String {
    let numbers: Vec<String> = shape.iter().map(u64::to_string).collect();
    format!("({}{})", numbers.join(", "), if shape.len() == 1 { "," } else { "" })
}

/// The header of an array in C order, whose type NumPy calls `element`.
pub(super) fn written(element: &str, shape: &[u64]) -> Vec<u8> {
    let text = format!("{{'descr': '{element}', 'fortran_order': False, 'shape': {}, }}", tuple(shape));
    let mut header = [MAGIC, &[1, 0], &(WRITTEN_LEN as u16 - 10).to_le_bytes(), text.as_bytes()].concat();
    header.resize(WRITTEN_LEN - 1, b' ');
    header.push(b'\n');
    header
}
