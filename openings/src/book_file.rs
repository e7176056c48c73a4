//! Books as files, the built-in ones included. docs/formats.md has the layout.

use std::path::Path;
use std::sync::OnceLock;

use damka_board::Variant;
use damka_words::{Context, Result, bail, ensure, error};

use crate::book::Book;
use crate::book_entries;

const MAGIC: &[u8; 8] = b"DAMKABOK";
const VERSION: u8 = 3;
const CHECKSUM_BYTES: usize = 4;

impl Book {
    /// The largest file that is read.
    pub const MAX_FILE_BYTES: u64 = 4 << 30;

    /// The book that ships for `variant`.
    pub fn built_in(variant: Variant) -> &'static Self {
        const COUNT: usize = Variant::ALL.len();
        static LOADED: [OnceLock<Book>; COUNT] = [const { OnceLock::new() }; COUNT];
        let bytes: &[u8] = match variant {
            // The npm package sets its own, so that a page downloads only one.
            _ if cfg!(damka_no_data) => &[],
            Variant::Russian => include_bytes!("../books/russian.book"),
            Variant::Brazilian => include_bytes!("../books/brazilian.book"),
            Variant::Pool => include_bytes!("../books/pool.book"),
            Variant::English => include_bytes!("../books/english.book"),
        };
        let read = || Self::from_bytes(bytes).expect("the build has sound books");
        LOADED[variant as usize].get_or_init(read)
    }

    /// Reads a book file.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = damka_files::read_plain(path, Self::MAX_FILE_BYTES).within(path)?;
        Self::from_bytes(&bytes).within(path)
    }

    /// Reads the contents of a book file, for a program that has no file system.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.starts_with(MAGIC), NotABook);
        let (contents, checksum) =
            bytes.split_last_chunk::<CHECKSUM_BYTES>().ok_or(error!(Damaged))?;
        let Some(&[version, game_type, ref rest @ ..]) = contents.get(MAGIC.len()..) else {
            bail!(Damaged);
        };
        ensure!((1..=VERSION).contains(&version), UnknownVersion, version, latest = VERSION);
        ensure!(crc32fast::hash(contents) == u32::from_le_bytes(*checksum), Damaged);
        let variant = Variant::from_game_type(game_type).ok_or(error!(Damaged))?;
        let mut book = Self::new(variant);
        let entries = match version {
            1 => book_entries::read_keyed(rest),
            2 => book_entries::read(variant, rest),
            _ => {
                let (nodes, entries) = rest.split_first_chunk().ok_or(error!(Damaged))?;
                book.nodes = u64::from_le_bytes(*nodes);
                book_entries::read(variant, entries)
            }
        };
        book.graph = entries.ok_or(error!(Damaged))?;
        Ok(book)
    }

    /// What [`Book::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, self.variant().game_type()]);
        bytes.extend(self.nodes.to_le_bytes());
        book_entries::write(self, &mut bytes);
        let checksum = crc32fast::hash(&bytes);
        bytes.extend(checksum.to_le_bytes());
        bytes
    }
}
