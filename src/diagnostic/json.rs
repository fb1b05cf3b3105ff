//! What the JSON parser says of a fault, taken apart.

/// The cause of an `error` that parsing `text` gave, and its offset in bytes.
pub(crate) fn json_fault(text: &str, error: &serde_json::Error) -> (String, usize) {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let position = format!(" at line {} column {}", error.line(), error.column());
    (error.to_string().trim_end_matches(&position).to_owned(), text.floor_char_boundary(offset))
}
