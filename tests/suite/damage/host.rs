//! A host that fails at each of its calls in turn.

use std::cell::Cell;

use latchwork::{Error, ErrorKind, Files, MemoryFiles};

use super::{Examples, load};
use crate::layouts::ONE_OF_EACH_FORMAT;

/// A host whose callbacks fail at one call, and count them all.
struct Failing<'a> {
    files: &'a MemoryFiles,
    calls: Cell<usize>,
    failing_call: usize,
    kind: ErrorKind,
}

impl Failing<'_> {
    fn call(&self) -> latchwork::Result<()> {
        if self.calls.replace(self.calls.get() + 1) == self.failing_call {
            return Err(Error::new(self.kind, "host", "the host failed"));
        }
        Ok(())
    }
}

impl Files for Failing<'_> {
    fn read(&self, path: &str, limit: u64) -> latchwork::Result<Option<Vec<u8>>> {
        self.call().and_then(|()| self.files.read(path, limit))
    }

    fn list(&self, folder: &str) -> latchwork::Result<Vec<String>> {
        self.call().and_then(|()| self.files.list(folder))
    }
}

#[test]
fn each_failure_of_the_host_ends_the_load_with_the_hosts_error() {
    let files = &Examples::with("").all;
    for path in ONE_OF_EACH_FORMAT {
        for kind in [ErrorKind::Cancelled, ErrorKind::MissingFile] {
            for failing_call in 0.. {
                let host = Failing { files, calls: Cell::new(0), failing_call, kind };
                let loaded = load(&host, path);
                if host.calls.get() <= failing_call {
                    assert!(loaded.is_ok() && failing_call > 0);
                    break;
                }
                let error = loaded.expect_err(&format!("{path} outlived call {failing_call}"));
                assert_eq!((error.kind(), error.diagnostics()[0].code), (kind, "host"), "{path}");
                assert_eq!(host.calls.get(), failing_call + 1, "{path} went on calling");
            }
        }
    }
}
