//! Damka as a backend: Hub's parameters are the player's named options, and its analyses become
//! `info` and `done`.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use damka_api::{Kind, NamedOption, OPTIONS, Reach, Settings, value};
use damka_player::{Analysis, Options, Player, Variant};
use damka_words::{Phrase, Result, error};

use crate::backend::{Backend, Identity};
use crate::wire::{Answer, Info, Mode, Param, Request};

const TT_SIZE: RangeInclusive<u64> = 1..=32;
/// Scan's `tt-size` is log2 of the number of entries, which take 16 bytes each.
const TT_SIZE_OF_ONE_MB: u64 = 16;
/// The value of `seed` that asks for a new random one in each game.
const RANDOM_SEED: u64 = 0;

/// A player behind Hub's parameters.
#[derive(Default)]
pub struct Damka {
    /// The player gets them at the next `init`, `new-game` or `go`, so that tables are not opened
    /// for a variant or a folder that the client is about to change.
    settings: Settings,
    /// Made when it is first needed, so that the default hash is never allocated in vain.
    player: Option<Player>,
}

impl Damka {
    /// Sets an option as `set-param` does, or after an error changes nothing.
    pub fn set(&mut self, option: &NamedOption, value: impl AsRef<OsStr>) -> Result<()> {
        let mut settings = self.settings.clone();
        if let Kind::Number { range, set, .. } = &option.kind {
            let text = value.as_ref().to_string_lossy();
            set(&mut settings, Param::read_whole(&text, within_32_bits(range))?);
        } else {
            option.set(&mut settings, value)?;
        }
        settings.options.seed.take_if(|seed| *seed == RANDOM_SEED);
        if option.name == "hash" {
            // Even with the same size it is a fresh start, which clients may rely on.
            self.take_resources(&settings.options)?.new_game();
            settings.reopen_tables();
        } else if option.name == "threads" && self.player.is_some() {
            self.take_resources(&settings.options)?;
        }
        self.settings = settings;
        Ok(())
    }

    /// The system may refuse threads or memory, so the player gets these two at once, and the error
    /// answers the command that caused it.
    fn take_resources(&mut self, wanted: &Options) -> Result<&mut Player> {
        let others = match &self.player {
            Some(player) => player.options().clone(),
            None => Options::default().with_tables(None),
        };
        self.player_with(others.with_threads(wanted.threads).with_hash_mb(wanted.hash_mb))
    }

    /// The player, made or changed to have `options`. After an error it is as it was.
    fn player_with(&mut self, options: Options) -> Result<&mut Player> {
        match &mut self.player {
            Some(player) => player.set_options(options).map(|()| player),
            vacant @ None => Ok(vacant.insert(Player::new(options)?)),
        }
    }
}

impl Backend for Damka {
    fn identity(&self) -> Identity {
        Identity {
            name: "Damka".to_owned(),
            version: env!("CARGO_PKG_VERSION"),
            variants: Variant::ALL.to_vec(),
        }
    }

    fn params(&self) -> Vec<Param> {
        // `ponder` only tells the client that it may send `go ponder`.
        let mut params = vec![Param::switch("ponder", false)];
        for option in OPTIONS {
            params.push(match &option.kind {
                Kind::Switch { get, .. } => Param::switch(option.name, get(&self.settings)),
                Kind::Number { range, get, .. } => {
                    Param::whole(option.name, get(&self.settings), within_32_bits(range))
                }
                _ => Param::text(option.name, option.get(&self.settings)),
            });
        }
        params
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<()> {
        match (name, NamedOption::find(name, Reach::Native)) {
            (_, Ok(option)) => self.set(option, value),
            ("ponder", _) => value::switch(value).map(drop),
            ("tt-size", _) => {
                let size = Param::read_whole(value, TT_SIZE)?;
                let megabytes = 1_u64 << size.saturating_sub(TT_SIZE_OF_ONE_MB);
                self.set_param("hash", &megabytes.to_string())
            }
            _ => Ok(()),
        }
    }

    fn prepare(&mut self, variant: Variant) -> Result<()> {
        if variant != self.settings.options.variant {
            // This closes the last variant's tables, and finds any that were built meanwhile.
            self.settings.reopen_tables();
            self.settings.options.variant = variant;
        }
        self.player_with(self.settings.for_player()).map(drop)
    }

    fn warm_up(&mut self) {
        if let Some(player) = &mut self.player {
            player.prepare_certificate();
        }
    }

    fn new_game(&mut self) {
        if let Some(player) = &mut self.player {
            player.new_game();
        }
    }

    fn search(&mut self, request: &Request, tell: &mut (dyn FnMut(Info) + Send)) -> Result<Answer> {
        let Request { game, limits, mode, signals } = *request;
        let has_several_lines = self.settings.options.lines > 1;
        let player = self.player_with(self.settings.for_player())?;
        let mut nodes_told = None;
        let mut progress = |analysis: &Analysis| {
            if nodes_told.replace(analysis.nodes) != Some(analysis.nodes) {
                infos(analysis, has_several_lines).for_each(&mut *tell);
            }
        };
        // The client may count the draw rules differently, and it needs a move in any case.
        let request = damka_player::Request::new(limits).even_if_drawn();
        let analysis = match mode {
            Mode::Think => player.play_with(game, request, signals, &mut progress)?,
            Mode::Analyze => player.analyze_with(game, request, signals, &mut progress)?,
        };
        // This tells of a book move, or of an iteration that was cut short.
        progress(&analysis);
        let best_line = analysis.lines.first().ok_or_else(|| error!(NoMoveToSearch))?;
        Ok(Answer { best: best_line.pv[0], ponder: best_line.pv.get(1).copied() })
    }

    fn take_warnings(&mut self) -> Vec<Phrase> {
        self.player.as_ref().map(Player::take_warnings).unwrap_or_default()
    }
}

/// Clients keep a parameter in an `int`.
fn within_32_bits(range: &RangeInclusive<u64>) -> RangeInclusive<u64> {
    *range.start()..=(*range.end()).min(i32::MAX as u64)
}

/// One for each line. The best comes last, for clients that keep only the last `info`.
fn infos(analysis: &Analysis, has_several_lines: bool) -> impl Iterator<Item = Info> {
    let is_ranked = has_several_lines && !analysis.from_book;
    analysis.lines.iter().enumerate().rev().map(move |(index, line)| Info {
        line: is_ranked.then_some(index + 1),
        depth: Some(analysis.depth),
        score: Some(line.score.men()),
        nodes: Some(analysis.nodes),
        pv: line.pv.clone(),
    })
}

#[cfg(test)]
mod tests {
    use damka_player::{Game, Limits, MAX_HASH_MB, Signals};

    use super::*;

    fn without_tables() -> Damka {
        let mut damka = Damka::default();
        damka.set_param("bb-size", "0").unwrap();
        damka
    }

    fn nodes_of_a_search(damka: &mut Damka) -> u64 {
        let request = Request {
            game: &Game::new(Variant::Russian),
            limits: Limits::depth(12),
            mode: Mode::Analyze,
            signals: &Signals::default(),
        };
        let mut nodes = None;
        damka.search(&request, &mut |info| nodes = info.nodes).unwrap();
        nodes.unwrap()
    }

    #[test]
    fn a_refused_hash_size_leaves_the_transposition_table_warm() {
        let mut undisturbed = without_tables();
        let cold = nodes_of_a_search(&mut undisturbed);
        let warm = nodes_of_a_search(&mut undisturbed);
        // It may well be more, since deep entries bring singular extensions.
        assert_ne!(warm, cold);

        let mut refused = without_tables();
        assert_eq!(nodes_of_a_search(&mut refused), cold);
        // Which sizes within the parameter's range are refused depends on the machine.
        assert!(refused.take_resources(&Options::default().with_hash_mb(MAX_HASH_MB + 1)).is_err());
        assert_eq!(refused.player.as_ref().unwrap().options().hash_mb, 64);
        assert_eq!(nodes_of_a_search(&mut refused), warm);
    }

    #[test]
    fn seed_0_is_random_and_no_number_needs_more_than_32_bits() {
        let mut damka = Damka::default();
        for (value, seed) in [("7,0", Some(7)), ("0", None)] {
            damka.set_param("seed", value).unwrap();
            assert_eq!(damka.settings.options.seed, seed);
        }
        assert!(damka.set_param("seed", "2147483648").is_err());
    }

    #[test]
    fn no_hash_is_allocated_before_it_is_needed() {
        let mut damka = without_tables();
        for (name, value) in [("threads", "2"), ("skill", "3"), ("network", "default")] {
            damka.set_param(name, value).unwrap();
        }
        assert!(damka.player.is_none());
        damka.set_param("tt-size", "18").unwrap();
        let player = damka.player.unwrap();
        assert_eq!(player.options().hash_mb, 4);
        assert_eq!(player.options().threads, 2);
    }
}
