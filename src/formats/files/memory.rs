//! Files held in memory.

use std::collections::BTreeMap;

use super::{Files, join};
use crate::diagnostic::Result;

/// A set of named buffers. Folders exist by being part of a name.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<String, Vec<u8>>);

impl MemoryFiles {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at `path`.
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.0.insert(path.into(), bytes.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let enough = usize::try_from(limit.saturating_add(1)).unwrap_or(usize::MAX);
        Ok(self.0.get(path).map(|bytes| bytes[..bytes.len().min(enough)].to_vec()))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let prefix = join(folder, "");
        let inside =
            self.0.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        let mut names: Vec<_> = inside.filter_map(|path| path.split('/').next()).collect();
        names.dedup();
        Ok(names.into_iter().map(str::to_owned).collect())
    }
}
