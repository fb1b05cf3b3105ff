//! The load limits, by the names that `--load-limit` and the library's messages give them.

use latchwork::Limits;

pub type LimitField = fn(&mut Limits) -> &mut u64;

pub const LIMITS: [(&str, LimitField); 7] = [
    ("file_bytes", |limits| &mut limits.file_bytes),
    ("total_bytes", |limits| &mut limits.total_bytes),
    ("files", |limits| &mut limits.files),
    ("nesting", |limits| &mut limits.nesting),
    ("pieces", |limits| &mut limits.pieces),
    ("doors", |limits| &mut limits.doors),
    ("cells", |limits| &mut limits.cells),
];
