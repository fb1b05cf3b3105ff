//! The shapes of the exports that can fail, which give C a status and an error.

use std::ptr;

use super::error::LwError;
use super::guard::{catch, into_raw};
use super::input::required;
use super::status::{LW_OK, LwStatus, status_of};
use crate::Result;

/// A call whose body chooses the status of a success.
pub(super) fn report(
    error: Option<&mut *mut LwError>,
    body: impl FnOnce() -> Result<LwStatus>,
) -> LwStatus {
    let outcome = catch(body);
    if let Some(error) = error {
        *error = into_raw(outcome.as_ref().err().and_then(LwError::of));
    }
    outcome.unwrap_or_else(|failure| status_of(failure.kind()))
}

/// A call that succeeds or fails.
pub(super) fn attempt(
    error: Option<&mut *mut LwError>,
    body: impl FnOnce() -> Result<()>,
) -> LwStatus {
    report(error, || body().map(|()| LW_OK))
}

/// A call that hands over a new handle.
pub(super) fn create<T>(
    output: Option<&mut *mut T>,
    error: Option<&mut *mut LwError>,
    body: impl FnOnce() -> Result<T>,
) -> LwStatus {
    attempt(error, || {
        let output = required(output, "the output")?;
        *output = ptr::null_mut();
        *output = Box::into_raw(Box::new(body()?));
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::super::error::lw_error_free;
    use super::super::status::LW_ERROR_INTERNAL;
    use super::*;

    #[test]
    fn a_panic_becomes_an_internal_error_and_a_null_output() {
        let (mut output, mut error) = (ptr::dangling_mut::<u8>(), ptr::null_mut());
        let status = create(Some(&mut output), Some(&mut error), || panic!("planted"));
        assert_eq!((status, output), (LW_ERROR_INTERNAL, ptr::null_mut()));
        assert!(!error.is_null());
        // SAFETY: `create` has just handed this error over.
        lw_error_free(Some(unsafe { Box::from_raw(error) }));
    }
}
