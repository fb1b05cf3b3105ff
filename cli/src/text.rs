//! The text of the files that the program reads for itself.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16LE};

/// Takes the encodings that the library takes for a kit: those that a byte-order mark names, and
/// UTF-8 or little-endian UTF-16 without one.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unmarked = if bytes.get(1) == Some(&0) { UTF_16LE } else { UTF_8 };
    unmarked.decode(bytes).0
}
