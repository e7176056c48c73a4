//! Little-endian fields of bytes that cannot be trusted.

use anyhow::{Context, Result};

/// The bytes that are still to be read.
pub(crate) struct Fields<'a>(pub(crate) &'a [u8]);

impl<'a> Fields<'a> {
    pub(crate) fn bytes(&mut self, count: u64) -> Result<&'a [u8]> {
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.0.split_off(..count).context("it is cut short")
    }

    /// An unsigned number of up to eight bytes.
    pub(crate) fn number(&mut self, size: u64) -> Result<u64> {
        Ok(self.bytes(size)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }
}
