//! Damka as a backend: Hub's parameters become a player's options, and its analyses become `info`
//! and `done`.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use damka_player::{
    Analysis, Book, BookChoice, MAX_HASH_MB, MAX_PIECES, MAX_SKILL, MAX_THREADS, Network, Options,
    Player, TableFolder, Variant,
};

use crate::backend::{Answer, Backend, Failure, Identity, Info, Mode, Request, Update};
use crate::param::Param;

const THREADS: RangeInclusive<u64> = 1..=MAX_THREADS as u64;
const HASH_MB: RangeInclusive<u64> = 1..=MAX_HASH_MB as u64;
const TT_SIZE: RangeInclusive<u64> = 1..=32;
const LINES: RangeInclusive<u64> = 1..=100;
const OVERHEAD_MS: RangeInclusive<u64> = 0..=10_000;
const BOOK_PLIES: RangeInclusive<u64> = 0..=1000;
const TABLE_PIECES: RangeInclusive<u64> = 0..=MAX_PIECES as u64;
const SKILL: RangeInclusive<u64> = 0..=MAX_SKILL as u64;
const SEED: RangeInclusive<u64> = 0..=i32::MAX as u64;

/// Scan's `tt-size` is log2 of the number of entries, which take 16 bytes each.
const TT_SIZE_OF_ONE_MB: u64 = 16;
/// The value of `seed` that asks for a new random one in each game.
const RANDOM_SEED: u64 = 0;
/// The value of a path parameter that stands for the built-in choice.
const DEFAULT_PATH: &str = "default";

/// A player behind Hub's parameters.
pub struct Damka {
    /// Made when it is first needed, so that the default hash is never allocated in vain.
    player: Option<Player>,
    /// What the parameters have set. The player gets them at the next `init`, `new-game` or `go`,
    /// so that tables are not opened for a variant or a folder that the client is about to change.
    options: Options,
    /// Hub turns the book on and off apart from choosing it, so `options` keep the chosen one.
    uses_book: bool,
    tables: TableFolder,
    table_pieces: u32,
    book_file: String,
    endgame_dir: String,
    network_file: String,
}

impl Default for Damka {
    fn default() -> Self {
        Self {
            player: None,
            options: Options::default(),
            uses_book: true,
            tables: TableFolder::usual(),
            table_pieces: MAX_PIECES,
            book_file: DEFAULT_PATH.to_owned(),
            endgame_dir: DEFAULT_PATH.to_owned(),
            network_file: DEFAULT_PATH.to_owned(),
        }
    }
}

impl Damka {
    /// The player, made or changed to have `options`. After an error it is as it was.
    fn player_with(&mut self, options: Options) -> Result<&mut Player, Failure> {
        match &mut self.player {
            Some(player) => {
                player.set_options(options)?;
                Ok(player)
            }
            vacant @ None => Ok(vacant.insert(Player::new(options)?)),
        }
    }

    /// The player, with all that the parameters have set.
    fn player_for(&mut self, variant: Variant) -> Result<&mut Player, Failure> {
        if variant != self.options.variant {
            // This closes the last variant's tables, and finds any that were built meanwhile.
            self.tables = self.tables.afresh();
            self.options.variant = variant;
        }
        let mut options = self.options.clone();
        options.tables = Some(self.tables.clone());
        if !self.uses_book {
            options.book = BookChoice::Off;
        }
        self.player_with(options)
    }

    /// The system may refuse threads or memory, so the player gets these two at once, and the error
    /// answers the command that caused it.
    fn set_resources(&mut self, threads: usize, hash_mb: usize) -> Result<(), Failure> {
        let others = match &self.player {
            Some(player) => player.options().clone(),
            None => Options::default().with_tables(None),
        };
        self.player_with(others.with_threads(threads).with_hash_mb(hash_mb))?;
        self.options.threads = threads;
        self.options.hash_mb = hash_mb;
        Ok(())
    }

    fn set_hash(&mut self, megabytes: u64) -> Result<(), Failure> {
        self.set_resources(self.options.threads, megabytes as usize)?;
        // Even with the same size it is a fresh start, which clients may rely on.
        self.tables = self.tables.afresh();
        self.new_game();
        Ok(())
    }

    fn set_threads(&mut self, threads: u64) -> Result<(), Failure> {
        if self.player.is_some() {
            return self.set_resources(threads as usize, self.options.hash_mb);
        }
        // Making the player now would allocate the default hash.
        self.options.threads = threads as usize;
        Ok(())
    }

    fn set_book_file(&mut self, value: &str) -> Result<(), Failure> {
        self.options.book = match own_path(value) {
            Some(path) => Book::open(path)?.into(),
            None => BookChoice::BuiltIn,
        };
        self.book_file = path_text(value);
        Ok(())
    }

    fn set_endgame_dir(&mut self, value: &str) -> Result<(), Failure> {
        let folder = match own_path(value) {
            Some(path) => TableFolder::new(path)?,
            None => TableFolder::usual(),
        };
        self.tables = folder.up_to(self.table_pieces);
        self.endgame_dir = path_text(value);
        Ok(())
    }

    fn set_table_pieces(&mut self, pieces: u64) {
        self.table_pieces = pieces as u32;
        self.tables = self.tables.clone().up_to(self.table_pieces);
    }

    fn set_network_file(&mut self, value: &str) -> Result<(), Failure> {
        self.options.network = own_path(value).map(Network::open).transpose()?;
        self.network_file = path_text(value);
        Ok(())
    }
}

impl Backend for Damka {
    fn identity(&self) -> Identity {
        Identity { name: "Damka".to_owned(), version: env!("CARGO_PKG_VERSION").to_owned() }
    }

    fn variants(&self) -> Vec<Variant> {
        Variant::ALL.to_vec()
    }

    fn params(&self) -> Vec<Param> {
        let options = &self.options;
        vec![
            Param::number("threads", options.threads as u64, THREADS),
            Param::number("hash", options.hash_mb as u64, HASH_MB),
            Param::switch("ponder", false),
            Param::number("lines", options.lines as u64, LINES),
            Param::number("move-overhead", options.move_overhead.as_millis() as u64, OVERHEAD_MS),
            Param::switch("book", self.uses_book),
            Param::number("book-ply", options.book_plies as u64, BOOK_PLIES),
            Param::text("book-file", &self.book_file),
            Param::text("endgame-dir", &self.endgame_dir),
            Param::number("bb-size", self.table_pieces.into(), TABLE_PIECES),
            Param::number("skill", options.skill.into(), SKILL),
            Param::number("seed", options.seed.unwrap_or(RANDOM_SEED), SEED),
            Param::text("network", &self.network_file),
            Param::switch("ambitious", options.ambitious),
            Param::text("search-params", options.params),
        ]
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let number = |range| Param::parse_number(value, range);
        let options = &mut self.options;
        match name {
            "threads" => self.set_threads(number(THREADS)?)?,
            "hash" => self.set_hash(number(HASH_MB)?)?,
            "tt-size" => self.set_hash(1 << number(TT_SIZE)?.saturating_sub(TT_SIZE_OF_ONE_MB))?,
            "ponder" => {
                // It only tells the client that it may send `go ponder`.
                Param::parse_switch(value)?;
            }
            "lines" => options.lines = number(LINES)? as usize,
            "move-overhead" => options.move_overhead = Duration::from_millis(number(OVERHEAD_MS)?),
            "book" => self.uses_book = Param::parse_switch(value)?,
            "book-ply" => options.book_plies = number(BOOK_PLIES)? as usize,
            "book-file" => self.set_book_file(value)?,
            "endgame-dir" => self.set_endgame_dir(value)?,
            "bb-size" => self.set_table_pieces(number(TABLE_PIECES)?),
            "skill" => options.skill = number(SKILL)? as u8,
            "seed" => {
                options.seed = match number(SEED)? {
                    RANDOM_SEED => None,
                    seed => Some(seed),
                };
            }
            "network" => self.set_network_file(value)?,
            "search-params" => options.params = value.parse()?,
            "ambitious" => options.ambitious = Param::parse_switch(value)?,
            _ => {}
        }
        Ok(())
    }

    fn prepare(&mut self, variant: Variant, tell: &mut dyn FnMut(Update)) {
        match self.player_for(variant) {
            Ok(player) => tell_warnings(player, tell),
            Err(cause) => tell(Update::Problem(cause.to_string())),
        }
    }

    fn new_game(&mut self) {
        if let Some(player) = &mut self.player {
            player.new_game();
        }
    }

    fn search(
        &mut self,
        request: &Request,
        tell: &mut (dyn FnMut(Update) + Send),
    ) -> Result<Answer, Failure> {
        let Request { game, limits, mode, signals } = *request;
        let has_several_lines = self.options.lines > 1;
        let player = self.player_for(game.variant())?;
        tell_warnings(player, tell);

        let mut nodes_told = None;
        let mut progress = |analysis: &Analysis| {
            if nodes_told.replace(analysis.nodes) != Some(analysis.nodes) {
                for info in infos(analysis, has_several_lines) {
                    tell(Update::Info(info));
                }
            }
        };
        // The client may count the draw rules differently, and it needs a move in any case.
        let wish = damka_player::Request::new(limits).even_if_drawn();
        let analysis = match mode {
            Mode::Play => player.play_with(game, wish, signals, &mut progress)?,
            Mode::Analyze => player.analyze_with(game, wish, signals, &mut progress)?,
        };
        // This tells of a book move, or of an iteration that was cut short.
        progress(&analysis);
        tell_warnings(player, tell);

        let best_line = analysis.lines.first().ok_or("there is no legal move")?;
        Ok(Answer { best: best_line.pv[0], ponder: best_line.pv.get(1).copied() })
    }
}

/// `None` if `value` asks for the built-in choice.
fn own_path(value: &str) -> Option<&Path> {
    match value {
        "" | DEFAULT_PATH => None,
        path => Some(Path::new(path)),
    }
}

/// `value` as the handshake shows it.
fn path_text(value: &str) -> String {
    if value.is_empty() { DEFAULT_PATH } else { value }.to_owned()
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

fn tell_warnings(player: &Player, tell: &mut dyn FnMut(Update)) {
    for warning in player.take_warnings() {
        tell(Update::Problem(warning.to_string()));
    }
}

#[cfg(test)]
mod tests {
    use damka_player::{Game, Limits, Signals};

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
        let mut keep_nodes = |update| {
            if let Update::Info(info) = update {
                nodes = info.nodes;
            }
        };
        damka.search(&request, &mut keep_nodes).unwrap();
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
        assert!(refused.set_hash(HASH_MB.end() + 1).is_err());
        assert_eq!(refused.options.hash_mb, 64);
        assert_eq!(nodes_of_a_search(&mut refused), warm);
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
