//! Bytes to text. `encoding_rs` would bring the tables of every legacy encoding with it, and take
//! the library past its 2.5 MB.

use std::borrow::Cow;

/// The text behind a byte-order mark, and the name of the encoding that it marks.
pub(super) fn marked(bytes: &[u8]) -> Option<(Cow<'_, str>, &'static str)> {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => Some((String::from_utf8_lossy(rest), "UTF-8")),
        [0xff, 0xfe, rest @ ..] => Some((utf16(rest, u16::from_le_bytes), "UTF-16LE")),
        [0xfe, 0xff, rest @ ..] => Some((utf16(rest, u16::from_be_bytes), "UTF-16BE")),
        _ => None,
    }
}

/// Rule sets are UTF-16LE with or without a mark.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match marked(bytes) {
        Some((text, _)) => text,
        None if bytes.get(1) == Some(&0) => utf16(bytes, u16::from_le_bytes),
        None => String::from_utf8_lossy(bytes),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    const DAMAGED: u16 = char::REPLACEMENT_CHARACTER as u16;
    let units: Vec<_> = bytes.chunks(2).map(|pair| pair.try_into().map_or(DAMAGED, unit)).collect();
    String::from_utf16_lossy(&units).into()
}
