//! A record's own fields as values, for output that is no text.

use std::borrow::Cow;

/// What a field of a kept line holds. Every field of a table is text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FieldValue<'a> {
    /// Without padding, quotes or escapes.
    Text(Cow<'a, str>),
    /// A JSON number, as it is written.
    Number(&'a str),
    Bool(bool),
    Null,
    /// A JSON array or object, as it is written.
    Nested(&'a str),
}
