//! A walk through a footer, before the `parquet` crate reads it.
//!
//! The crate reserves memory for the length that a list claims, and recurses as deep as a schema goes. Either could
//! end the process where no error can be caught, so both are checked here. A footer is in Thrift's compact protocol.

use crate::formats::parquet::varint;

/// How deep columns may be nested, counting two for a list. Thrift's own structs get the same limit.
const MAX_DEPTH: usize = 64;

/// The most row groups, or columns, that a file may have.
const MAX_ITEMS: u64 = 1 << 20;

/// The field of `FileMetaData` that lists the schema's nodes, and the field of a node that counts its children.
const SCHEMA: i64 = 2;
const CHILDREN: i64 = 5;

/// Whether the footer is well formed, and within the limits.
pub(super) fn is_sound(footer: &[u8]) -> bool {
    Walk { rest: footer }.footer().is_some()
}

struct Walk<'a> {
    rest: &'a [u8],
}

impl Walk<'_> {
    fn footer(&mut self) -> Option<()> {
        let mut id = 0;
        while let Some(kind) = self.field(&mut id)? {
            match id {
                SCHEMA => self.schema()?,
                _ => self.skip_field(kind, 0)?,
            }
        }
        Some(())
    }

    /// The nodes come parents first.
    fn schema(&mut self) -> Option<()> {
        // How many children each open group still awaits.
        let mut open: Vec<u64> = Vec::new();
        for _ in 0..self.list()?.0 {
            let (mut id, mut children) = (0, 0);
            while let Some(kind) = self.field(&mut id)? {
                match id {
                    CHILDREN => children = varint::take(&mut self.rest)? / 2,
                    _ => self.skip_field(kind, 0)?,
                }
            }
            if let Some(awaited) = open.last_mut() {
                *awaited -= 1;
            }
            open.push(children);
            while open.pop_if(|awaited| *awaited == 0).is_some() {}
            (open.len() <= MAX_DEPTH).then_some(())?;
        }
        Some(())
    }

    /// Moves `id` on to a struct's next field and gives its type, or nothing at the struct's end.
    fn field(&mut self, id: &mut i64) -> Option<Option<u8>> {
        let byte = *self.rest.split_off_first()?;
        match (byte >> 4, byte & 15) {
            (_, 0) => return Some(None),
            (0, _) => *id = (varint::take(&mut self.rest)? / 2) as i16 as i64,
            (step, _) => *id += i64::from(step),
        }
        Some(Some(byte & 15))
    }

    /// A list's length, and the type of its items.
    fn list(&mut self) -> Option<(u64, u8)> {
        let byte = *self.rest.split_off_first()?;
        let len = if byte >> 4 == 15 { varint::take(&mut self.rest)? } else { (byte >> 4).into() };
        (len <= MAX_ITEMS).then_some((len, byte & 15))
    }

    /// A field's type is also its value, if that is true or false.
    fn skip_field(&mut self, kind: u8, depth: usize) -> Option<()> {
        if kind <= 2 { Some(()) } else { self.skip(kind, depth) }
    }

    fn skip(&mut self, kind: u8, depth: usize) -> Option<()> {
        let len = match kind {
            _ if depth > MAX_DEPTH => return None,
            1..=3 => 1,
            4..=6 => varint::take(&mut self.rest).map(|_| 0)?,
            7 => 8,
            8 => varint::take(&mut self.rest)?.try_into().ok()?,
            9 | 10 => {
                let (len, kind) = self.list()?;
                return (0..len).try_for_each(|_| self.skip(kind, depth + 1));
            }
            12 => {
                let mut id = 0;
                while let Some(kind) = self.field(&mut id)? {
                    self.skip_field(kind, depth + 1)?;
                }
                0
            }
            // Parquet has no maps.
            _ => return None,
        };
        self.rest.split_off(..len).map(|_| ())
    }
}
