//! Adding columns to the Arrow schema that pyarrow and polars note in a file.
//!
//! That note holds what Parquet's types can't: a time zone, a category, a list's fixed size. Readers ignore it, or fail,
//! unless it lists every column. It is a FlatBuffer, where each link is a distance forwards. So the old note stays whole,
//! and a new head in front of it links to the old columns and the new:
//!
//! ```text
//! message -> schema -> list of columns -> new columns ... | old message, old schema, old list, old columns
//!                            `-------------------------------------------------------------------^
//! ```

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use parquet::basic::Type;

/// The key of the note.
pub(super) const KEY: &str = "ARROW:schema";

/// The numbers of the slots that we use, from Arrow's `Message.fbs` and `Schema.fbs`.
const MESSAGE_VERSION: usize = 0;
const MESSAGE_HEADER: usize = 2;
const SCHEMA_FIELDS: usize = 1;
const SCHEMA_METADATA: usize = 2;
const FIELD_NAME: usize = 0;
const FIELD_TYPE: usize = 3;
const FIELD_CHILDREN: usize = 5;

/// A slot's value until its link is known.
const LINK: Option<u32> = Some(0);

/// The note with optional columns added at its end, unless it isn't one of `old_count` columns.
pub(super) fn extend(note: &str, old_count: usize, added: &[(&str, Type)]) -> Option<String> {
    let bytes = STANDARD.decode(note).ok()?;
    // The length comes first, and since Arrow 0.15 a marker before that.
    let old = Old(bytes.strip_prefix(&[0xFF; 4]).unwrap_or(&bytes).get(4..)?);
    let old_message = old.follow(0)?;
    let version = old.slot(old_message, MESSAGE_VERSION).and_then(|slot| old.short(slot))?;
    let old_schema = old.follow(old.slot(old_message, MESSAGE_HEADER)?)?;
    let old_list = old.follow(old.slot(old_schema, SCHEMA_FIELDS)?)?;
    (old.word(old_list)? as usize == old_count).then_some(())?;
    let old_metadata = old.slot(old_schema, SCHEMA_METADATA).and_then(|slot| old.follow(slot));

    let mut head = Head(vec![0; 4]);
    // The header of a message is a schema if its type is 1.
    let message = head.table(0, &[Some(version as u32), Some(1), LINK]);
    let schema = head.table(message + 4 * MESSAGE_HEADER, &[None, LINK, old_metadata.and(LINK)]);
    let count = old_count + added.len();
    let list = head.vector(schema + 4 * SCHEMA_FIELDS, count, &vec![0; 4 * count]);
    for (index, &(name, kind)) in added.iter().enumerate() {
        head.column(list + 4 * (old_count + index), name, kind)?;
    }
    let start = head.pad(8);
    for index in 0..old_count {
        head.link(list + 4 * index, start + old.follow(old_list + 4 + 4 * index)?);
    }
    if let Some(metadata) = old_metadata {
        head.link(schema + 4 * SCHEMA_METADATA, start + metadata);
    }
    head.0.extend_from_slice(old.0);
    let len = head.pad(8) as u32;
    Some(STANDARD.encode([&[0xFF; 4], &len.to_le_bytes(), &head.0[..]].concat()))
}

/// A FlatBuffer that may be damaged. Places in it are counted in bytes.
struct Old<'a>(&'a [u8]);

impl Old<'_> {
    fn word(&self, place: usize) -> Option<u32> {
        self.0.get(place..)?.first_chunk().copied().map(u32::from_le_bytes)
    }

    fn short(&self, place: usize) -> Option<usize> {
        self.0.get(place..)?.first_chunk().map(|&bytes| u16::from_le_bytes(bytes).into())
    }

    /// Where a link leads.
    fn follow(&self, link: usize) -> Option<usize> {
        link.checked_add(self.word(link)? as usize).filter(|&place| place < self.0.len())
    }

    /// Where a table's slot is, if it has it. A table starts with the distance back to its index of slots.
    fn slot(&self, table: usize, number: usize) -> Option<usize> {
        let index = table.checked_add_signed(-(self.word(table)? as i32 as isize))?;
        let entry = Some(4 + 2 * number).filter(|&entry| self.short(index).is_some_and(|len| entry < len))?;
        self.short(index + entry).filter(|&offset| offset > 0).map(|offset| table + offset)
    }
}

/// The start of a new FlatBuffer.
struct Head(Vec<u8>);

impl Head {
    /// Pads it to a multiple of `step`, and gives its length.
    fn pad(&mut self, step: usize) -> usize {
        self.0.resize(self.0.len().next_multiple_of(step), 0);
        self.0.len()
    }

    fn link(&mut self, link: usize, to: usize) {
        self.0[link..link + 4].copy_from_slice(&((to - link) as u32).to_le_bytes());
    }

    /// Adds a table that `link` leads to, and says where its slots start. Each has four bytes, however few it needs.
    fn table(&mut self, link: usize, slots: &[Option<u32>]) -> usize {
        let index = self.pad(4);
        let offsets = slots.iter().enumerate().map(|(number, slot)| slot.map_or(0, |_| 4 + 4 * number));
        for short in [4 + 2 * slots.len(), 4 + 4 * slots.len()].into_iter().chain(offsets) {
            self.0.extend((short as u16).to_le_bytes());
        }
        let table = self.pad(4);
        self.link(link, table);
        self.0.extend(((table - index) as u32).to_le_bytes());
        self.0.extend(slots.iter().flat_map(|slot| slot.unwrap_or(0).to_le_bytes()));
        table + 4
    }

    /// Adds a vector of `len` items that `link` leads to, and says where they start.
    fn vector(&mut self, link: usize, len: usize, items: &[u8]) -> usize {
        let vector = self.pad(4);
        self.link(link, vector);
        self.0.extend((len as u32).to_le_bytes());
        self.0.extend_from_slice(items);
        vector + 4
    }

    fn column(&mut self, link: usize, name: &str, kind: Type) -> Option<()> {
        let (number, details): (u32, &[Option<u32>]) = match kind {
            // `Int` of 64 bits with a sign, `FloatingPoint` of double precision, and `Utf8`.
            Type::INT64 => (2, &[Some(64), Some(1)]),
            Type::DOUBLE => (3, &[Some(2)]),
            Type::BYTE_ARRAY => (5, &[]),
            _ => return None,
        };
        let field = self.table(link, &[LINK, Some(true.into()), Some(number), LINK, None, LINK]);
        self.vector(field + 4 * FIELD_NAME, name.len(), &[name.as_bytes(), &[0]].concat());
        self.table(field + 4 * FIELD_TYPE, details);
        self.vector(field + 4 * FIELD_CHILDREN, 0, &[]);
        Some(())
    }
}
