//! A player that answers calls.

use std::ffi::OsStr;

use damka_player::{Analysis, Book, Network, Phrase, Player, Signals};
use damka_words::{Context, Result};

use crate::about::About;
use crate::call::Call;
use crate::json::to_json;
use crate::options::{NamedOption, Reach};
use crate::search::Search;
use crate::settings::Settings;

/// The options that this build has.
const REACH: Reach = if cfg!(feature = "os") { Reach::Native } else { Reach::Programs };

/// It remembers its searches from one call to the next.
pub struct Engine {
    settings: Settings,
    player: Player,
    /// That of the last search that had one. Another means a new game.
    seed: Option<u64>,
}

impl Engine {
    pub fn new(settings: Settings) -> Result<Self> {
        Ok(Self { player: Player::new(settings.for_player())?, settings, seed: None })
    }

    /// An engine with the default settings, but for these names and values.
    pub fn with_options(options: &[(String, impl AsRef<OsStr>)]) -> Result<Self> {
        let mut engine = Self::new(with_options(Settings::default(), options, REACH)?)?;
        engine.new_game();
        Ok(engine)
    }

    fn new_game(&mut self) {
        self.player.new_game();
        #[cfg(feature = "os")]
        self.player.prepare_certificate();
    }

    /// Takes the contents of a variant's network, in a build that has none of its own.
    pub fn use_network(&mut self, bytes: &[u8]) -> Result<()> {
        Network::from_bytes(bytes).map(|network| self.settings.options.network = Some(network))
    }

    /// The same for its book.
    pub fn use_book(&mut self, bytes: &[u8]) -> Result<()> {
        Book::from_bytes(bytes).map(|book| self.settings.options.book = book.into())
    }

    /// Answers any call: those of [`Call::answer`], and those that need a player.
    pub fn answer(&mut self, call: &Call) -> Result<String> {
        let Call { name, request, signals, progress, .. } = call;
        Ok(match *name {
            "about" => to_json(&About::new(&self.settings, REACH)),
            "analyze" | "play" => {
                let search = Search::parse(request, *name == "play")?;
                to_json(&self.search(search, signals, |so_far| progress(to_json(so_far)))?)
            }
            #[cfg(feature = "os")]
            "solve" => {
                let (game, limits) = crate::search::parse_problem(request)?;
                self.player.set_options(self.settings.for_player())?;
                to_json(&self.player.solve_with(&game, limits, signals, |_| {}).unless_refused()?)
            }
            #[cfg(feature = "os")]
            "probe" => {
                let game = call.game()?;
                to_json(&self.player.probe(&game, signals).map(|probe| probe.json(&game)))
            }
            "new_game" => to_json(&self.new_game()),
            _ => call.answer(&self.settings.for_player())?,
        })
    }

    /// `progress` gets the analysis after each depth.
    pub fn search(
        &mut self,
        search: Search,
        signals: &Signals,
        progress: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        let Search { game, is_play, request, options } = search;
        let options = with_options(self.settings.clone(), &options, Reach::Page)?.for_player();
        if options.seed.is_some() && options.seed != self.seed {
            self.seed = options.seed;
            self.player.new_game();
        }
        self.player.set_options(options)?;
        if is_play {
            self.player.play_with(&game, request, signals, progress)
        } else {
            self.player.analyze_with(&game, request, signals, progress)
        }
    }

    pub fn take_warnings(&self) -> Vec<Phrase> {
        self.player.take_warnings()
    }
}

fn with_options(
    mut settings: Settings,
    options: &[(String, impl AsRef<OsStr>)],
    reach: Reach,
) -> Result<Settings> {
    for (name, value) in options {
        NamedOption::find(name, reach)?.set(&mut settings, value).within(name)?;
    }
    Ok(settings)
}
