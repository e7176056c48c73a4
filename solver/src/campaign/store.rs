//! The database of a campaign. Each change is one transaction, so a kill loses none that has ended.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use damka_words::{Context, Error, Result, error};
use redb::{Database, ReadableDatabase, ReadableTable, TableDefinition, WriteTransaction};
use serde::{Deserialize, Serialize};

use super::record::{Name, Note, as_hex, from_line, to_line};
use crate::certificate::Problem;

const HEAD: TableDefinition<(), &str> = TableDefinition::new("head");
/// A cost, the work and a choice, by a node's name.
const NOTES: TableDefinition<&str, (Option<f32>, f32, u8)> = TableDefinition::new("notes");
const RESULTS: TableDefinition<u64, &str> = TableDefinition::new("results");
/// All of it is read just once.
const CACHE_BYTES: usize = 16 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Head {
    #[serde(with = "as_hex")]
    pub(super) problem: Problem,
    /// That of the last plan.
    pub(super) floor: f32,
    /// The jobs are numbered from 1.
    pub(super) jobs_handed_out: u64,
    /// The claims of the certificate that was last written or checked, as it has them.
    #[serde(default)]
    pub(super) certified: Vec<[u8; 2]>,
}

/// A job's result that has passed its check.
#[derive(Serialize, Deserialize)]
pub(super) struct Checked {
    pub(super) nodes: u64,
    /// What the leaves that it has proved were expected to cost.
    pub(super) cost: f64,
    pub(super) proved: Vec<Name>,
    /// The checksum of its parts' roots, which tells it from another result of the same job.
    pub(super) roots_checksum: u32,
}

pub(super) struct Store {
    database: Database,
    path: PathBuf,
}

/// All that a store holds.
pub(super) struct Contents {
    pub(super) head: Head,
    pub(super) notes: Vec<(Name, Note)>,
    pub(super) results: BTreeMap<u64, Checked>,
}

impl Store {
    /// A new one has `head`. The caller has locked the folder.
    pub(super) fn open(path: &Path, head: &Head) -> Result<(Self, Contents)> {
        let open = || {
            let mut store = Self::open_unchecked(path, head)?;
            store.database.check_integrity().map_err(foreign).within(path)?;
            let contents = store.read()?;
            Ok((store, contents))
        };
        // redb panics on some damaged files.
        catch_unwind(AssertUnwindSafe(open))
            .unwrap_or_else(|_| Err(error!(DamagedTop).within(path)))
    }

    fn open_unchecked(path: &Path, head: &Head) -> Result<Self> {
        let open = |path: &Path| {
            let database = Database::builder().set_cache_size(CACHE_BYTES).create(path);
            Ok::<_, Error>(Self {
                database: database.map_err(foreign).within(path)?,
                path: path.to_owned(),
            })
        };
        if !path.exists() {
            // A kill must not leave half a database under the real name.
            let unfinished = path.with_extension("new");
            std::fs::write(&unfinished, []).within(&unfinished)?;
            open(&unfinished)?.write(head, &[], |_| Ok(()))?;
            std::fs::rename(&unfinished, path).within(path)?;
        }
        open(path)
    }

    fn read(&self) -> Result<Contents> {
        let read = || {
            let reading = self.database.begin_read().map_err(foreign)?;
            let head = reading.open_table(HEAD).map_err(foreign)?.get(()).map_err(foreign)?;
            let head = from_line(head.ok_or(error!(Damaged))?.value().as_bytes())?;
            let mut contents = Contents { head, notes: Vec::new(), results: BTreeMap::new() };
            for row in reading.open_table(NOTES).map_err(foreign)?.iter().map_err(foreign)? {
                let (name, note) = row.map_err(foreign)?;
                let (cost, work, choice) = note.value();
                contents
                    .notes
                    .push((name.value().to_owned().try_into()?, Note { cost, work, choice }));
            }
            for row in reading.open_table(RESULTS).map_err(foreign)?.iter().map_err(foreign)? {
                let (job, checked) = row.map_err(foreign)?;
                contents.results.insert(job.value(), from_line(checked.value().as_bytes())?);
            }
            Ok::<_, Error>(contents)
        };
        read().within(&self.path)
    }

    pub(super) fn save(&self, head: &Head, notes: &[(Name, Note)]) -> Result<()> {
        self.write(head, notes, |_| Ok(()))
    }

    /// The same with the result of `job`, or without it for `None`.
    pub(super) fn save_with_result(
        &self,
        head: &Head,
        notes: &[(Name, Note)],
        job: u64,
        checked: Option<&Checked>,
    ) -> Result<()> {
        self.write(head, notes, |writing| {
            let mut results = writing.open_table(RESULTS)?;
            match checked {
                Some(checked) => results.insert(job, to_line(checked).as_str())?,
                None => results.remove(job)?,
            };
            Ok(())
        })
    }

    fn write(
        &self,
        head: &Head,
        notes: &[(Name, Note)],
        more: impl FnOnce(&WriteTransaction) -> Result<(), redb::Error>,
    ) -> Result<()> {
        let write = || {
            let writing = self.database.begin_write()?;
            writing.open_table(HEAD)?.insert((), to_line(head).as_str())?;
            writing.open_table(RESULTS)?;
            let mut table = writing.open_table(NOTES)?;
            for &(name, Note { cost, work, choice }) in notes {
                table.insert(String::from(name).as_str(), (cost, work, choice))?;
            }
            drop(table);
            more(&writing)?;
            Ok::<_, redb::Error>(writing.commit()?)
        };
        write().map_err(foreign).within(&self.path)
    }
}

fn foreign(cause: impl Into<redb::Error>) -> Error {
    match cause.into() {
        redb::Error::Corrupted(_) | redb::Error::TableDoesNotExist(_) => error!(DamagedTop),
        redb::Error::Io(cause)
            if matches!(cause.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) =>
        {
            error!(DamagedTop)
        }
        cause => error!(Foreign, message = cause.to_string()),
    }
}
