//! Looks a game's moves up in a certificate.
//!
//! A part holds only choices, so its positions are known once it has been walked, which also checks
//! it. A large certificate has thousands of parts, and only those that a game is in are walked.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use damka_board::{Game, Position, Status, Variant};
use damka_endgame::Tables;
use damka_words::{Context, Result, bail, ensure, phrase};

use super::check::Checker;
use super::format::{Problem, Record};
use super::proved_moves::{ProvedMoves, ProvedStates, covers};
use super::shortcut::Shortcut;
use crate::claim::{Aim, Claim};
use crate::goal::Goal;
use crate::pool::{Pool, lock};
use crate::state::State;
use crate::value::Value;

/// How often a lookup that waits for another asks whether to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// What is walked at a time: a part, or the proof of one root if the part has a shortcut.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    part: usize,
    root: Option<State>,
}

impl Piece {
    fn whole_part(self) -> Self {
        Self { root: None, ..self }
    }
}

/// The roots whose shortcuts have failed share the states of their whole part.
type Walked = BTreeMap<Piece, Arc<ProvedStates>>;

/// What is kept of a part until it is walked.
struct Listing {
    offset: u64,
    shortcut: Option<Shortcut>,
}

/// A proof, as `damka solve --certificate` and `damka prove` write it.
pub struct Certificate {
    /// For errors.
    path: Option<PathBuf>,
    pub(crate) problem: Problem,
    pub(crate) claims: Vec<Claim>,
    parts: Vec<Listing>,
    /// By a claim's number, the first part that has each root.
    roots: [BTreeMap<State, usize>; Claim::ALL.len()],
    /// By a claim's number, the most pieces with which its lines end in the tables.
    table_pieces: [u32; Claim::ALL.len()],
    source: Mutex<Box<dyn Source>>,
    /// What the last lookup needed.
    walked: Mutex<Walked>,
}

impl Certificate {
    /// Reads its file through, but walks no part yet.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = || {
            ensure!(path.metadata()?.is_file(), NotAPlainFile);
            Self::read(Box::new(BufReader::new(File::open(path)?)))
        };
        Ok(Self { path: Some(path.to_owned()), ..read().within(path)? })
    }

    /// The same for the contents of a file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::read(Box::new(Cursor::new(bytes)))
    }

    fn read(mut source: Box<dyn Source>) -> Result<Self> {
        let problem = Problem::read(&mut source)?;
        let mut parts = Vec::new();
        let mut roots = Claim::ALL.map(|_| BTreeMap::new());
        let mut table_pieces = [0; Claim::ALL.len()];
        let claims = loop {
            let offset = source.stream_position()?;
            let part = match Record::read(&mut source)? {
                Record::Part(part) => part,
                Record::Conclusion(claims) => break claims,
            };
            let proved = &mut roots[part.claim.number()];
            ensure!(part.assumptions.iter().all(|it| proved.contains_key(it)), ProofAssumesTooMuch);
            for &root in &part.roots {
                proved.entry(root).or_insert(parts.len());
            }
            let pieces = &mut table_pieces[part.claim.number()];
            *pieces = part.table_pieces.max(*pieces);
            parts.push(Listing { offset, shortcut: Shortcut::past(&part) });
        };
        ensure!(source.read(&mut [0])? == 0, Damaged);
        let is_proved = |&claim: &Claim| roots[claim.number()].contains_key(&problem.root(claim));
        ensure!(claims.iter().all(is_proved), ProofAssumesTooMuch);
        let (source, walked) = (source.into(), Mutex::default());
        Ok(Self { path: None, problem, claims, parts, roots, table_pieces, source, walked })
    }

    /// Its game's rules.
    pub fn variant(&self) -> Variant {
        self.problem.variant
    }

    /// The position that it is about.
    pub fn position(&self) -> Position {
        self.problem.position()
    }

    /// What it concludes, for the side to move there.
    pub fn value(&self) -> Value {
        self.problem.value_by(&self.claims)
    }

    /// What it proves of the moves in the game's current position, or `None` outside the proof. It
    /// needs a game of its variant, and the tables that its lines end in.
    ///
    /// A position is found if the game has come to it through the certificate's own, or if it is in
    /// the part that begins there. The first look into a large part takes seconds, and if
    /// `should_stop` ends that, the error's code is `Interrupted`.
    pub fn moves(
        &self,
        game: &Game,
        tables: Option<&Arc<Tables>>,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<ProvedMoves>> {
        if game.status() != Status::Playing {
            return Ok(None);
        }
        let tables = tables.filter(|tables| tables.variant() == self.variant());
        let found = self.look_up(game, tables, should_stop);
        match &self.path {
            Some(path) => found.within(path),
            None => found,
        }
    }

    fn look_up(
        &self,
        game: &Game,
        shared_tables: Option<&Arc<Tables>>,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<ProvedMoves>> {
        let (variant, tables) = (self.variant(), shared_tables.map(Arc::as_ref));
        ensure!(game.variant() == variant, CertificateOfOtherVariant, variant);
        for &claim in &self.claims {
            let pieces = self.table_pieces[claim.number()];
            let at_hand = Goal::new(claim, tables, &[]).table_pieces;
            ensure!(pieces <= at_hand, ProofNeedsTables, pieces, variant);
        }
        let pieces_for = |&claim: &Claim| match claim.aim {
            Aim::Win => (claim, self.pieces_of_win(claim, game)),
            Aim::Hold | Aim::HoldUntilLimit => (claim, [self.last_piece(claim, game)].into()),
        };
        let needed = Vec::from_iter(self.claims.iter().map(pieces_for));
        let spend = &|_| !should_stop();
        let checker = Checker { problem: &self.problem, tables, pool: &Pool::new(1), spend };
        let mut walked = self.wait_for_turn(should_stop)?;
        let pieces = Vec::from_iter(needed.iter().flat_map(|(_, pieces)| pieces).copied());
        // The old ones may be large, so they go first.
        walked.retain(|&kept, _| pieces.iter().any(|&it| kept == it || kept == it.whole_part()));
        for piece in pieces {
            self.states_of(piece, &mut walked, &checker, shared_tables, should_stop)?;
        }
        let proofs = needed
            .iter()
            .map(|(claim, pieces)| (*claim, Vec::from_iter(pieces.iter().map(|it| &*walked[it]))));
        Ok(ProvedMoves::find(game, tables, &self.problem.repeated, proofs))
    }

    /// It is walked unless `walked` has it, and then kept there.
    fn states_of(
        &self,
        piece: Piece,
        walked: &mut Walked,
        checker: &Checker,
        tables: Option<&Arc<Tables>>,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Arc<ProvedStates>> {
        if let Some(states) = walked.get(&piece) {
            return Ok(states.clone());
        }
        ensure!(!should_stop(), Interrupted);
        let mut states = ProvedStates::default();
        let visit = &mut |round: &[State]| states.add(round);
        if let Some((shortcut, root)) = self.parts[piece.part].shortcut.zip(piece.root) {
            let Some(part) = shortcut.prove(&self.problem, root, tables, should_stop)? else {
                let whole =
                    self.states_of(piece.whole_part(), walked, checker, tables, should_stop)?;
                return Ok(walked.entry(piece).or_insert(whole).clone());
            };
            checker.check(&part, visit)?;
        } else {
            self.walk(piece.part, checker, visit)?;
        }
        Ok(walked.entry(piece).or_insert(Arc::new(states.sorted(should_stop)?)).clone())
    }

    /// Another thread may be in a long walk, which must not hold up a lookup that has little time.
    fn wait_for_turn(&self, should_stop: &dyn Fn() -> bool) -> Result<MutexGuard<'_, Walked>> {
        loop {
            match self.walked.try_lock() {
                Ok(walked) => return Ok(walked),
                Err(TryLockError::Poisoned(walked)) => return Ok(walked.into_inner()),
                Err(TryLockError::WouldBlock) => ensure!(!should_stop(), Interrupted),
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    fn piece_of(&self, claim: Claim, root: State) -> Piece {
        let part = self.roots[claim.number()][&root];
        Piece { part, root: self.parts[part].shortcut.and(Some(root)) }
    }

    /// That of the last root that the game has been in, or else of the certificate's own position.
    fn last_piece(&self, claim: Claim, game: &Game) -> Piece {
        let roots = &self.roots[claim.number()];
        let mut earlier = game.clone();
        loop {
            let node = claim.root(&earlier);
            let from_position = roots.range(State::of_position(node.position)..);
            let mut at_position =
                from_position.take_while(|(root, _)| root.node().position == node.position);
            if let Some((&root, _)) = at_position.find(|&(&root, _)| covers(claim, root, &node)) {
                return self.piece_of(claim, root);
            }
            if earlier.undo().is_none() {
                return self.piece_of(claim, self.problem.root(claim));
            }
        }
    }

    /// A line of a win may come back to a position in another part. To cut such circles short, the
    /// winner needs every part that king moves can reach, and it may go on in any of them.
    fn pieces_of_win(&self, claim: Claim, game: &Game) -> BTreeSet<Piece> {
        let roots = &self.roots[claim.number()];
        let had: HashSet<_> = game.positions().iter().map(men_and_kings).collect();
        let is_reached = |root: &State| had.contains(&men_and_kings(&root.node().position));
        let reached = roots.keys().copied().filter(is_reached).chain([self.problem.root(claim)]);
        reached.map(|root| self.piece_of(claim, root)).collect()
    }

    /// Checks all its parts.
    pub(crate) fn check(&self, checker: &Checker) -> Result<()> {
        (0..self.parts.len()).try_for_each(|number| self.walk(number, checker, &mut |_| {}))
    }

    /// Checks a part. `visit` hears of its assumptions, and of the states that it proves.
    fn walk(
        &self,
        number: usize,
        checker: &Checker,
        visit: &mut dyn FnMut(&[State]),
    ) -> Result<()> {
        let source = &mut *lock(&self.source);
        let mut walk = || {
            source.seek(SeekFrom::Start(self.parts[number].offset))?;
            let Record::Part(part) = Record::read(source)? else { bail!(Damaged) };
            visit(&part.assumptions);
            checker.check(&part, visit)
        };
        walk().within(phrase!(InPart, part = number + 1))
    }
}

/// What a king's quiet move keeps: where each side's men are, and how many kings it has.
fn men_and_kings(position: &Position) -> [(u32, u32); 2] {
    let mut sides = [position.own(), position.opponent()];
    sides.rotate_left(position.turn() as usize);
    sides.map(|side| ((side - position.kings()).dense(), (side & position.kings()).count()))
}

impl fmt::Debug for Certificate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Certificate").field("path", &self.path).finish_non_exhaustive()
    }
}

/// The prover's wins are short and seldom split. These dawdle, go in circles and have many parts.
#[cfg(all(test, feature = "os"))]
mod tests {
    use std::io::Write;

    use damka_board::raw::English;
    use damka_board::{Color, Move};
    use damka_endgame::Verdict;
    use flate2::Compression;
    use flate2::write::ZlibEncoder;
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::format::{Part, conclusion};
    use super::super::walk::{Chooser, Walk};
    use super::*;

    const WIN: Claim = Claim { side: Color::White, aim: Aim::Win };
    /// The proof makes no progress on purpose until so many king moves are counted.
    const DAWDLING_PLIES: u8 = 30;
    /// Parts begin at every so many.
    const PART_PLIES: u8 = 3;

    struct Dawdler<'a> {
        tables: &'a Tables,
        rng: &'a mut ChaCha8Rng,
        choices: Vec<u8>,
    }

    impl Chooser for Dawdler<'_> {
        fn choose(&mut self, states: &[State]) -> Result<Vec<u8>> {
            let start = self.choices.len();
            for node in states.iter().map(|state| state.node()) {
                let mut moves = node.position.legal_moves(Variant::English);
                moves.sort_by_key(|mv| mv.order());
                let distance = |place: usize| {
                    let next = WIN.child::<English>(&node, moves[place]).position;
                    match self.tables.verdict(&next) {
                        _ if next.legal_moves(Variant::English).is_empty() => Some(0),
                        Some(Verdict::Loss(plies)) => Some(plies),
                        _ => None,
                    }
                };
                let wins = Vec::from_iter((0..moves.len()).filter(|&it| distance(it).is_some()));
                let place = match node.counters.king_plies < DAWDLING_PLIES {
                    true => wins.choose(self.rng),
                    false => wins.iter().min_by_key(|&&it| distance(it)),
                };
                self.choices.push(*place.unwrap() as u8);
            }
            Ok(self.choices[start..].to_vec())
        }
    }

    fn dawdling_certificate(game: &Game, tables: &Tables, rng: &mut ChaCha8Rng) -> Certificate {
        let problem = Problem::of(game);
        let mut parts = Vec::new();
        let mut roots = vec![problem.root(WIN)];
        while let Some(first) = roots.first() {
            let next_cut = first.node().counters.king_plies + PART_PLIES;
            let walk = Walk {
                variant: Variant::English,
                goal: Goal::new(WIN, None, &problem.repeated),
                may_assume: &|state| state.node().counters.king_plies == next_cut,
                pool: &Pool::new(1),
                spend: &|_| true,
            };
            let mut dawdler = Dawdler { tables, rng, choices: Vec::new() };
            let trusted = walk.run(&roots, &mut dawdler, &mut [Default::default()]).unwrap();
            let mut stream = ZlibEncoder::new(Vec::new(), Compression::fast());
            stream.write_all(&dawdler.choices).unwrap();
            let assumptions = Vec::from_iter(trusted.assumptions);
            let part = Part {
                claim: WIN,
                table_pieces: 0,
                roots: std::mem::replace(&mut roots, assumptions.clone()),
                assumptions,
                choice_count: dawdler.choices.len() as u64,
                choices: stream.finish().unwrap(),
            };
            parts.insert(0, part.to_bytes());
        }
        assert!(parts.len() > 10);
        Certificate::from_bytes([problem.to_bytes(), parts.concat(), conclusion(&[WIN])].concat())
            .unwrap()
    }

    /// Black repeats a position if it can, and else mostly holds out for longest.
    fn defence(game: &Game, tables: &Tables, rng: &mut impl Rng) -> Move {
        let mut worth = |mv: &Move| {
            let next = game.position().after(*mv);
            let repeats = game.positions().iter().filter(|&&it| it == next).count();
            let plies = tables.verdict(&next).and_then(|it| it.plies()).unwrap_or_default();
            (repeats, plies + rng.random_range(0..6))
        };
        game.legal_moves().into_iter().max_by_key(&mut worth).unwrap()
    }

    /// Its one part looks like that of a large job, and cannot be walked.
    fn bundle(claim: Claim, game: &Game) -> Certificate {
        let problem = Problem::of(game);
        let mut roots = BTreeSet::from([problem.root(claim)]);
        let (mut other, rng) = (Game::new(game.variant()), &mut ChaCha8Rng::seed_from_u64(1));
        while roots.len() < 40 {
            other.push(*other.legal_moves().choose(rng).unwrap());
            roots.insert(State::of(&claim.root(&other)));
        }
        let part = Part {
            claim,
            table_pieces: 0,
            roots: roots.into_iter().collect(),
            assumptions: Vec::new(),
            choice_count: 2_000_000,
            choices: Vec::new(),
        };
        let records = [problem.to_bytes(), part.to_bytes(), conclusion(&[claim])];
        Certificate::from_bytes(records.concat()).unwrap()
    }

    #[test]
    fn a_root_of_a_large_part_is_proved_anew_and_alike_each_time() {
        let start = Game::from_fen(Variant::Russian, "W:Wh4:Bb8").unwrap();
        for aim in [Aim::Win, Aim::Hold] {
            let claim = Claim { aim, ..WIN };
            let mut game = start.clone();
            while game.status() == Status::Playing {
                let mut moves = game.legal_moves().to_vec();
                if game.position().turn() == claim.side && moves.len() > 1 {
                    let proved = bundle(claim, &start).moves(&game, None, &|| false).unwrap();
                    moves = proved.expect("the game is still in the proof").playable;
                }
                game.push(moves[0]);
            }
            assert_ne!(game.status(), Status::Won(Color::Black));
            assert!(aim == Aim::Hold || game.status() == Status::Won(Color::White));
        }
        let false_claim = bundle(Claim { side: Color::Black, aim: Aim::Hold }, &start);
        assert!(false_claim.moves(&start, None, &|| false).is_err());
    }

    fn english_tables(folder: &Path) -> Tables {
        damka_endgame::build(folder, Variant::English, 3, &|_| {}).unwrap();
        Tables::open(folder, Variant::English)
    }

    #[test]
    fn roots_whose_shortcuts_fail_share_one_walk_of_their_part() {
        let folder = tempfile::tempdir().unwrap();
        let start = Game::from_fen(Variant::English, "W:WK19,K23:BK32").unwrap();
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let mut certificate = dawdling_certificate(&start, &english_tables(folder.path()), rng);
        let part = certificate.parts.len() - 3;
        certificate.parts[part].shortcut = Some(Shortcut { claim: WIN, most_nodes: 0 });
        assert!(certificate.moves(&start, None, &|| false).unwrap().is_some());
        let walked = lock(&certificate.walked);
        let of_part = Vec::from_iter(walked.iter().filter(|(piece, _)| piece.part == part));
        assert!(of_part.len() > 2);
        assert!(of_part.iter().all(|(_, states)| Arc::ptr_eq(states, of_part[0].1)));
    }

    #[test]
    fn a_win_cuts_its_circles_short_across_parts_and_past_earlier_positions() {
        let folder = tempfile::tempdir().unwrap();
        let tables = &english_tables(folder.path());
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let mut games_with_repetitions = 0;
        for moves in ["", "23-18 32-28 19-15 28-32 18-14 32-28 15-10 28-32"] {
            let mut start = Game::from_fen(Variant::English, "W:WK19,K23:BK32").unwrap();
            start.play_text(moves).unwrap();
            let certificate = dawdling_certificate(&start, tables, rng);
            for _ in 0..30 {
                let mut game = start.clone();
                let mut has_repeated = false;
                while game.status() == Status::Playing {
                    let proved = certificate.moves(&game, None, &|| false).unwrap();
                    let mv = match game.position().turn() {
                        Color::White => proved.expect("the win is still proved").playable[0],
                        Color::Black => defence(&game, tables, rng),
                    };
                    game.push(mv);
                    has_repeated |= !game.repeated_positions().is_empty();
                }
                assert_eq!(game.status(), Status::Won(Color::White));
                games_with_repetitions += u32::from(has_repeated);
            }
        }
        assert!(games_with_repetitions > 0);
    }
}
