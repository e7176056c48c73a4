//! What `annotate` and `puzzles` share: their searches, and their PDN file and page.

use std::path::{Path, PathBuf};

use damka_files::{GrowingFile, OutFile, Provenance};
use damka_player::{Limits, Options};
use damka_study::Analyst;
use damka_words::{Phrase, Result, ensure, phrase};

use crate::arguments::{LimitArgs, TableArgs, thread_count, use_threads};
use crate::out_file::claim;
use crate::output::{stopped_by_ctrl_c, tell};

#[derive(clap::Args)]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    limits: LimitArgs,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    tables: TableArgs,
}

impl SearchArgs {
    pub(crate) fn analyst(&self, default_nodes: u64) -> Result<Analyst> {
        use_threads(self.threads)?;
        let limits = self.limits.limits_or(Limits::nodes(default_nodes));
        let options = Options::default().with_tables(self.tables.tables()?);
        Analyst::new(limits, options, stopped_by_ctrl_c())
    }
}

/// A new file beside `input`, such as `NAME-label.pdn`.
pub(crate) fn claim_beside(input: &Path, label: &str, extension: &str) -> Result<OutFile> {
    let model = if input == Path::new("-") { Path::new("games") } else { input };
    OutFile::unused(&model.with_extension(extension), label)
}

pub(crate) struct Outputs {
    pdn: Option<GrowingFile>,
    page: Option<GrowingFile>,
}

impl Outputs {
    /// Claims the page that `--html` asks for, which takes the place neither of `pdn` nor of old
    /// games. With no name of its own it goes beside the first input, with `label`.
    pub(crate) fn new(
        pdn: Option<OutFile>,
        html: &Option<Option<PathBuf>>,
        inputs: &[PathBuf],
        label: &str,
    ) -> Result<Self> {
        let page = match html {
            None => None,
            Some(None) => Some(claim_beside(&inputs[0], label, "html")?),
            Some(Some(path)) => {
                ensure!(!pdn.as_ref().is_some_and(|pdn| pdn.covers(path)), PageIsPdn);
                let page = claim(path, inputs)?;
                // In `--html *.pdn`, the first file of games is taken for the page's name.
                let is_for_games = path.extension().is_some_and(|ending| {
                    ending.eq_ignore_ascii_case("pdn") || Some(ending) == inputs[0].extension()
                });
                ensure!(!is_for_games || !path.exists(), PageOverGames, path);
                Some(page)
            }
        };
        Ok(Self { pdn: pdn.map(GrowingFile::from), page: page.map(GrowingFile::from) })
    }

    /// `game` ends with a line break.
    pub(crate) fn add_to_pdn(&mut self, game: &str) -> Result<()> {
        self.pdn.iter_mut().try_for_each(|pdn| pdn.add(&format!("{game}\n")))
    }

    pub(crate) fn add_to_page(&mut self, text: &str) -> Result<()> {
        self.page.iter_mut().try_for_each(|page| page.add(text))
    }

    /// Old files are replaced only if the run is complete, and so has a `provenance`. Even after an
    /// error or Ctrl-C, the user hears what `wrote` says of each file that has something.
    pub(crate) fn finish(
        self,
        provenance: Option<Provenance>,
        wrote: impl Fn(&Path) -> Phrase,
    ) -> Result<()> {
        let mut files = Vec::from_iter(self.pdn.into_iter().chain(self.page));
        let finish_all = |it| files.iter_mut().try_for_each(|file| file.finish(&it));
        let finished = provenance.map_or(Ok(()), finish_all);
        // One that could not be put in place has moved on, and the error says where.
        for path in files.iter().filter_map(GrowingFile::written).filter(|path| path.exists()) {
            tell(wrote(path));
        }
        for path in files.iter().filter_map(GrowingFile::unreplaced) {
            tell(phrase!(OldFileLeft, path));
        }
        finished
    }
}
