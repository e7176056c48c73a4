//! The one place where the engine, the book, the endgame tables and a certificate are put together.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use damka_board::{Game, Move, Status, Variant};
use damka_engine::{Engine, MAX_SKILL, Query, Report, Signals};
use damka_openings::BookMove;
use damka_solver::{ProvedMoves, Solution, SolveLimits, SolveProgress, Solver};
use damka_words::{Phrase, Result};
use web_time::Instant;

use crate::analysis::Analysis;
#[cfg(feature = "os")]
use crate::certificate::Lookups;
use crate::options::Options;
use crate::probe::Probe;
use crate::proved;
use crate::request::Request;
use crate::tables::table_warnings;

/// How deep a lone legal move is searched in play, to have a score and a reply to ponder on.
const LONE_MOVE_DEPTH: u32 = 5;

/// Damka as an opponent or an analyst. It remembers its searches from one move to the next, so keep
/// one for a whole game.
///
/// ```
/// use damka_player::{Game, Limits, Options, Player, Status, Variant};
///
/// let mut game = Game::new(Variant::English);
/// let mut player = Player::new(Options::default().with_skill(3))?;
/// while game.status() == Status::Playing {
///     let analysis = player.play(&game, Limits::nodes(1000))?;
///     game.play(analysis.best().ok_or("a game in play has a move")?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    options: Options,
    engine: Engine,
    /// The variant whose tables are in use.
    variant: Variant,
    /// This game's seed, if the options give none.
    random_seed: u64,
    #[cfg(feature = "os")]
    lookups: Lookups,
}

impl Player {
    /// Allocates the transposition table, starts the threads and opens the endgame tables.
    pub fn new(options: Options) -> Result<Self> {
        options.check()?;
        let mut player = Self {
            engine: Engine::new(options.threads, options.hash_mb)?,
            variant: options.variant,
            options,
            random_seed: random_seed(),
            #[cfg(feature = "os")]
            lookups: Lookups::default(),
        };
        player.apply_options();
        Ok(player)
    }

    /// Its settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes its settings: all of them, or after an error none.
    ///
    /// It keeps what its searches have found, unless the variant, hash size, tables, network or
    /// skill level changes. New options have a new [`TableFolder`](crate::TableFolder), which
    /// counts as a change, so start from the player's own:
    ///
    /// ```
    /// # let mut player = damka_player::Player::new(Default::default())?;
    /// player.set_options(player.options().clone().with_lines(3))?;
    /// # Ok::<(), damka_player::Error>(())
    /// ```
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        options.check()?;
        self.engine.resize(options.threads, options.hash_mb)?;
        if options.variant != self.options.variant {
            self.variant = options.variant;
        }
        #[cfg(feature = "os")]
        if !options.has_certificate_of(&self.options) {
            self.lookups.forget_miss();
        }
        self.options = options;
        self.apply_options();
        Ok(())
    }

    /// Forgets its searches, so that they cannot affect the next one, and takes a new random seed.
    pub fn new_game(&mut self) {
        self.engine.new_game();
        self.random_seed = random_seed();
        #[cfg(feature = "os")]
        self.lookups.forget_miss();
    }

    /// Checks the part of its certificate that a game begins in. That can take seconds, which a move
    /// on a clock may not have, so call it before a game. A fault becomes a warning.
    #[cfg(feature = "os")]
    pub fn prepare_certificate(&mut self) {
        if let Some(certificate) = &self.options.certificate {
            let game = Game::from_position(certificate.variant(), certificate.position());
            let tables = self.options.tables.as_ref().map(|folder| folder.open(game.variant()));
            self.lookups.moves(certificate, tables.as_ref(), &game, &|| false, None);
        }
    }

    /// Searches the game's current position, and never uses the book. A game that is over gets an
    /// analysis with no lines. The limits begin once the position is looked up in the certificate.
    pub fn analyze(&mut self, game: &Game, request: impl Into<Request>) -> Result<Analysis> {
        self.analyze_with(game, request, &Signals::default(), |_| {})
    }

    /// [`Player::analyze`], which another thread can stop through `signals`. It calls `progress`
    /// after each iteration.
    ///
    /// ```
    /// use damka_player::{Game, Limits, Options, Player, Signals, Variant};
    ///
    /// let game = Game::new(Variant::Russian);
    /// let mut player = Player::new(Options::default())?;
    /// let signals = Signals::default();
    /// let analysis = player.analyze_with(&game, Limits::default(), &signals, |so_far| {
    ///     println!("depth {}: {}", so_far.depth, so_far.lines[0].score);
    ///     if so_far.depth == 10 {
    ///         signals.stop();
    ///     }
    /// })?;
    /// assert_eq!(analysis.depth, 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze_with(
        &mut self,
        game: &Game,
        request: impl Into<Request>,
        signals: &Signals,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        let request = request.into();
        let mut query = self.query(game, &request, signals)?;
        let is_over = match game.status() {
            Status::Playing => false,
            Status::Drawn(_) => !request.even_if_drawn,
            Status::Won(_) => true,
        };
        if is_over {
            let network = self.options.network_for(game.variant());
            return Ok(Analysis::of_search(game, &Report::default(), network));
        }
        let Some(proved) = &self.proved_moves(game, &|| signals.is_stopped(), None) else {
            return Ok(self.search(&query, &mut progress));
        };
        proved::narrow(&mut query, proved);
        let ranked = |analysis| proved::ranked(analysis, proved, &query.moves);
        Ok(ranked(self.search(&query, &mut |so_far| progress(&ranked(so_far.clone())))))
    }

    /// Chooses a move as in a real game, and leaves it to the caller to make. It differs from
    /// [`Player::analyze`] in five ways:
    ///
    /// - At full skill it keeps to the certificate, unless it finds a win of its own.
    /// - Where that has no move for it, it takes a book move if there is one.
    /// - It is [ambitious](Options::ambitious), unless that is turned off.
    /// - Under any time limit, it answers a lone legal move after a shallow search.
    /// - It has a move whenever one exists, even after a draw rule has ended the game.
    pub fn play(&mut self, game: &Game, request: impl Into<Request>) -> Result<Analysis> {
        self.play_with(game, request, &Signals::default(), |_| {})
    }

    /// [`Player::play`], with `signals` and `progress` as for [`Player::analyze_with`]. A book move
    /// comes with no call of `progress`.
    ///
    /// To think on the opponent's time, use [`Signals::pondering`]. The answer may then come before
    /// the opponent has moved, and the caller holds it until then.
    pub fn play_with(
        &mut self,
        game: &Game,
        request: impl Into<Request>,
        signals: &Signals,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        let mut query = self.query(game, &request.into(), signals)?;
        let proved = self.proved_moves_in_time(&mut query);
        if let Some(book_move) = self.book_move(game)
            && query.moves.contains(&book_move.mv)
            && proved.as_ref().is_none_or(|it| proved::leaves_open(it, book_move.mv, &query.moves))
        {
            let network = self.options.network_for(game.variant());
            let analysis = Analysis::of_book_move(game, book_move, network);
            return Ok(proved.iter().fold(analysis, proved::marked));
        }
        let limits = &mut query.limits;
        let is_timed = limits.move_time.is_some() || limits.clock.is_some();
        if is_timed && game.legal_moves().len() == 1 {
            limits.depth = Some(limits.depth.unwrap_or(u32::MAX).min(LONE_MOVE_DEPTH));
        }
        let Options { ambitious, lines, skill, .. } = self.options;
        query.avoids_exchanges = ambitious && lines == 1 && skill == MAX_SKILL;
        Ok(match &proved {
            Some(proved) => self.play_by(proved, query, &mut progress),
            None => self.search(&query, &mut progress),
        })
    }

    /// Proves the value of the game's current position, with the player's threads, tables and
    /// network. A proof takes memory of its own, beside the transposition table.
    ///
    /// ```
    /// use damka_player::{Game, Options, Player, SolveLimits, Value, Variant};
    ///
    /// let game = Game::from_fen(Variant::Russian, "W:Wh4:Bb8")?;
    /// let solution = Player::new(Options::default())?.solve(&game, SolveLimits::default());
    /// assert_eq!(solution.value, Value::WIN);
    /// assert_eq!(solution.plies(), Some(13));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&mut self, game: &Game, limits: SolveLimits) -> Solution {
        self.solve_with(game, limits, &Signals::default(), |_| {})
    }

    /// [`Player::solve`], which another thread can stop through `signals`. Any of the player's
    /// threads may call `progress`, and they do so very often.
    pub fn solve_with(
        &mut self,
        game: &Game,
        limits: SolveLimits,
        signals: &Signals,
        progress: impl Fn(SolveProgress) + Sync,
    ) -> Solution {
        self.attach_tables(game.variant());
        let solver = Solver {
            tables: self.engine.tables().cloned(),
            network: self.options.network.clone(),
            threads: self.options.threads,
        };
        solver.solve_with(game, limits, signals, &progress)
    }

    /// What the endgame tables say, if they hold the game's current position.
    pub fn probe(&mut self, game: &Game, signals: &Signals) -> Option<Probe> {
        self.attach_tables(game.variant());
        Probe::new(game, self.engine.tables()?, signals)
    }

    /// What has gone wrong since the last call. A damaged endgame table or certificate may come to
    /// light only when it is read, so ask after making the player and after each search or
    /// solution.
    pub fn take_warnings(&self) -> Vec<Phrase> {
        let warnings = self.engine.tables().into_iter().flat_map(|it| table_warnings(it));
        #[cfg(feature = "os")]
        let warnings = warnings.chain(self.lookups.take_warning());
        warnings.collect()
    }

    /// Applies every option but the threads and the hash size, which can fail.
    fn apply_options(&mut self) {
        self.engine.set_network(self.options.network.clone());
        self.engine.tuning.params = self.options.params;
        self.attach_tables(self.variant);
    }

    fn attach_tables(&mut self, variant: Variant) {
        self.variant = variant;
        self.engine.set_tables(self.options.tables.as_ref().map(|folder| folder.open(variant)));
    }

    fn seed(&self) -> u64 {
        self.options.seed.unwrap_or(self.random_seed)
    }

    fn book_move(&self, game: &Game) -> Option<BookMove> {
        let mut plies = self.options.book_plies;
        if self.options.skill < MAX_SKILL {
            // A few plies give a weak level variety. More would give it a master's opening.
            plies = plies.min(self.options.skill.into());
        }
        if game.moves().len() >= plies {
            return None;
        }
        self.options.book_for(game.variant())?.choose(game.position(), self.seed())
    }

    #[cfg(feature = "os")]
    fn proved_moves(
        &mut self,
        game: &Game,
        should_stop: &(dyn Fn() -> bool + Sync),
        is_late: Option<&(dyn Fn() -> bool + Sync)>,
    ) -> Option<ProvedMoves> {
        self.attach_tables(game.variant());
        let certificate = self.options.certificate.as_ref()?;
        self.lookups.moves(certificate, self.engine.tables(), game, should_stop, is_late)
    }

    /// Inlined, it leaves the code for proved moves out of WebAssembly.
    #[cfg(not(feature = "os"))]
    #[inline(always)]
    fn proved_moves(
        &mut self,
        _: &Game,
        _: &dyn Fn() -> bool,
        _: Option<&dyn Fn() -> bool>,
    ) -> Option<ProvedMoves> {
        None
    }

    /// The lookup for a move in play. Its time is taken off the query's limits.
    fn proved_moves_in_time(&mut self, query: &mut Query) -> Option<ProvedMoves> {
        if self.options.skill < MAX_SKILL {
            return None;
        }
        let Query { game, limits, signals, .. } = *query;
        let started = Instant::now();
        let spent = || signals.own_time(started).unwrap_or_default();
        let is_late = || proved::lookup_time(limits).is_some_and(|most| spent() >= most);
        let proved = self.proved_moves(game, &|| signals.is_stopped(), Some(&is_late));
        query.limits = proved::remaining(limits, spent());
        proved
    }

    /// One search of all the moves looks for a win. If it finds none, and its move is not the
    /// certificate's, another chooses among those.
    fn play_by(
        &mut self,
        proved: &ProvedMoves,
        mut query: Query,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        proved::narrow(&mut query, proved);
        let playable = proved::playable(proved, &query.moves);
        let is_playable = |mv: Move| playable.is_empty() || playable.contains(&mv);
        if !query.moves.iter().copied().all(is_playable) {
            query.limits = proved::halved(query.limits);
        }
        let marked = |analysis| proved::marked(analysis, proved);
        let first = self.search(&query, &mut |so_far| progress(&marked(so_far.clone())));
        let best = &first.lines[0];
        if is_playable(best.pv[0]) || proved::outdoes(best.score, proved) {
            return marked(first);
        }
        if playable.len() == 1 {
            query.limits.depth = Some(query.limits.depth.unwrap_or(u32::MAX).min(LONE_MOVE_DEPTH));
        }
        let second = self.search(&Query { moves: playable, ..query }, &mut |_| {});
        let (nodes, elapsed) = (first.nodes + second.nodes, first.elapsed + second.elapsed);
        marked(Analysis { nodes, elapsed, ..second })
    }

    fn query<'a>(
        &self,
        game: &'a Game,
        request: &Request,
        signals: &'a Signals,
    ) -> Result<Query<'a>> {
        let moves = request.moves_in(game)?;
        let mut limits = request.limits;
        if let Some(clock) = &mut limits.clock {
            clock.left = clock.left.saturating_sub(self.options.move_overhead);
        }
        Ok(Query { moves, lines: self.options.lines, ..Query::new(game, limits, signals) })
    }

    fn search(&mut self, query: &Query, progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        self.attach_tables(query.game.variant());
        self.engine.set_skill(self.options.skill, self.seed());
        let network = self.options.network_for(query.game.variant());
        let analysis_of = |report: &Report| Analysis::of_search(query.game, report, network);
        let mut report = self.engine.answer(query, &mut |report| progress(&analysis_of(report)));
        self.engine.extend_lines(query, &mut report);
        analysis_of(&report)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Player").field("options", &self.options).finish_non_exhaustive()
    }
}

/// In WebAssembly the hasher has no randomness of its own, so the time of day is mixed in.
fn random_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now())
}
