//! Digests of files.

use std::io::{self, BufRead};

use sha2::{Digest, Sha256};

/// The SHA-256 of all that `source` holds, as `sha256sum` prints it.
pub fn sha256(mut source: impl BufRead) -> io::Result<String> {
    let mut hasher = Sha256::new();
    while let bytes @ [_, ..] = source.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        source.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digest_is_that_of_the_standard_however_it_is_read() {
        let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(sha256(io::BufReader::with_capacity(2, &b"abc"[..])).unwrap(), expected);
    }
}
