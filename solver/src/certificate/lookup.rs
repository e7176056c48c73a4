//! Looks a game's moves up in a certificate.
//!
//! A part holds only choices, so its positions are known once it has been walked, which also checks
//! it. A large certificate has thousands of parts, and only those that a game is in are walked.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use damka_board::{Game, Position, Status, Variant};
use damka_endgame::Tables;
use damka_engine::Signals;
use damka_words::{Context, Result, bail, ensure, phrase};

use super::check::Checker;
use super::format::{Problem, Record};
use super::proved_moves::{ProvedMoves, covering};
use crate::claim::Claim;
use crate::pool::{Pool, lock};
use crate::state::State;
use crate::value::Value;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// A proof, as `damka solve --certificate` and `damka prove` write it.
pub struct Certificate {
    /// For errors.
    path: Option<PathBuf>,
    problem: Problem,
    claims: Vec<Claim>,
    /// Where each part begins.
    offsets: Vec<u64>,
    /// By a claim's number, the first part that has each root.
    roots: [BTreeMap<State, usize>; Claim::ALL.len()],
    source: Mutex<Box<dyn Source>>,
    /// For each claim, the part that was last walked.
    walked: Mutex<HashMap<Claim, Walked>>,
}

struct Walked {
    part: usize,
    /// Sorted. The claim holds in them all.
    states: Vec<State>,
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
        let mut offsets = Vec::new();
        let mut roots = Claim::ALL.map(|_| BTreeMap::new());
        let claims = loop {
            let offset = source.stream_position()?;
            let part = match Record::read(&mut source)? {
                Record::Part(part) => part,
                Record::Conclusion(claims) => break claims,
            };
            let proved = &mut roots[part.claim.number()];
            ensure!(part.assumptions.iter().all(|it| proved.contains_key(it)), ProofAssumesTooMuch);
            for root in part.roots {
                proved.entry(root).or_insert(offsets.len());
            }
            offsets.push(offset);
        };
        ensure!(source.read(&mut [0])? == 0, Damaged);
        let is_proved = |&claim: &Claim| roots[claim.number()].contains_key(&problem.root(claim));
        ensure!(claims.iter().all(is_proved), ProofAssumesTooMuch);
        let (source, walked) = (source.into(), Mutex::default());
        Ok(Self { path: None, problem, claims, offsets, roots, source, walked })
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

    /// What it proves of the moves in the game's current position, which may be nothing. It needs
    /// the tables that its lines end in.
    ///
    /// A position is found if the game has come to it through the certificate's own, or if it is in
    /// the last part of a claim. The first look into a large part takes seconds, and if `signals`
    /// stop that, the error's code is `Interrupted`.
    pub fn moves(
        &self,
        game: &Game,
        tables: Option<&Tables>,
        signals: &Signals,
    ) -> Result<ProvedMoves> {
        if game.variant() != self.variant() || game.status() != Status::Playing {
            return Ok(ProvedMoves::default());
        }
        let tables = tables.filter(|tables| tables.variant() == self.variant());
        let spend = &|_| !signals.is_stopped();
        let checker = Checker { problem: &self.problem, tables, pool: &Pool::new(1), spend };
        let mut walked = lock(&self.walked);
        for &claim in &self.claims {
            let part = self.part_for(claim, game);
            if walked.get(&claim).is_none_or(|walked| walked.part != part) {
                // The old one may be large, so it goes first.
                walked.remove(&claim);
                walked.insert(claim, self.walk(part, &checker)?);
            }
        }
        let known = walked.iter().map(|(&claim, walked)| (claim, walked.states.as_slice()));
        Ok(ProvedMoves::find(game, tables, &self.problem.repeated, known))
    }

    /// That of the last root that the game has been in, or else of the certificate's own position.
    fn part_for(&self, claim: Claim, game: &Game) -> usize {
        let roots = &self.roots[claim.number()];
        let mut earlier = game.clone();
        loop {
            let node = claim.root(&earlier);
            let with_position = roots.range(State::of_position(node.position)..);
            if let Some(root) = covering(claim, &node, with_position.map(|(&root, _)| root)) {
                return roots[&root];
            }
            if earlier.undo().is_none() {
                return roots[&self.problem.root(claim)];
            }
        }
    }

    fn walk(&self, number: usize, checker: &Checker) -> Result<Walked> {
        let walk = || -> Result<Walked> {
            let source = &mut *lock(&self.source);
            source.seek(SeekFrom::Start(self.offsets[number]))?;
            let Record::Part(part) = Record::read(source)? else { bail!(Damaged) };
            let mut states = part.assumptions.clone();
            checker.check(&part, &mut |round| states.extend_from_slice(round))?;
            states.sort_unstable();
            Ok(Walked { part: number, states })
        };
        let walked = walk().within(phrase!(InPart, part = number + 1));
        match &self.path {
            Some(path) => walked.within(path),
            None => walked,
        }
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Certificate").field("path", &self.path).finish_non_exhaustive()
    }
}
