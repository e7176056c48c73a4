//! Lets a command replace what it wrote itself, and keeps any other file that is in its way.
//!
//! The *ledger* is a hash table on disk. A file's path chooses a slot, which has a digest of the
//! file's author and contents. So its size is bounded, and an entry that is lost or overwritten
//! only makes a command keep a file that it could have replaced.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::claim::Claim;
use crate::digest::sha256;
use crate::home::damka_home;

/// The number is the version of its format.
const LEDGER_FILE: &str = ".written-1";

type Signature = [u8; 32];

/// A command and what it works on.
#[derive(Clone)]
pub struct Author {
    identity: Sha256,
    ledger: PathBuf,
    tell: fn(&Kept),
}

/// A file that was moved out of a command's way.
#[derive(Debug)]
pub struct Kept<'a> {
    /// Its name before.
    from: &'a Path,
    /// Its name now.
    to: &'a Path,
}

impl fmt::Display for Kept<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (self.from.display(), self.to.display());
        write!(out, "{from} is not as this command left it, so it is kept as {to}.")
    }
}

impl Author {
    /// `tell` hears of each file that is kept.
    pub fn new(command: &str, tell: fn(&Kept)) -> Self {
        Self { identity: Sha256::new(), ledger: damka_home().join(LEDGER_FILE), tell }.with(command)
    }

    /// The same command is another author if `subject` differs.
    #[must_use]
    pub fn with(mut self, subject: impl AsRef<[u8]>) -> Self {
        self.identity.update(Sha256::digest(subject));
        self
    }

    /// The same command is another author if it reads other files. Nothing tells that standard
    /// input, `-`, is what it was before.
    #[must_use]
    pub fn reading(self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        inputs.into_iter().fold(self, |author, input| {
            if input.as_ref() == Path::new("-") {
                return author.with(format!("{:?}", SystemTime::now()));
            }
            let path = fs::canonicalize(&input).unwrap_or_else(|_| input.as_ref().to_owned());
            author.with(path.as_os_str().as_encoded_bytes())
        })
    }

    /// A run that has had faults, or was stopped, does not replace the work of one that has not.
    #[must_use]
    pub fn with_faults(self, has_faults: bool) -> Self {
        if has_faults { self.with("faults") } else { self }
    }

    /// Moves the file of `claim` aside, unless `successor` can take its place with nothing lost.
    pub(crate) fn make_way(&self, claim: &Claim, successor: &Path) -> io::Result<()> {
        let old = claim.path();
        if !old.exists() || self.has_signed(old) || starts_with(successor, old).unwrap_or(false) {
            return Ok(());
        }
        let refuge = Claim::unused(old, "old")?;
        fs::rename(old, refuge.path())?;
        (self.tell)(&Kept { from: old, to: refuge.path() });
        Ok(())
    }

    /// Records that the file of `claim`, as it is now, is this author's.
    pub fn sign(&self, claim: &Claim) {
        let write = || {
            let signature = self.signature(claim.path())?;
            fs::create_dir_all(self.ledger.parent().unwrap_or(&self.ledger))?;
            let mut options = File::options();
            self.slot(claim.path(), options.write(true).create(true))?.write_all(&signature)
        };
        // Without its entry, the file is merely kept the next time.
        let _ = write();
    }

    fn has_signed(&self, path: &Path) -> bool {
        let mut recorded = Signature::default();
        let slot = self.slot(path, File::options().read(true));
        slot.and_then(|mut slot| slot.read_exact(&mut recorded)).is_ok()
            && self.signature(path).is_ok_and(|signature| signature == recorded)
    }

    /// The ledger, at the slot of `path`.
    fn slot(&self, path: &Path, options: &fs::OpenOptions) -> io::Result<File> {
        let hash = Sha256::digest(path.as_os_str().as_encoded_bytes());
        let index = u64::from(u16::from_le_bytes([hash[0], hash[1]]));
        let mut ledger = options.open(&self.ledger)?;
        ledger.seek(SeekFrom::Start(index * size_of::<Signature>() as u64))?;
        Ok(ledger)
    }

    fn signature(&self, path: &Path) -> io::Result<Signature> {
        let contents = sha256(BufReader::new(File::open(path)?))?;
        Ok(self.identity.clone().chain_update(contents).finalize().into())
    }
}

/// Whether the file `whole` starts with all of the file `start`.
fn starts_with(whole: &Path, start: &Path) -> io::Result<bool> {
    let mut whole = BufReader::new(File::open(whole)?).bytes();
    for byte in BufReader::new(File::open(start)?).bytes() {
        if whole.next().transpose()? != Some(byte?) {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_authors_own_unchanged_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.pdn");
        let write = |input: &str, text: &str| {
            let author = Author::new("games", |_| {}).with(input);
            let author = Author { ledger: folder.path().join("home/ledger"), ..author };
            Claim::new(&path).unwrap().replace_as(&author, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        };
        let kept = || {
            let names = ["out-old.pdn", "out-old-2.pdn", "out-old-3.pdn", "out-old-4.pdn"];
            let read = |name: &&str| fs::read_to_string(folder.path().join(name)).ok();
            names.iter().map_while(read).collect::<Vec<_>>()
        };
        fs::write(&path, "the user's").unwrap();
        write("a", "first");
        write("a", "second");
        assert_eq!(kept(), ["the user's"]);
        fs::write(&path, "edited").unwrap();
        write("a", "third");
        write("b", "of other games");
        write("c", "of other games, and more");
        assert_eq!(kept(), ["the user's", "edited", "third"]);
    }
}
