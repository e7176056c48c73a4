//! The engine of `--engine`, which answers as Damka's own player would.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use damka_api::{About, NamedOption, OPTIONS, OptionInfo, Reach, Search, Settings};
use damka_board::Variant;
use damka_client::{Client, Failure, Info, Launch, Mode, Request};
use damka_player::{Analysis, Limits, Score, Signals};
use damka_words::{Error, Result, error};

/// How long an engine may take to start.
const START_PATIENCE: Duration = Duration::from_secs(30);
/// How far an engine may overrun its time before it counts as hung.
const MAX_OVERRUN: Duration = Duration::from_secs(10);
/// The most lines that are passed on to the page.
const MAX_LINES: usize = 5;

pub(crate) struct HubEngine {
    client: Client,
    pub(crate) variant: Variant,
    /// Those that the page may set, with their values where it sets none.
    options: Vec<OptionInfo>,
    /// That of the last game that it played.
    seed: Option<String>,
}

/// What `launch` says of itself, when it is started with `settings`.
pub(crate) fn about(launch: &Launch, settings: &Settings) -> Result<About> {
    let client = connect(launch)?;
    let played = Variant::ALL.iter().filter(|&&variant| client.plays(variant));
    let variants: Vec<_> = played.map(|variant| variant.name()).collect();
    let own = About::new(settings, Reach::Page);
    let preferred = variants.iter().find(|&&name| name == own.variant);
    let variant = *preferred.or(variants.first()).ok_or_else(|| error!(NoCommonVariant))?;
    let options = page_options(&client, settings);
    let name = client.name().to_owned();
    // Hub has no words for what is proved.
    Ok(About { name, variants, variant, options, certificate: None, ..own })
}

fn connect(launch: &Launch) -> Result<Client, Failure> {
    Client::launch(launch, Arc::new(|_, _| {}), START_PATIENCE, || false)
}

/// The options that the server's flags have changed.
fn changed(settings: &Settings) -> impl Iterator<Item = &'static NamedOption> {
    OPTIONS.iter().filter(|option| option.get(settings) != option.get(&Settings::default()))
}

/// The options of Damka's own player that the engine has too. It keeps its own values, but for
/// those of the flags.
fn page_options(client: &Client, settings: &Settings) -> Vec<OptionInfo> {
    let declared = |option: OptionInfo| {
        let param = client.param(option.name)?;
        let range = param.range().map(|range| [*range.start(), *range.end()]);
        let value = match range {
            _ if changed(settings).any(|flag| flag.name == option.name) => option.value,
            // A search that names no level is at full strength.
            Some([_, most]) if option.name == "skill" => most.to_string(),
            _ => param.value().to_owned(),
        };
        Some(OptionInfo { range, value, ..option })
    };
    About::new(settings, Reach::Page).options.into_iter().filter_map(declared).collect()
}

impl HubEngine {
    /// It is offered the tables' folder, and each option that `settings` have changed.
    pub(crate) fn start(launch: &Launch, variant: Variant, settings: &Settings) -> Result<Self> {
        let mut client = connect(launch).map_err(stopped)?;
        if let Some(tables) = settings.options.tables.as_ref().filter(|it| it.path().is_dir()) {
            client.offer("endgame-dir", tables.path().display());
        }
        for option in changed(settings) {
            client.offer(option.name, option.get(settings));
        }
        client.init(variant, &[], START_PATIENCE).map_err(stopped)?;
        Ok(Self { options: page_options(&client, settings), client, variant, seed: None })
    }

    pub(crate) fn search(
        &mut self,
        search: &Search,
        signals: &Signals,
        progress: impl Fn(&Analysis),
    ) -> Result<Analysis> {
        self.set_options(search).map_err(stopped)?;
        let Search { game, is_play, request, .. } = search;
        let mode = if *is_play { Mode::Think } else { Mode::Analyze };
        let request = Request { game, limits: request.limits, mode, signals };
        let mut lines = BTreeMap::new();
        let mut pass_on = |info: Info| {
            let rank = info.line.unwrap_or(1);
            if (1..=MAX_LINES).contains(&rank) {
                lines.insert(rank, (Score::from_men(info.score.unwrap_or_default()), info.pv));
            }
            // The page takes the first line for the best.
            if lines.contains_key(&1) {
                let depth = info.depth.unwrap_or_default();
                progress(&Analysis::from_lines(game, depth, lines.values().cloned().collect()));
            }
        };
        let thought = self
            .client
            .go(&request, patience(request.limits), Some(&mut pass_on))
            .map_err(stopped)?;
        let mut lines: Vec<_> = lines.into_values().collect();
        if lines.first().is_none_or(|(_, pv)| pv.first() != Some(&thought.mv)) {
            lines = vec![(Score::from_men(thought.score.unwrap_or_default()), vec![thought.mv])];
        }
        Ok(Analysis::from_lines(game, thought.depth.unwrap_or_default(), lines))
    }

    /// All are set every time, since the engine still has those of its last search. But the seed
    /// stays until there is another, which means a new game.
    fn set_options(&mut self, search: &Search) -> Result<(), Failure> {
        let given = |wanted: &str| {
            search.options.iter().find(|(name, _)| name == wanted).map(|(_, value)| value)
        };
        for option in self.options.iter().filter(|option| option.name != "seed") {
            self.client.offer(option.name, given(option.name).unwrap_or(&option.value));
        }
        if let Some(seed) = given("seed").filter(|&seed| self.seed.as_ref() != Some(seed)) {
            self.seed = Some(seed.clone());
            self.client.offer("seed", seed);
            self.client.new_game(START_PATIENCE)?;
        }
        Ok(())
    }
}

/// How long to wait for the engine's move. The server gives every search a `move_time`.
fn patience(limits: Limits) -> Duration {
    let times = [limits.move_time, limits.clock.map(|clock| clock.left)];
    times.into_iter().flatten().min().unwrap_or_default() + MAX_OVERRUN
}

fn stopped(failure: Failure) -> Error {
    error!(EngineStopped, cause = Error::from(failure))
}
