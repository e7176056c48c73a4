//! Damka itself as a backend: the engine with its book and its endgame tables.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use damka_board::Variant;
use damka_endgame::{MAX_PIECES, Tables};
use damka_engine::{Engine, MAX_HASH_MB, MAX_SKILL, MAX_THREADS, Report};
use damka_openings::{Book, BookMove};

use crate::backend::{Answer, Backend, Info, Param, Request, Update};

const THREADS: RangeInclusive<u64> = 1..=MAX_THREADS as u64;
const HASH: RangeInclusive<u64> = 1..=MAX_HASH_MB as u64;
const LINES: RangeInclusive<u64> = 1..=100;
const OVERHEAD_MS: RangeInclusive<u64> = 0..=10_000;
const BOOK_PLY: RangeInclusive<u64> = 0..=1000;
const TABLE_PIECES: RangeInclusive<u64> = 0..=MAX_PIECES as u64;
const SKILL: RangeInclusive<u64> = 1..=MAX_SKILL as u64;
const SEED: RangeInclusive<u64> = 0..=i32::MAX as u64;
/// The value of a path parameter that stands for the built-in choice.
const DEFAULT: &str = "default";
/// Files named at once, before the rest are only counted.
const PROBLEMS_SHOWN: usize = 5;

/// The engine and its parameters.
pub struct Damka {
    /// Made when it is first needed, so that the default hash is never allocated in vain.
    engine: Option<Engine>,
    threads: u64,
    hash: u64,
    lines: u64,
    overhead_ms: u64,
    uses_book: bool,
    book_ply: u64,
    own_book: Option<(PathBuf, Book)>,
    endgame_dir: Option<PathBuf>,
    table_pieces: u64,
    tables: Option<Arc<Tables>>,
    skill: u64,
    /// 0 asks for a new random one each game.
    seed: u64,
    random_seed: u64,
}

impl Default for Damka {
    fn default() -> Self {
        Self {
            engine: None,
            threads: 1,
            hash: 64,
            lines: 1,
            overhead_ms: 20,
            uses_book: true,
            book_ply: 60,
            own_book: None,
            endgame_dir: None,
            table_pieces: MAX_PIECES.into(),
            tables: None,
            skill: MAX_SKILL.into(),
            seed: 0,
            random_seed: RandomState::new().hash_one(0),
        }
    }
}

impl Damka {
    fn engine(&mut self) -> Result<&mut Engine, String> {
        let engine = self
            .engine
            .take()
            .map_or_else(|| Engine::new(self.threads as usize, self.hash as usize), Ok);
        Ok(self.engine.insert(engine.map_err(|cause| cause.to_string())?))
    }

    fn set_hash(&mut self, megabytes: u64) -> Result<(), String> {
        // The old table goes first, so that the two never take memory together.
        let old = std::mem::replace(&mut self.hash, megabytes);
        (self.engine, self.tables) = (None, None);
        self.engine().map(drop).inspect_err(|_| self.hash = old)
    }

    fn seed(&self) -> u64 {
        if self.seed == 0 { self.random_seed } else { self.seed }
    }

    fn book_move(&self, request: &Request) -> Option<BookMove> {
        let game = request.game;
        let own =
            self.own_book.as_ref().map(|it| &it.1).filter(|book| book.variant() == game.variant());
        // A weak level keeps only the first moves, for variety.
        let plies = if self.skill < MAX_SKILL.into() {
            self.book_ply.min(self.skill)
        } else {
            self.book_ply
        };
        let wanted = self.uses_book && !request.analysis && (game.moves().len() as u64) < plies;
        wanted.then(|| {
            own.unwrap_or_else(|| Book::built_in(game.variant()))
                .choose(game.position(), self.seed())
        })?
    }

    fn tell_problems(&self, tell: &mut dyn FnMut(Update)) {
        let problems =
            self.tables.as_ref().map(|tables| tables.take_problems()).unwrap_or_default();
        for problem in problems.iter().take(PROBLEMS_SHOWN) {
            tell(Update::Problem(format!("an endgame table is not used: {problem}")));
        }
        if let Some(more @ 1..) = problems.len().checked_sub(PROBLEMS_SHOWN) {
            tell(Update::Problem(format!(
                "{more} more tables are not used; 'damka endgame verify' lists them"
            )));
        }
    }
}

/// The best line comes last, for clients that keep only the last `info`.
fn tell_lines(report: &Report, numbered: bool, tell: &mut dyn FnMut(Update)) {
    for (place, line) in report.lines.iter().enumerate().rev() {
        tell(Update::Info(Info {
            line: numbered.then_some(place + 1),
            depth: Some(report.depth),
            score: Some(line.score.men()),
            nodes: Some(report.nodes),
            pv: line.pv.clone(),
        }));
    }
}

impl Backend for Damka {
    fn identity(&self) -> (String, String) {
        ("Damka".to_owned(), env!("CARGO_PKG_VERSION").to_owned())
    }

    fn variants(&self) -> Vec<Variant> {
        Variant::ALL.to_vec()
    }

    fn params(&self) -> Vec<Param> {
        let path =
            |path: Option<&PathBuf>| path.map_or(DEFAULT.to_owned(), |it| it.display().to_string());
        vec![
            Param::number("threads", self.threads, THREADS),
            Param::number("hash", self.hash, HASH),
            Param::switch("ponder", false),
            Param::number("lines", self.lines, LINES),
            Param::number("move-overhead", self.overhead_ms, OVERHEAD_MS),
            Param::switch("book", self.uses_book),
            Param::number("book-ply", self.book_ply, BOOK_PLY),
            Param::text("book-file", path(self.own_book.as_ref().map(|it| &it.0))),
            Param::text("endgame-dir", path(self.endgame_dir.as_ref())),
            Param::number("bb-size", self.table_pieces, TABLE_PIECES),
            Param::number("skill", self.skill, SKILL),
            Param::number("seed", self.seed, SEED),
        ]
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<(), String> {
        let number = |range| Param::parse_number(value, range);
        let path = Some(value).filter(|it| !it.is_empty() && *it != DEFAULT).map(Path::new);
        match name {
            "threads" => {
                let threads = number(THREADS)?;
                if let Some(engine) = &mut self.engine {
                    engine.set_threads(threads as usize).map_err(|cause| cause.to_string())?;
                }
                self.threads = threads;
            }
            "hash" => self.set_hash(number(HASH)?)?,
            // Scan's spelling: the logarithm of the number of entries, which take 16 bytes each.
            "tt-size" => self.set_hash(1 << number(1..=32)?.saturating_sub(16))?,
            "ponder" => drop(Param::parse_switch(value)?),
            "lines" => self.lines = number(LINES)?,
            "move-overhead" => self.overhead_ms = number(OVERHEAD_MS)?,
            "book" => self.uses_book = Param::parse_switch(value)?,
            "book-ply" => self.book_ply = number(BOOK_PLY)?,
            "book-file" => {
                let book = path.map(|path| Book::open(path).map(|book| (path.to_owned(), book)));
                self.own_book = book.transpose().map_err(|cause| cause.to_string())?;
            }
            "endgame-dir" if path.is_some_and(|path| !path.is_dir()) => {
                return Err(format!("{value} is not a folder"));
            }
            "endgame-dir" => (self.endgame_dir, self.tables) = (path.map(Path::to_owned), None),
            "bb-size" => (self.table_pieces, self.tables) = (number(TABLE_PIECES)?, None),
            "skill" => self.skill = number(SKILL)?,
            "seed" => self.seed = number(SEED)?,
            _ => {}
        }
        Ok(())
    }

    fn prepare(&mut self, variant: Variant, tell: &mut dyn FnMut(Update)) {
        if self.tables.as_ref().is_some_and(|tables| tables.variant() == variant) {
            return;
        }
        let folder = self.endgame_dir.clone().unwrap_or_else(damka_endgame::default_folder);
        let tables = Arc::new(Tables::open_up_to(&folder, variant, self.table_pieces as u32));
        match self.engine() {
            Ok(engine) => engine.set_tables(Some(tables.clone())),
            Err(cause) => return tell(Update::Problem(cause)),
        }
        self.tables = Some(tables);
        self.tell_problems(tell);
    }

    fn new_game(&mut self) {
        self.random_seed = RandomState::new().hash_one(0);
        self.engine.iter_mut().for_each(Engine::new_game);
    }

    fn search(
        &mut self,
        request: &Request,
        tell: &mut (dyn FnMut(Update) + Send),
    ) -> Result<Answer, String> {
        if let Some(BookMove { mv, score, .. }) = self.book_move(request) {
            tell(Update::Info(Info {
                depth: Some(0),
                score: Some(score.men()),
                nodes: Some(0),
                pv: vec![mv],
                line: None,
            }));
            return Ok(Answer { best: mv, ponder: None });
        }
        self.prepare(request.game.variant(), tell);
        let (mut limits, lines, skill, seed) =
            (request.limits, self.lines, self.skill, self.seed());
        if let Some(clock) = &mut limits.clock {
            clock.left = clock.left.saturating_sub(Duration::from_millis(self.overhead_ms));
        }
        let engine = self.engine()?;
        engine.set_lines(lines as usize);
        engine.set_skill(skill as u8, seed);
        let mut told = 0;
        let report = engine.search_with(request.game, &limits, request.signals, &mut |report| {
            told = report.nodes;
            tell_lines(report, lines > 1, tell);
        });
        if report.nodes != told {
            tell_lines(&report, lines > 1, tell);
        }
        self.tell_problems(tell);
        let pv = &report.lines.first().ok_or("there is no legal move")?.pv;
        Ok(Answer { best: pv[0], ponder: pv.get(1).copied() })
    }
}
