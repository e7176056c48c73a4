//! The calls that need no player. bindings/js/lib/types.js has each request and answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use damka_board::Game;
use damka_board::raw::excerpt;
use damka_player::{Limits, Options, Signals};
use damka_study::{Analyst, Diagram, MoveNote, Style};
use damka_words::{Result, bail, ensure};

use crate::game::{Continuation, Moves};
use crate::json::{from_json, to_json};
use crate::listing::list_games;
use crate::pdn::TaggedGame;
use crate::position::{PositionView, table_advice};
use crate::tree::GameTree;

/// The longest game that is reviewed.
const MOST_REVIEWED_PLIES: usize = 4000;

/// A request by name. Its arguments, its progress and its answer are JSON.
pub struct Call<'a> {
    pub name: &'a str,
    pub request: &'a str,
    /// The file that `games` reads.
    pub bytes: &'a [u8],
    /// They stop a long call.
    pub signals: Arc<Signals>,
    /// Gets a search's analysis so far, or the share of a review that is done.
    pub progress: &'a (dyn Fn(String) + Sync),
}

impl<'a> Call<'a> {
    /// One that has no file, and that nobody watches or stops.
    pub fn new(name: &'a str, request: &'a str) -> Self {
        Self { name, request, bytes: &[], signals: Arc::default(), progress: &drop }
    }

    /// Answers with the book, the tables and the network of `options`. A search needs an
    /// [`Engine`](crate::Engine) instead.
    pub fn answer(&self, options: &Options) -> Result<String> {
        let request = self.request;
        let is_stopped = || self.signals.is_stopped();
        Ok(match self.name {
            "describe" => to_json(&from_json::<Continuation>(request)?.describe()?),
            "position" => to_json(&PositionView::new(&self.game()?, options)),
            "tables" => to_json(&table_advice(&self.game()?, options, &is_stopped)),
            "diagram" => to_json(&diagram(&self.game()?)),
            "pdn" => to_json(&from_json::<TaggedGame>(request)?.write()?),
            "games" => to_json(&list_games(self.bytes, from_json(request)?)?),
            "read" => to_json(&GameTree::read(&from_json::<String>(request)?)?),
            "write" => to_json(&from_json::<GameTree>(request)?.into_record()?.to_string()),
            "review" => to_json(&self.review(options)?),
            name => bail!(UnknownCall, name = excerpt(name)),
        })
    }

    pub(crate) fn game(&self) -> Result<Game> {
        from_json::<Moves>(self.request)?.replay()
    }

    /// Searches as `damka annotate` does by default, and gives a note for each move.
    fn review(&self, options: &Options) -> Result<Vec<MoveNote>> {
        let record = from_json::<GameTree>(self.request)?.into_record()?;
        ensure!(
            record.plies() <= MOST_REVIEWED_PLIES,
            TooLongToReview,
            plies = MOST_REVIEWED_PLIES
        );
        let [planned, done] = [0, 0].map(AtomicU64::new);
        let progress = |more_planned: u64, more_done: u64| {
            let planned = planned.fetch_add(more_planned, Relaxed) + more_planned;
            let done = done.fetch_add(more_done, Relaxed) + more_done;
            (self.progress)(to_json(&(done as f64 / planned as f64)));
        };
        // The other options, such as a weak level, are not for a review.
        let options = Options::default()
            .with_tables(options.tables.clone())
            .with_network(options.network.clone());
        let analyst =
            Analyst::new(Limits::nodes(Analyst::USUAL_NODES), options, self.signals.clone())?;
        Ok(analyst.review(record, &progress)?.move_notes().collect())
    }
}

fn diagram(game: &Game) -> String {
    Diagram::new(game.variant(), *game.position(), Style::Wood).to_string()
}
