//! Books as files, the built-in ones included. docs/formats.md has the layout.

use std::num::NonZeroU64;
use std::path::Path;
use std::sync::LazyLock;

use damka_board::Variant;
use damka_words::{Context, Result, bail, error};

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
        macro_rules! parsed_once {
            ($file:literal) => {{
                static BOOK: LazyLock<Book> = LazyLock::new(|| {
                    // The npm package sets its own, so that a page downloads only one.
                    let bytes: &[u8] =
                        if cfg!(damka_no_data) { &[] } else { include_bytes!($file) };
                    Book::from_bytes(bytes).expect("the build has sound books")
                });
                &BOOK
            }};
        }
        match variant {
            Variant::Russian => parsed_once!("../books/russian.book"),
            Variant::Brazilian => parsed_once!("../books/brazilian.book"),
            Variant::Pool => parsed_once!("../books/pool.book"),
            Variant::English => parsed_once!("../books/english.book"),
        }
    }

    /// Reads a book file.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = damka_files::read_plain(path, Self::MAX_FILE_BYTES).within(path)?;
        Self::from_bytes(&bytes).within(path)
    }

    /// Reads the contents of a book file, for a program that has no file system.
    ///
    /// ```
    /// use damka_openings::Book;
    ///
    /// # let downloaded = include_bytes!("../books/pool.book");
    /// let book = Book::from_bytes(downloaded)?;
    /// assert!(book.positions() > 0);
    /// # Ok::<(), damka_openings::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if !bytes.starts_with(MAGIC) {
            bail!(NotABook);
        }
        let (contents, checksum) =
            bytes.split_last_chunk::<CHECKSUM_BYTES>().ok_or(error!(Damaged))?;
        let Some(&[version, game_type, ref rest @ ..]) = contents.get(MAGIC.len()..) else {
            bail!(Damaged);
        };
        if !(1..=VERSION).contains(&version) {
            bail!(UnknownVersion, version, latest = VERSION);
        }
        if crc32fast::hash(contents) != u32::from_le_bytes(*checksum) {
            bail!(Damaged);
        }
        let variant = Variant::from_game_type(game_type).ok_or(error!(Damaged))?;
        let mut book = Self::new(variant);
        let entries = match version {
            1 => book_entries::read_keyed(rest),
            2 => book_entries::read(variant, rest),
            _ => {
                let (nodes, entries) = rest.split_first_chunk().ok_or(error!(Damaged))?;
                book.nodes = NonZeroU64::new(u64::from_le_bytes(*nodes));
                book_entries::read(variant, entries)
            }
        };
        book.entries = entries.ok_or(error!(Damaged))?;
        Ok(book)
    }

    /// Writes a book file, wholly or not at all.
    #[cfg(feature = "os")]
    pub fn save(&self, path: &Path) -> Result<()> {
        damka_files::write_atomic(path, &self.to_bytes()).within(path)
    }

    /// What [`Book::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, self.variant().game_type()]);
        bytes.extend(self.nodes().unwrap_or(0).to_le_bytes());
        book_entries::write(self, &mut bytes);
        let checksum = crc32fast::hash(&bytes);
        bytes.extend(checksum.to_le_bytes());
        bytes
    }
}
