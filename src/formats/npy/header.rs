//! The header, as `numpy.lib.format` describes it.
//!
//! ```text
//! \x93NUMPY  version  length  {'descr': '|u1', 'fortran_order': False, 'shape': (1000, 81), }  spaces  \n
//! ```

use std::io::{self, Read};

use npyz::{DType, NpyHeader, Order, TypeChar};

use super::element::Element;
use crate::formats::error::{Error, ErrorKind};

/// The first bytes of every `.npy` file.
pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// The size of the headers that we write. It fits any number of rows, so that a header can be replaced in place.
const WRITTEN_LEN: usize = 128;

/// An array of plain numbers has a header of about a hundred bytes. A far longer one is not worth reading.
const MAX_TEXT: u32 = 1 << 16;

const SHAPES: &str = "(N, 81) or (N, 9, 9), or (N, 2, 81) or (N, 2, 9, 9) with solutions";

/// What a header says of an array of boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) element: Element,
    /// Whether the first index runs fastest, so that the same cell of all rows lies together.
    pub(super) is_fortran: bool,
    pub(super) rows: u64,
    /// How many boards a row has: 1 or 2.
    pub(super) boards: usize,
    /// Whether a board has two indices, not one.
    pub(super) is_square: bool,
    /// The header's own size in bytes.
    pub(super) len: u64,
}

impl Header {
    /// Reads the header, and no byte more.
    pub(super) fn read(input: &mut dyn Read) -> Result<Self, Error> {
        let bytes = read_bytes(input)?;
        let header = NpyHeader::from_reader(&bytes[..]).map_err(|_| damaged("it gives no type, order and shape"))?;
        let element = element(&header.dtype())?;
        let (rows, boards, is_square) = match *header.shape() {
            [0] => (0, 1, false),
            [81] => (1, 1, false),
            [9, 9] => (1, 1, true),
            [rows, 81] => (rows, 1, false),
            [rows, 9, 9] => (rows, 1, true),
            [rows, 2, 81] => (rows, 2, false),
            [rows, 2, 9, 9] => (rows, 2, true),
            _ => return Err(other_shape(header.shape())),
        };
        let (is_fortran, len) = (header.order() == Order::Fortran, bytes.len() as u64);
        Ok(Self { element, is_fortran, rows, boards, is_square, len })
    }

    /// How many bytes a row takes.
    pub(super) fn row_len(&self) -> usize {
        81 * self.boards * self.element.size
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
        [.., 4, 4] | [.., 6, 6] | [.., 16, 16] | [.., 25, 25] | [_, 16 | 36 | 256 | 625] => {
            "these may be puzzles of another size, and only 9×9 is read".to_owned()
        }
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
