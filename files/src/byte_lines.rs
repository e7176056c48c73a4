//! Splits a stream of bytes into lines of bounded length.

use std::io::{self, BufRead};
use std::mem;

use damka_words::error;

const MAX_LINE_BYTES: usize = 4 << 20;

/// Lines without their ends, which may be LF, CRLF or CR. It ends after its first error.
pub(crate) struct ByteLines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    /// The last line ended with CR, so an LF that comes next belongs to it.
    after_carriage_return: bool,
}

impl<'a> ByteLines<'a> {
    pub(crate) fn new(source: impl BufRead + Send + 'a) -> Self {
        Self { source: Box::new(source), after_carriage_return: false }
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if mem::take(&mut self.after_carriage_return) && self.source.fill_buf()?.starts_with(b"\n")
        {
            self.source.consume(1);
        }

        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok(if line.is_empty() { None } else { Some(line) });
            }
            let line_end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = line_end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            if line.len() > MAX_LINE_BYTES {
                return Err(io::Error::other(error!(LineTooLong, bytes = MAX_LINE_BYTES)));
            }
            if line_end.is_some() {
                self.after_carriage_return = buffer[length] == b'\r';
                self.source.consume(length + 1);
                return Ok(Some(line));
            }
            self.source.consume(length);
        }
    }
}

impl Iterator for ByteLines<'_> {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().inspect_err(|_| self.source = Box::new(io::empty())).transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn every_line_end_is_found_wherever_the_buffer_ends() {
        let text = b"one\r\n\r\ntwo\rthree\n\nfour";
        for capacity in 1..=text.len() {
            let source = BufReader::with_capacity(capacity, &text[..]);
            let lines: Vec<Vec<u8>> = ByteLines::new(source).map(Result::unwrap).collect();
            assert_eq!(lines, ["one", "", "two", "three", "", "four"].map(str::as_bytes));
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = ByteLines::new(BufReader::new(io::repeat(b'x')));
        assert!(lines.next().unwrap().unwrap_err().to_string().contains("longer than"));
        assert!(lines.next().is_none());
    }
}
