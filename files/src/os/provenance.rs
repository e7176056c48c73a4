//! Lets a command replace what it wrote itself, and keeps any other file that is in its way.
//!
//! The *ledger* is a hash table on disk. A file's path chooses a slot, which has a digest of the
//! file's provenance and contents. So its size is bounded, and a digest that is lost or overwritten
//! only makes a command keep a file that it could have replaced.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use damka_words::{Phrase, Result, phrase};
use sha2::{Digest, Sha256};

use super::claim::Claim;
use super::digest::sha256;
use super::home::damka_home;

/// The number is the version of its format.
const LEDGER_FILE: &str = ".written-1";

type Signature = [u8; 32];

/// What a file is made by and from: a command, and what that works on.
#[derive(Clone)]
pub struct Provenance {
    identity: Sha256,
    ledger: PathBuf,
    tell: fn(Phrase),
}

impl Provenance {
    /// `tell` hears of each file that is kept.
    pub fn new(command: &str, tell: fn(Phrase)) -> Self {
        Self { identity: Sha256::new(), ledger: damka_home().join(LEDGER_FILE), tell }.with(command)
    }

    /// Adds something that the command works on, such as a position.
    #[must_use]
    pub fn with(mut self, subject: impl AsRef<[u8]>) -> Self {
        self.identity.update(Sha256::digest(subject));
        self
    }

    /// Adds its inputs' names. Standard input never counts as the same as before.
    #[must_use]
    pub fn reading(self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        inputs.into_iter().fold(self, |so_far, input| {
            if input.as_ref() == Path::new("-") {
                return so_far.with(format!("{:?}", SystemTime::now()));
            }
            let path = fs::canonicalize(&input).unwrap_or_else(|_| input.as_ref().to_owned());
            so_far.with(path.as_os_str().as_encoded_bytes())
        })
    }

    /// A run that has had faults, or was stopped, does not replace the work of one that has not.
    #[must_use]
    pub fn with_faults(self, has_faults: bool) -> Self {
        if has_faults { self.with("faults") } else { self }
    }

    /// Moves `old` aside, unless `successor` can take its place with nothing lost.
    pub(super) fn make_way(&self, old: &Path, successor: &Path) -> Result<()> {
        if !old.exists() || self.is_recorded(old) || starts_with(successor, old).unwrap_or(false) {
            return Ok(());
        }
        let refuge = Claim::unused(old, "old")?;
        fs::rename(old, &refuge.path)?;
        (self.tell)(phrase!(OldFileKept, old, name = refuge.path));
        Ok(())
    }

    /// Records that the claimed file at `path`, as it is now, has this provenance.
    pub(super) fn record(&self, path: &Path) {
        let write = || {
            let signature = self.signature(path)?;
            fs::create_dir_all(self.ledger.parent().unwrap_or(&self.ledger))?;
            let mut options = File::options();
            self.slot(path, options.write(true).create(true))?.write_all(&signature)
        };
        // Without its digest, the file is merely kept the next time.
        let _ = write();
    }

    fn is_recorded(&self, path: &Path) -> bool {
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
    fn only_a_commands_own_unchanged_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.pdn");
        let write = |input: &str, text: &str| {
            let provenance = Provenance::new("games", |_| {}).with(input);
            let provenance = Provenance { ledger: folder.path().join("home/ledger"), ..provenance };
            let mut file = crate::OutFile::claim(&path).unwrap();
            file.write(text).unwrap();
            file.commit_as(&provenance).unwrap();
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
